#include "formats/laid/laid.hpp"

#include "family/tile/problem.hpp"
#include "formats/grid/heading.hpp"
#include "formats/image/image.hpp"

namespace gridtally::tile {
namespace {

// A list of strings is the rows of a drawing, and `[Level 1]` is its title.
bool is_json_of_pieces(std::string_view from_first_line) {
  if (from_first_line.starts_with('{')) return true;
  if (!from_first_line.starts_with('[') && !from_first_line.starts_with('(')) return false;
  const std::size_t inner = from_first_line.find_first_not_of("[( \t\r\n");
  return inner == std::string_view::npos ||
         std::string_view("{])-0123456789").find(from_first_line[inner]) != std::string_view::npos;
}

}  // namespace

// Each leads to the first cell of a later part of a shape, from the cell before it in reading
// order.
std::vector<Cell> bridging_steps(const std::vector<Shape>& shapes, const Geometry& geometry) {
  std::vector<Cell> steps;
  for (const Shape& shape : shapes)
    for (const u32 first : firsts_of_parts(geometry, shape.cells))
      if (const Form& form = shape.cells; first > 0)
        steps.insert(steps.end(), {form[first] - form[first - 1], form[first - 1] - form[first]});
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

CellLists read_laid_pieces(const Input& input, const Board& board, const Options& options,
                           const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const std::string_view all = text.peek_all();
  if (is_image(all))
    fail<BadInput>("{}: a picture cannot be read back; save the tiling as text or JSON",
                   text.name());
  const std::vector<Line> top = text.peek_first_lines();
  if (top.empty()) text.reject_end("the file is empty; for no pieces, write []");
  const auto starts_json = [&](const Line& line) {
    return is_json_of_pieces({trimmed(line.text).begin(), all.end()});
  };
  // A row of letters above JSON could be a drawing, so a title has several words here.
  const bool has_title = top.size() > 1 && !starts_json(top[0]) && has_word(top[0].text) &&
                         trimmed(top[0].text).find(' ') != std::string_view::npos;
  if (const Line& first = top[has_title ? 1 : 0]; starts_json(first)) {
    if (has_title) warn_of_title(text, top[0], context);
    text.skip_through(first.number - 1);
    return read_laid_json(text, board, context);
  }
  const Options pieces{.pieces = options.pieces,
                       .drawn = options.drawn,
                       .orient = options.orient,
                       .wrap = options.wrap};
  return read_laid_drawings(text, board, options.wrap,
                            bridging_steps(Problem(board, pieces).shapes, *geometry_of(board)),
                            context);
}

CellLists read_laid(const Input& input, const Board& board, Wrap wrap, const Run& run) {
  return read_laid_pieces(input, board, {.wrap = wrap}, run);
}

}  // namespace gridtally::tile
