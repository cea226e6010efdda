#include "formats/image/image.hpp"
#include "render/cairo.hpp"
#include "render/grids.hpp"

#include <png.h>

#include <array>
#include <bit>
#include <exception>
#include <memory>
#include <span>

namespace gridtally::render {
namespace {

// The pixels of a picture, as Cairo has them. Its surfaces are short, so a long picture is cut into
// several, on the same memory.
class Raster {
 public:
  Raster(i32 width, i32 height) : pixels_(height, width, kPaper) {}

  template <class Part>
  void draw(const Part& part) {
    if (painters_.empty()) make_painters();
    for (const auto& painter : painters_) painter->draw(part);
  }

  // A box is whole pixels, and a large sample has millions. Cairo would take ten times as long.
  void fill(const Figure& box) {
    for (const auto& painter : painters_) painter->flush();
    const Index left = std::max(box.x, 0);
    const Index right = std::min<Index>(box.x + box.width, pixels_.columns());
    for (Index y = std::max(box.y, 0); y < std::min<Index>(box.y + box.height, pixels_.rows()); ++y)
      for (Index x = left; x < right; ++x) pixels_(y, x) = box.colour;
  }

  const u32* finish() {
    for (const auto& painter : painters_) painter->finish();
    return &pixels_[0];
  }

 private:
  void make_painters() {
    constexpr Index kLongestSide = 32'000;
    for (Index top = 0; top < pixels_.rows(); top += kLongestSide)
      for (Index left = 0; left < pixels_.columns(); left += kLongestSide) {
        const Index width = std::min(kLongestSide, pixels_.columns() - left);
        const Index height = std::min(kLongestSide, pixels_.rows() - top);
        cairo_surface_t* const surface = cairo().image_surface_create_for_data(
            reinterpret_cast<u8*>(&pixels_(top, left)), CAIRO_FORMAT_RGB24, width, height,
            sizeof(u32) * pixels_.columns());
        const View view{1.0 * left, 1.0 * top, 1.0 * (left + width), 1.0 * (top + height)};
        painters_.push_back(std::make_unique<Painter>(surface, view, 1));
      }
  }

  Grid<u32> pixels_;
  std::vector<std::unique_ptr<Painter>> painters_;
};

// Owns libpng's state. Its simplified interface writes no text, and no side over 1,000,000.
class PngEncoder {
 public:
  explicit PngEncoder(std::ostream& out)
      : out_(out),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  void write(const Picture& picture, const u32* pixels) {
    if (info_ == nullptr) throw std::bad_alloc();
    std::string keyword(kCellSizeKeyword), words;
    if (const auto side = cell_size_of(picture))
      words = cell_size_text(*side, picture.height, picture.width);
    png_text text{};
    text.compression = PNG_TEXT_COMPRESSION_NONE;
    text.key = keyword.data();
    text.text = words.data();
    if (encode(picture, pixels, {&text, words.empty() ? 0U : 1U})) return;
    if (thrown_) std::rethrow_exception(thrown_);
    fail<OutputError>("cannot make the PNG image: {}", fault_.data());
  }

 private:
  // libpng fails by longjmp, so nothing here may need a destructor.
  bool encode(const Picture& picture, const u32* pixels, std::span<const png_text> texts) {
    constexpr int kBitsPerSample = 8;
    constexpr int kQuickCompression = 3;
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_write_fn(png_, this, on_write, [](png_structp /*png*/) {});
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png_, info_, picture.width, picture.height, kBitsPerSample, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_text(png_, info_, texts.data(), static_cast<int>(texts.size()));
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);  // filters only hurt flat colours
    png_set_compression_level(png_, kQuickCompression);
    png_write_info(png_, info_);
    static_assert(std::endian::native == std::endian::little,
                  "a pixel's bytes are BGR and a spare");
    png_set_filler(png_, 0, PNG_FILLER_AFTER);
    png_set_bgr(png_);
    for (Index y = 0; y < picture.height; ++y)
      png_write_row(png_, reinterpret_cast<const u8*>(pixels + y * picture.width));
    png_write_end(png_, nullptr);
    return true;
  }

  // No exception may pass through libpng.
  static void on_write(png_structp png, png_bytep bytes, std::size_t size) {
    PngEncoder& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
    try {
      self.out_.write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
    } catch (...) {
      self.thrown_ = std::current_exception();
    }
    if (self.thrown_) png_longjmp(png, 1);
  }

  static void on_error(png_structp png, const char* message) {
    auto& fault = static_cast<PngEncoder*>(png_get_error_ptr(png))->fault_;
    std::string_view(message).copy(fault.data(), fault.size() - 1);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, const char* /*message*/) {}

  std::ostream& out_;
  std::exception_ptr thrown_;
  std::array<char, 256> fault_{};
  png_structp png_;
  png_infop info_;
};

}  // namespace

void write_png(std::ostream& out, const Picture& picture) {
  Raster raster(picture.width, picture.height);
  for (const Polygon& polygon : picture.polygons) raster.draw(polygon);
  for (const Figure& figure : picture.figures)
    figure.kind == Figure::kBox ? raster.fill(figure) : raster.draw(figure);
  for (const Label& label : picture.labels) raster.draw(label);
  PngEncoder(out).write(picture, raster.finish());
}

}  // namespace gridtally::render
