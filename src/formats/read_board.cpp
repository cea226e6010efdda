#include "formats/read_board.hpp"

#include "family/light/sum.hpp"
#include "formats/board_text.hpp"
#include "formats/burr_tools.hpp"
#include "formats/grid/grid.hpp"
#include "formats/grid_rules.hpp"
#include "formats/image/image.hpp"

namespace gridtally {
namespace {

// With those of every board, and the bar between layers, at the end.
std::string_view marks_of(BoardMarks kind) {
  constexpr std::array<std::string_view, 5> kMarks{".#|", "*.#|", "?.#|", "SE*.#|",
                                                   "0123456789.#|"};
  return kMarks.at(static_cast<std::size_t>(kind));
}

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
         !starts_with_matrix(text, board_rules(input, BoardMarks::kNone));
}

// A drawing or a matrix. Our own JSON names its lattice, which then replaces the input's.
Board board_of_grid(TextReader& text, Input& input, BoardMarks kind, MarkedCells& marked,
                    Context& context) {
  GridRules rules = board_rules(input, kind);
  const std::string_view others = marks_of(kind).substr(0, marks_of(kind).find('.'));
  if (!rules.is_drawing())
    rules.is_cell = [own = rules.is_cell](std::string_view cell) {
      return cell == "|" || own(cell);
    };
  const GridText grid(text, rules, context);
  if (input.lattice != Lattice::kSquare && grid.lattice().value_or(input.lattice) != input.lattice)
    fail<BadInput>("{}: the file names another lattice", text.name());
  input.lattice = grid.lattice().value_or(input.lattice);

  char ignored = 0;
  Index place = 0;
  const auto is_open = [&](Index row, std::string_view cell) -> u8 {
    const Cell here{row, place++ % grid.columns()};
    if (cell == "|" && input.lattice == Lattice::kCube) {
      marked['|'].push_back(here);
      return 0;
    }
    const bool is_marked = cell.size() == 1 && others.find(cell) != others.npos;
    // Among other characters, S and E stay marks. A star may be a wall there, unless it is named.
    const bool stays_mark = kind == BoardMarks::kEnds && is_marked && input.cells != cell &&
                            (cell != "*" || rules.is_named(cell));
    if (rules.is_drawing() && !stays_mark) {
      if (is_marked && input.cells != cell && !is_digits(cell) && cell != "?") ignored = cell[0];
      return rules.is_named(cell) ? 1 : 0;
    }
    if (cell == "|") grid.reject(row, cell, rules.is_no_cell);
    if (is_marked) marked[cell[0]].push_back(here);
    return cell == "#" ? 0 : 1;
  };
  Board board(grid.converted<u8>(context, is_open));
  if (ignored != 0)
    context.warn(fmt::format("{}: '{}' is no {} here, since the characters of open cells are named",
                             text.name(), ignored, kind == BoardMarks::kLamps ? "lamp" : "mark"));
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

MarkedBoard whole_board(TextReader& text, Input input, BoardMarks kind, Context& context) {
  MarkedCells marked;
  Board flat = [&]() -> Board {
    if (is_picture(text, input)) {
      Board board(read_image(text.peek_all(), input, context));
      if (count_open(board) == 0)
        fail<BadInput>("{}: the picture has no open cell; if dark is open, invert it", text.name());
      return board;
    }
    if (kind > BoardMarks::kBare || !is_plain_text(text, input))
      return board_of_grid(text, input, kind, marked, context);
    const OtherMarks others{kind == BoardMarks::kLamps ? &marked['*'] : nullptr, &marked['|'],
                            &marked['?']};
    return collect(
        plain_rows(text, board_rules(input, kind), Scope::Size::kOptional, context, others),
        context);
  }();
  if (input.lattice != Lattice::kSquare)
    flat = {cells_of(flat, context), input.lattice, layers_between(marked['|'], flat, text)};
  return {std::move(flat), std::move(marked)};
}

}  // namespace

GridRules board_rules(const Input& input, BoardMarks kind) {
  const bool is_solid = input.lattice == Lattice::kCube;
  std::string_view marks = marks_of(kind);
  if (!is_solid) marks.remove_suffix(1);
  GridRules rules = rules_of_marks(
      marks,
      "; for other marks, even 0 and 1, name the characters of open cells, and for layers with | "
      "between them, the lattice");
  if (!input.cells.empty()) rules = {.marks = is_solid ? "|" : "", .named = input.cells};
  rules.keys = {"board", "grid", "matrix"};
  rules.needs_named_cell = rules.may_be_ragged = true;
  rules.has_labels = input.labels;
  if (kind == BoardMarks::kLamps && input.cells.empty())
    rules.lone_number = GridRules::LoneNumber::kAnything;
  return rules;
}

MarkedBoard read_marked_board(const Input& input, BoardMarks marks, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return whole_board(text, input, marks, context);
}

Board read_board(const Input& input, const Run& run) {
  return read_marked_board(input, BoardMarks::kNone, run).board;
}

tile::Puzzle tile::read_puzzle(const Input& input, std::optional<Index> problem, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  if (is_burr_tools_file(text)) {
    if (!input.cells.empty() || input.labels || input.invert || input.cell_size != 0)
      fail<BadInput>("{}: a BurrTools file takes no option of reading", input.name);
    return read_burr_tools(text, problem, context);
  }
  if (problem) fail<BadInput>("{}: only a BurrTools file takes the problem's number", input.name);
  auto [board, marked] = whole_board(text, input, BoardMarks::kBare, context);
  return {std::move(board), {.may_stay_bare = std::move(marked['?'])}};
}

light::Scene light::read_scene(const Input& input, const Run& run) {
  auto [board, marked] = read_marked_board(input, BoardMarks::kLamps, run);
  return {std::move(board), std::move(marked['*'])};
}

Count light::sum(const Input& input, const SumOptions& options, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  std::vector<Cell> lamps;
  if (input.lattice == Lattice::kSquare && is_plain_text(text, input)) {
    const RowSource rows = plain_rows(text, board_rules(input, BoardMarks::kLamps),
                                      Scope::Size::kOptional, context, {&lamps});
    return sum_of_rows(rows, options, context, &lamps);
  }
  auto [board, marked] = whole_board(text, input, BoardMarks::kLamps, context);
  return sum(Scene{std::move(board), std::move(marked['*'])}, options, run);
}

}  // namespace gridtally
