// Drawings of the board's size, with blank lines between them:
//
//     <>^.#      <> and ^ over v are dominoes
//     aav..      cells of one letter that touch are a piece
//     a..bb      . says nothing, and # is a wall
#include "formats/grid/grid.hpp"
#include "formats/laid/laid.hpp"
#include "lattice/cells.hpp"
#include "lattice/geometry/geometry.hpp"

namespace gridtally::tile {
namespace {

constexpr char16_t kNothing = '.', kStrangeMark = 0;
constexpr std::string_view kPlainMarks = ".#<>^|";
constexpr std::string_view kIsNoMark =
    "is no mark of a piece; use letters, digits, <> and ^ over v, and write . and not a space "
    "where "
    "nothing is said";

// A spreadsheet's empty cell says nothing, and nor does the ? of a copied board.
char16_t laid_mark_of(std::string_view cell) {
  if (cell.empty() || cell == "?") return kNothing;
  const auto first = static_cast<u8>(cell[0]);
  if (cell.size() == 1) {
    const bool is_known =
        std::isalnum(first) != 0 || kPlainMarks.find(cell[0]) != std::string_view::npos;
    return is_known && first < 0x80 ? first : kStrangeMark;
  }
  if (cell.size() != 2 || first >> 5 != 0b110 || (cell[1] & 0xC0) != 0x80) return kStrangeMark;
  const auto letter = static_cast<char16_t>((first & 0x1F) << 6 | (cell[1] & 0x3F));
  return letter >= kFirstRareLetter && letter <= kLastRareLetter ? letter : kStrangeMark;
}

class LaidDrawings {
 public:
  LaidDrawings(TextReader& text, const Board& board, Wrap wrap, const std::vector<Cell>& steps,
               Context& context)
      : text_(text),
        board_(board),
        wrap_(wrap),
        geometry_(geometry_of(board)),
        steps_(steps),
        context_(context) {}

  CellLists read() {
    GridRules rules{.is_cell = [](auto cell) { return laid_mark_of(cell) != kStrangeMark; },
                    .is_no_cell = std::string(kIsNoMark),
                    .marks = kPlainMarks,
                    .size = SizeLine{board_.rows(), board_.columns()},
                    // As `max` and `min` print it.
                    .lone_number = GridRules::LoneNumber::kAnything};
    std::vector<Matrix> matrices = matrices_in(text_, rules, context_);
    for (Matrix& matrix : matrices) read_drawing({text_, std::move(matrix), rules, context_});
    if (matrices.empty())
      for (std::vector<Line>& block : blocks_of(text_.peek_all_lines(), rules))
        read_drawing({text_, std::move(block), rules, context_, {}});
    return std::move(pieces_);
  }

 private:
  void read_drawing(const GridText& grid) {
    grid_ = &grid;
    constexpr double kBytesPerCell = 100;  // of a piece of one cell, in a list that doubles
    bytes_ += kBytesPerCell * area(board_);
    context_.require_memory(bytes_, "the drawing");
    marks_ =
        grid.converted<char16_t>(context_, [](Index, auto cell) { return laid_mark_of(cell); });
    for (Index place = 0; place < marks_.size(); ++place) erase_wall_at(cell_at(marks_, place));
    // A piece is erased once it is read. So a second half that is then left has no first.
    for (Index place = 0; place < marks_.size(); ++place) take_piece_at(cell_at(marks_, place));
    for (Index place = 0; place < marks_.size(); ++place) {
      if (marks_[place] == '>') reject_half(cell_at(marks_, place), "< before");
      if (marks_[place] == 'v') reject_half(cell_at(marks_, place), "^ above");
    }
  }

  void erase_wall_at(Cell cell) {
    char16_t& mark = marks_(cell.row, cell.column);
    if (mark != '#' && mark != '|') return;
    if (mark == '|' && board_.layers() == 1) reject(cell, fmt::format("'|' {}", kIsNoMark));
    if (board_.open(cell.row, cell.column))
      reject(cell,
             fmt::format("{} is a wall, and this cell of the board is open; draw a piece in a "
                         "letter, or write . to say nothing",
                         static_cast<char>(mark)));
    mark = kNothing;
  }

  // The cell so far away, across any seam, if it has this mark. It is then erased.
  std::optional<Cell> take(Cell from, Cell step, char16_t mark) {
    Cell cell = from + step;
    if (wrap_ == Wrap::kTorus) cell.row = brought_within(cell.row, marks_.rows());
    if (wrap_ != Wrap::kNone) cell.column = brought_within(cell.column, marks_.columns());
    if (!marks_.contains(cell.row, cell.column) || marks_(cell.row, cell.column) != mark) return {};
    marks_(cell.row, cell.column) = kNothing;
    return cell;
  }

  void take_piece_at(Cell first) {
    const char16_t mark = marks_(first.row, first.column);
    if (first.column == 0) context_.check();
    if (mark == kNothing || mark == '>' || mark == 'v') return;
    marks_(first.row, first.column) = kNothing;
    std::vector<Cell> cells{first};
    if (mark == '<' || mark == '^') {
      const auto second = mark == '<' ? take(first, {0, 1}, '>') : take(first, {1, 0}, 'v');
      if (!second) reject_half(first, mark == '<' ? "> after" : "v below");
      cells.push_back(*second);
    } else {
      for (std::size_t i = 0; i < cells.size(); ++i)
        for (const std::span<const Cell> steps : {geometry_->steps(cells[i]), std::span(steps_)})
          for (const Cell step : steps)
            if (const auto next = take(cells[i], step, mark)) cells.push_back(*next);
      std::ranges::sort(cells);
    }
    pieces_.push_back(std::move(cells));
  }

  [[noreturn]] void reject_half(Cell cell, std::string_view missing) const {
    reject(cell, fmt::format("half a domino, with no {} it; draw both halves or neither, and give "
                             "other pieces any letter but v",
                             missing));
  }

  [[noreturn]] void reject(Cell cell, std::string_view cause) const {
    Tokens cells;
    grid_->cut_row(cell.row, cells);
    text_.reject_at(cells[cell.column].data(), cause);
  }

  TextReader& text_;
  const Board& board_;
  Wrap wrap_;
  std::shared_ptr<const Geometry> geometry_;
  const std::vector<Cell>& steps_;
  Context& context_;
  const GridText* grid_ = nullptr;  // the drawing in hand
  Grid<char16_t> marks_;
  CellLists pieces_;
  double bytes_ = 0;
};

}  // namespace

CellLists read_laid_drawings(TextReader& text, const Board& board, Wrap wrap,
                             const std::vector<Cell>& steps, Context& context) {
  return LaidDrawings(text, board, wrap, steps, context).read();
}

}  // namespace gridtally::tile
