#include "family/light/sum.hpp"
#include "formats/board_text.hpp"
#include "formats/grid/grid.hpp"
#include "formats/grid_rules.hpp"
#include "formats/image/image.hpp"

namespace gridtally {
namespace {

bool is_picture(TextReader& text, const Input& input) {
  const bool is_one = is_image(text.peek(kImageSignatureBytes));
  if (!is_one && (input.cell_size != 0 || input.invert))
    fail<BadInput>("{}: {} is for pictures, and this is text; leave it out", text.name(),
                   input.invert ? "invert" : "a cell size");
  if (is_one && input.labels) fail<BadInput>("{}: a picture has no labels", text.name());
  return is_one;
}

bool is_plain_text(TextReader& text, const Input& input) {
  return !is_picture(text, input) && input.cells.empty() &&
         !starts_with_matrix(text, board_rules(input, false));
}

// A drawing or a matrix. Our own JSON names its lattice, which then replaces the input's.
Board board_of_grid(TextReader& text, Input& input, OtherMarks others, Context& context) {
  GridRules rules = board_rules(input, others.lamps != nullptr);
  if (!rules.is_drawing())
    rules.is_cell = [own = rules.is_cell](std::string_view cell) {
      return cell == "|" || own(cell);
    };
  const GridText grid(text, rules, context);
  if (input.lattice != Lattice::kSquare && grid.lattice().value_or(input.lattice) != input.lattice)
    fail<BadInput>("{}: the file names another lattice", text.name());
  input.lattice = grid.lattice().value_or(input.lattice);

  bool has_star = false;
  Index place = 0;
  const auto is_open = [&](Index row, std::string_view cell) -> u8 {
    const Cell here{row, place++ % grid.columns()};
    if (cell == "|" && input.lattice == Lattice::kCube) {
      others.bars->push_back(here);
      return 0;
    }
    has_star |= cell == "*";
    if (rules.is_drawing()) return rules.is_named(cell) ? 1 : 0;
    if (cell == "|") grid.reject(row, cell, rules.is_no_cell);
    if (cell == "*") others.lamps->push_back(here);
    return cell == "#" ? 0 : 1;
  };
  Board board(grid.converted<u8>(context, is_open));
  if (has_star && rules.is_drawing() && others.lamps != nullptr && input.cells != "*")
    context.warn(text.name() +
                 ": '*' is no lamp here, since the characters of open cells are named");
  return board;
}

// Every row has the same bars, at equal distances.
Index layers_between(const std::vector<Cell>& bars, const Board& flat, const TextReader& text) {
  const Index layers = std::ranges::count(bars, 0, &Cell::row) + 1;
  const Index stride = (flat.columns() + 1) / layers;
  auto bar = bars.begin();
  for (Index r = 0; r < flat.rows(); ++r) {
    Index found = 0;
    bool is_even = stride > 1 && stride * layers == flat.columns() + 1;
    for (; bar != bars.end() && bar->row == r; ++bar)
      is_even = is_even && bar->column == ++found * stride - 1;
    if (!is_even || found != layers - 1)
      fail<BadInput>(
          "{}: in row {}, the layers are not all as wide as the first; draw them alike, with | "
          "between them and not around them",
          text.name(), r + 1);
  }
  return layers;
}

Board whole_board(TextReader& text, Input input, std::vector<Cell>* lamps, Context& context) {
  std::vector<Cell> bars;
  Board flat = [&]() -> Board {
    if (is_picture(text, input)) {
      Board board(read_image(text.peek_all(), input, context));
      if (count_open(board) == 0)
        fail<BadInput>("{}: the picture has no open cell; if dark is open, invert it", text.name());
      return board;
    }
    if (!is_plain_text(text, input)) return board_of_grid(text, input, {lamps, &bars}, context);
    const GridRules rules = board_rules(input, lamps != nullptr);
    return collect(plain_rows(text, rules, Scope::Size::kOptional, context, {lamps, &bars}),
                   context);
  }();
  if (input.lattice == Lattice::kSquare) return flat;
  return {cells_of(flat, context), input.lattice, layers_between(bars, flat, text)};
}

}  // namespace

GridRules board_rules(const Input& input, bool has_lamps) {
  const bool is_solid = input.lattice == Lattice::kCube;
  const std::string_view marks =
      std::string_view("*.#|").substr(has_lamps ? 0 : 1, (has_lamps ? 3 : 2) + (is_solid ? 1 : 0));
  GridRules rules = rules_of_marks(
      marks,
      "; for other marks, even 0 and 1, name the characters of open cells, and for layers with | "
      "between them, the lattice");
  if (!input.cells.empty()) rules = {.marks = is_solid ? "|" : "", .named = input.cells};
  rules.keys = {"board", "grid", "matrix"};
  rules.needs_named_cell = rules.may_be_ragged = true;
  rules.has_labels = input.labels;
  if (has_lamps && input.cells.empty()) rules.lone_number = GridRules::LoneNumber::kAnything;
  return rules;
}

Board read_board(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return whole_board(text, input, nullptr, context);
}

light::Scene light::read_scene(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  std::vector<Cell> lamps;
  Board board = whole_board(text, input, &lamps, context);
  return {std::move(board), std::move(lamps)};
}

Count light::sum(const Input& input, const SumOptions& options, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  std::vector<Cell> lamps;
  if (input.lattice == Lattice::kSquare && is_plain_text(text, input)) {
    const RowSource rows =
        plain_rows(text, board_rules(input, true), Scope::Size::kOptional, context, {&lamps});
    return sum_of_rows(rows, options, context, &lamps);
  }
  Board board = whole_board(text, input, &lamps, context);
  return sum(Scene{std::move(board), std::move(lamps)}, options, run);
}

}  // namespace gridtally
