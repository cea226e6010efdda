#include "formats/board_text.hpp"

#include <png.h>

#include <charconv>

namespace gridtally {
namespace {

constexpr std::string_view kPngStart = "\x89PNG";
constexpr std::string_view kPbmSpace = " \t\r\n";

Cells read_png(std::string_view bytes, const std::string& name, Context& context) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&image, png_image_free);
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
    fail<BadInput>("{}: a damaged PNG image: {}", name, image.message);
  const double pixels = static_cast<double>(image.width) * image.height;
  constexpr double kMostPixelsPerByte = 8 * 1032;  // the best that deflate can do
  if (pixels > kMostPixelsPerByte * bytes.size())
    fail<BadInput>("{}: the header says {}x{} pixels, more than the file can hold", name,
                   image.height, image.width);
  context.require_memory(2 * pixels, "the image");
  Cells cells(image.height, image.width);
  image.format = PNG_FORMAT_GRAY;
  const png_color behind{255, 255, 255};
  if (png_image_finish_read(&image, &behind, cells.values().data(), 0, nullptr) == 0)
    fail<BadInput>("{}: a damaged PNG image: {}", name, image.message);
  for (u8& shade : cells.values()) shade = shade >= 128;
  return cells;
}

void skip_pbm_space(std::string_view& bytes) {
  while (!bytes.empty() && (bytes[0] == '#' || kPbmSpace.find(bytes[0]) != std::string_view::npos))
    bytes.remove_prefix(bytes[0] == '#' ? std::min(bytes.find_first_of("\r\n"), bytes.size()) : 1);
}

Cells read_pbm(std::string_view bytes, const std::string& name, Context& context) {
  const bool packed = bytes[1] == '4';
  bytes.remove_prefix(2);
  const auto side = [&] {
    skip_pbm_space(bytes);
    i32 value = 0;
    const auto [end, error] = std::from_chars(bytes.begin(), bytes.end(), value);
    if (error != std::errc() || value < 1)
      fail<BadInput>("{}: the PBM header has no valid width and height", name);
    bytes.remove_prefix(end - bytes.begin());
    return Index{value};
  };
  const Index columns = side(), rows = side(), row_bytes = packed ? ceil_div(columns, 8) : columns;
  const auto cut_short = [&] {
    fail<BadInput>("{}: the header says {}x{} pixels, and the file holds fewer", name, rows,
                   columns);
  };
  if (rows * row_bytes >= std::ssize(bytes)) cut_short();
  context.require_memory(static_cast<double>(rows) * columns, "the image");
  Cells cells(rows, columns);
  for (Index i = 0; i < cells.size(); ++i) {
    if (packed) {
      const Cell at = cell_at(cells, i);
      cells[i] = (bytes[1 + at.row * row_bytes + at.column / 8] >> (7 - at.column % 8) & 1) == 0;
      continue;
    }
    skip_pbm_space(bytes);
    if (bytes.empty()) cut_short();
    if (bytes[0] != '0' && bytes[0] != '1')
      fail<BadInput>("{}: the pixel at {} is not 0 or 1", name, describe(cell_at(cells, i)));
    cells[i] = bytes[0] == '0';
    bytes.remove_prefix(1);
  }
  if (packed) bytes.remove_prefix(1 + rows * row_bytes);
  skip_pbm_space(bytes);
  if (!bytes.empty())
    fail<BadInput>("{}: the header says {}x{} pixels, and the file holds more", name, rows,
                   columns);
  return cells;
}

}  // namespace

bool is_image(std::string_view start) {
  return start.starts_with(kPngStart) ||
         ((start.starts_with("P1") || start.starts_with("P4")) && start.size() > 2 &&
          kPbmSpace.find(start[2]) != std::string_view::npos);
}

Cells read_image(TextReader& bytes, Context& context) {
  const std::string_view all = bytes.peek_all();
  return (all.starts_with(kPngStart) ? read_png : read_pbm)(all, bytes.name(), context);
}

}  // namespace gridtally
