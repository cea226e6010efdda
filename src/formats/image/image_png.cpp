// png_read_png decodes. libpng's simplified interface is no use here: it garbles files that are
// both 16-bit and interlaced, and takes 16-bit samples to be linear.
#include "formats/image/image.hpp"

#include <png.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <cstring>

namespace gridtally {
namespace {

constexpr int kPngWhite = 255;

// Owns libpng's state and pixels, and keeps it from printing or aborting.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // To a byte a sample. libpng fails by longjmp, so nothing here may need a destructor.
  bool decode() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // its own is 1,000,000 a side
    png_read_png(png_, info_, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16, nullptr);
    return true;
  }

  std::string_view fault() const { return fault_.data(); }
  Index rows() const { return png_get_image_height(png_, info_); }
  Index columns() const { return png_get_image_width(png_, info_); }
  // Grey, or red, green and blue; and then opacity, if their number is even.
  int channels() const { return png_get_channels(png_, info_); }
  const u8* row(Index r) const { return png_get_rows(png_, info_)[r]; }
  double gamma() const {
    double inverse = 0;
    return png_get_gAMA(png_, info_, &inverse) != 0 ? 1 / inverse : Shades::kScreenGamma;
  }
  Index stated_cell_size() const {
    png_textp chunks = nullptr;
    const int count = png_get_text(png_, info_, &chunks, nullptr);
    for (const png_text& chunk : std::span(chunks, count)) {
      if (chunk.key != kCellSizeKeyword || chunk.text == nullptr) continue;
      const std::string_view text = chunk.text;
      Index size = 0;
      std::from_chars(text.begin(), text.end(), size);
      if (size > 0 && text == cell_size_text(size, rows(), columns())) return size;
    }
    return 0;
  }

 private:
  static void on_read(png_structp png, png_bytep into, std::size_t size) {
    std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) png_error(png, "the file ends early");
    std::memcpy(into, unread.data(), size);
    unread.remove_prefix(size);
  }

  static void on_error(png_structp png, const char* message) {
    auto& fault = static_cast<PngDecoder*>(png_get_error_ptr(png))->fault_;
    std::snprintf(fault.data(), fault.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, const char* /*message*/) {}

  std::string_view unread_;
  std::array<char, 200> fault_{};
  png_structp png_;
  png_infop info_;
};

// png_read_png takes memory for whatever size the header claims, so that is judged first.
void require_room_for_png(std::string_view bytes, const std::string& name, Context& context) {
  constexpr std::size_t kHeaderNameAt = 12;
  constexpr std::size_t kWidthAt = 16;
  constexpr std::size_t kHeightAt = 20;
  constexpr std::size_t kColourTypeAt = 25;
  if (bytes.size() <= kColourTypeAt || !bytes.substr(kHeaderNameAt).starts_with("IHDR"))
    fail<BadInput>("{}: a damaged PNG image: it has no header", name);
  const auto* start = reinterpret_cast<const png_byte*>(bytes.data());
  const u32 width = png_get_uint_32(start + kWidthAt);
  const u32 height = png_get_uint_32(start + kHeightAt);
  const double pixels = static_cast<double>(width) * height;
  constexpr double kMostPixelsPerByte = 8 * 1032;  // the best that deflate can do
  if (pixels > kMostPixelsPerByte * bytes.size())
    fail<BadInput>("{}: the header says {}x{} pixels, more than the file can hold", name, height,
                   width);
  const int most_channels = (start[kColourTypeAt] & PNG_COLOR_MASK_COLOR) != 0 ? 4 : 2;
  constexpr double kBytesPerRow = 40;     // a pointer, and the least block that malloc gives
  constexpr double kBytesPerColumn = 16;  // the two rows that libpng works in
  context.require_memory(
      (most_channels + 1) * pixels + kBytesPerRow * height + kBytesPerColumn * width, "the image");
}

}  // namespace

bool is_png(std::string_view start) { return start.starts_with("\x89PNG"); }

Pixels read_png(std::string_view bytes, const std::string& name, Context& context) {
  require_room_for_png(bytes, name, context);
  PngDecoder image(bytes);
  if (!image.decode()) {
    if (image.fault() == "Out of memory") throw std::bad_alloc();
    fail<BadInput>("{}: a damaged PNG image: {}", name, image.fault());
  }
  const Shades shades(kPngWhite, image.gamma());
  const int channels = image.channels();
  Cells cells(image.rows(), image.columns());
  for (Index r = 0; r < cells.rows(); ++r) {
    context.check();
    const u8* pixel = image.row(r);
    for (u8& cell : cells.row(r)) {
      const double light =
          channels < 3 ? shades.grey(pixel[0]) : shades.colour(pixel[0], pixel[1], pixel[2]);
      const double opacity = channels % 2 == 0 ? pixel[channels - 1] / double{kPngWhite} : 1;
      cell = shades.is_light(light, opacity);
      pixel += channels;
    }
  }
  return {std::move(cells), image.stated_cell_size()};
}

}  // namespace gridtally
