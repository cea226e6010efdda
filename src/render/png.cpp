#include "formats/image/image.hpp"
#include "render/grids.hpp"

#include <png.h>

#include <array>
#include <exception>
#include <span>

namespace gridtally::render {
namespace {

// Five dots by seven. Each character of a glyph is a row, as a digit in base 32.
constexpr std::string_view kLetters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-.,:/?%";
constexpr std::string_view kGlyphs =
    "ehjlphe 4c4444e eh1248v v2421he 26aiv22 vgu11he 68guhhe v124888 ehhehhe ehhf12c "
    "ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic "
    "hikokih ggggggv hrllhhh hhpljhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 "
    "hhhhhhe hhhhha4 hhhllla hha4ahh hha4444 v1248gv 044v440 000v000 00000cc 0000c48 "
    "0cc0cc0 01248g0 eh12404 op248j3 ";

class Raster {
 public:
  Raster(i32 width, i32 height) : pixels_(height, 3 * Index{width}, 0xFF), width_(width) {}

  void draw(const Figure& f) {
    const double across = f.width / 2.0, down = f.height / 2.0;
    for (i32 y = std::max(f.y, 0); y < std::min<Index>(f.y + f.height, pixels_.rows()); ++y)
      for (i32 x = std::max(f.x, 0); x < std::min(f.x + f.width, width_); ++x) {
        double covered = 1;
        if (f.kind != Figure::kBox) {
          const double dx = x + 0.5 - f.x - across, dy = y + 0.5 - f.y - down;
          if (f.kind == Figure::kDiamond &&
              std::abs(dx) * down + std::abs(dy) * across > across * down)
            continue;
          if (f.kind == Figure::kDisc)
            covered = std::clamp(across + 0.5 - std::hypot(dx, dy), 0.0, 1.0);
        }
        paint(&pixels_(y, 3 * Index{x}), f.colour, covered);
      }
  }

  // A pixel is covered by how far its middle lies inside. The edges reach a little beyond, so that
  // the paper does not show between two polygons.
  void draw(const Polygon& polygon) {
    constexpr float kReach = 0.75;
    const std::vector<Spot>& corners = polygon.corners;
    std::vector<Spot> inwards;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Spot from = corners[i], to = corners[(i + 1) % corners.size()];
      const float length = std::hypot(to.x - from.x, to.y - from.y);
      inwards.push_back({(from.y - to.y) / length, (to.x - from.x) / length});
    }
    const auto [left, right] = std::ranges::minmax(corners, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Spot::y);
    for (Index y = std::max<Index>(top.y - 1, 0); y < std::min<Index>(bottom.y + 2, pixels_.rows());
         ++y)
      for (Index x = std::max<Index>(left.x - 1, 0); x < std::min<Index>(right.x + 2, width_);
           ++x) {
        float covered = 1;
        for (std::size_t i = 0; i < corners.size(); ++i)
          covered = std::min(covered, kReach + inwards[i].x * (x + 0.5F - corners[i].x) +
                                          inwards[i].y * (y + 0.5F - corners[i].y));
        if (covered > 0) paint(&pixels_(y, 3 * x), polygon.colour, covered);
      }
  }

  void draw(const Label& label) {
    i32 left = label.x - (label.width() - label.dot) / 2;
    for (const char letter : label.text) {
      const std::size_t glyph =
          kLetters.find(static_cast<char>(std::toupper(static_cast<u8>(letter))));
      for (int dot = 0; dot < 35 && glyph != std::string_view::npos; ++dot) {
        const char digit = kGlyphs[8 * glyph + dot / 5];
        if ((digit - (digit < 'a' ? '0' : 'a' - 10)) >> (4 - dot % 5) & 1)
          draw({Figure::kBox, label.colour, left + dot % 5 * label.dot,
                label.y - 7 * label.dot / 2 + dot / 5 * label.dot, label.dot, label.dot});
      }
      left += 6 * label.dot;
    }
  }

  const u8* bytes() const { return &pixels_[0]; }

 private:
  static void paint(u8* pixel, Colour colour, double covered) {
    if (covered < 1) colour = mixed(pixel[0] << 16 | pixel[1] << 8 | pixel[2], colour, covered);
    pixel[0] = colour >> 16;
    pixel[1] = colour >> 8;
    pixel[2] = colour;
  }

  Grid<u8> pixels_;
  i32 width_;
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

  void write(const Picture& picture, const u8* pixels) {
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
  bool encode(const Picture& picture, const u8* pixels, std::span<const png_text> texts) {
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
    for (Index y = 0; y < picture.height; ++y) png_write_row(png_, pixels + 3 * y * picture.width);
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
  for (const Figure& figure : picture.figures) raster.draw(figure);
  for (const Label& label : picture.labels) raster.draw(label);
  PngEncoder(out).write(picture, raster.bytes());
}

}  // namespace gridtally::render
