// Drawings of the board's size, with blank lines between them:
//
//     <>^.#      <> and ^ over v are dominoes
//     aav..      cells of one letter that touch are a piece
//     a..bb      . says nothing, and # is a wall
//
// The size is known, so nothing needs guessing: a line is a row or it is not.
#include "formats/grid/heading.hpp"
#include "formats/grid/matrix.hpp"
#include "formats/laid/laid.hpp"
#include "lattice/cells.hpp"
#include "lattice/geometry/geometry.hpp"

namespace gridtally::tile {
namespace {

constexpr char16_t kNothing = '.', kStrangeMark = 0;
constexpr std::string_view kPlainMarks = ".#<>^|";

// A spreadsheet's empty cell says nothing.
char16_t laid_mark_of(std::string_view cell) {
  if (cell.empty()) return kNothing;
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
    const std::vector<Line> lines = lines_to_read();
    std::span<const Line> rest = lines;
    skip_title(rest);
    while (!rest.empty()) {
      std::size_t size = 1;
      while (size < rest.size() && rest[size].number == rest[size - 1].number + 1) ++size;
      read_drawing(without_heading(rest.first(size)));
      rest = rest.subspan(size);
    }
    return std::move(pieces_);
  }

 private:
  // A spreadsheet's row of empty cells is a row if the drawing is whole only with it. Otherwise it
  // is a blank line.
  std::vector<Line> lines_to_read() {
    std::vector<Line> lines = lines_of_matrices();
    if (lines.empty()) lines = text_.peek_all_lines();
    std::erase_if(lines, [](const Line& line) {
      const bool has_separator = line.text.find_first_of(",;\t") != std::string_view::npos;
      return declares_separator(line) || (!has_separator && is_blank_row(line.text));
    });
    if (std::ssize(lines) != board_.rows())
      std::erase_if(lines, [](const Line& line) { return is_blank_row(line.text); });
    if (lines.empty()) text_.reject_end("there is no drawing");
    return lines;
  }

  std::vector<Line> lines_of_matrices() {
    std::vector<Line> lines;
    for (const Matrix& matrix : matrices_in(text_, {}, context_)) {
      for (const Tokens& row : matrix.rows)
        lines.push_back(
            {spelled_.emplace_back(fmt::to_string(fmt::join(row, "\t"))), std::ssize(lines) + 1});
      lines.push_back({"", std::ssize(lines) + 1});
    }
    return lines;
  }

  // The cells stand side by side, or have a separator between them.
  Tokens cells_in_row(const Line& line) const {
    const bool has_all_tabs = std::ranges::count(line.text, '\t') + 1 == board_.columns();
    const std::string_view row = has_all_tabs ? line.text : trimmed(line.text);
    Tokens cells;
    // Layers are often set apart, as in `ab | ab`.
    if (board_.layers() > 1 && separator_of(row) == ' ') {
      split_characters(row, cells);
      std::erase(cells, " ");
      return cells;
    }
    split(row, has_all_tabs ? '\t' : separator_of(row), cells);
    // A spreadsheet may have a whole row in its first cell, and empty cells after it.
    const Index fields = std::ssize(cells);
    drop_empty_tail(cells);
    if (cells.size() == 1) {
      const std::string_view whole = cells[0];
      split_characters(whole, cells);
      if (cells.size() > 1) return cells;
    }
    cells.resize(std::max(std::ssize(cells), std::min(fields, board_.columns())));
    return cells;
  }

  // Whether it has as many cells as the board has columns, each with a known mark.
  bool is_row(const Line& line) const {
    const Tokens cells = cells_in_row(line);
    return std::ssize(cells) == board_.columns() && std::ranges::none_of(cells, [](auto cell) {
             return laid_mark_of(cell) == kStrangeMark;
           });
  }

  // Letters are marks, so one word alone with a dot or a domino in it is a row gone wrong.
  void skip_title(std::span<const Line>& lines) const {
    for (; lines.size() > 1 && has_word(lines[0].text) && !is_row(lines[0]);
         lines = lines.subspan(1)) {
      const std::string_view title = trimmed(lines[0].text);
      const bool is_one_word = separator_of(title) == kNoSeparator;
      if (is_one_word && title.find_first_of(kPlainMarks) != std::string_view::npos) return;
      const bool stands_apart = lines[1].number > lines[0].number + 1;
      const Index below = std::ssize(lines) - 1;
      if (below < board_.rows() || (stands_apart && is_one_word && board_.rows() == 1)) return;
      warn_of_title(text_, lines[0], context_);
    }
  }

  // Above the rows may stand the line `H W`, or the number that `max` and `min` print.
  std::span<const Line> without_heading(std::span<const Line> lines) const {
    if (std::ssize(lines) != board_.rows() + 1) return lines;
    const auto size = size_line(lines[0].text);
    const bool is_size = size && size->rows == board_.rows() && size->columns == board_.columns();
    return lines.subspan(is_size || is_digits(trimmed(lines[0].text)) ? 1 : 0);
  }

  void read_drawing(std::span<const Line> rows) {
    rows_ = rows;
    for (const Line& row : rows) require_board_width(row);
    if (std::ssize(rows) != board_.rows())
      text_.reject(
          rows[std::min(std::ssize(rows) - 1, board_.rows())],
          fmt::format("the drawing has {} rows, and the board has {}; draw all of it, with . "
                      "where nothing is said, and leave blank lines only between drawings",
                      rows.size(), board_.rows()));
    constexpr double kBytesPerCell = 100;  // of a piece of one cell, in a list that doubles
    bytes_ += kBytesPerCell * area(board_);
    context_.require_memory(bytes_, "the drawing");
    marks_ = Grid<char16_t>(board_.rows(), board_.columns());
    for (Index r = 0; r < marks_.rows(); ++r) read_row(r);
    // A piece is erased once it is read. So a second half that is then left has no first.
    for (Index place = 0; place < marks_.size(); ++place) take_piece_at(cell_at(marks_, place));
    for (Index place = 0; place < marks_.size(); ++place) {
      if (marks_[place] == '>') reject_half(cell_at(marks_, place), "< before");
      if (marks_[place] == 'v') reject_half(cell_at(marks_, place), "^ above");
    }
  }

  void require_board_width(const Line& row) const {
    context_.check();
    const Index width = std::ssize(cells_in_row(row));
    if (width == board_.columns()) return;
    const bool has_space = separator_of(row.text) == ' ';
    text_.reject(row,
                 fmt::format("the row has {} cells, and the board has {} columns; write . {}where "
                             "nothing is said",
                             width, board_.columns(), has_space ? "and not a space " : ""));
  }

  void read_row(Index r) {
    const Tokens cells = cells_in_row(rows_[r]);
    for (Index c = 0; c < marks_.columns(); ++c) {
      const char16_t mark = laid_mark_of(cells[c]);
      if (mark == kStrangeMark || (mark == '|' && (board_.layers() == 1 || board_.open(r, c))))
        reject({r, c}, in_quotes(cells[c]) +
                           " is no mark of a piece; use letters, digits, <> and ^ "
                           "over v, with . where nothing is said");
      if (mark == '#' && board_.open(r, c))
        reject({r, c},
               "# is a wall, and this cell of the board is open; draw a piece in a letter, "
               "or write . to say nothing");
      marks_(r, c) = mark == '#' || mark == '|' ? kNothing : mark;
    }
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
    const Line& row = rows_[cell.row];
    text_.reject(row, cells_in_row(row)[cell.column].data(), cause);
  }

  TextReader& text_;
  const Board& board_;
  Wrap wrap_;
  std::shared_ptr<const Geometry> geometry_;
  const std::vector<Cell>& steps_;
  Context& context_;
  std::deque<std::string> spelled_;  // the rows of a matrix, as lines
  std::span<const Line> rows_;       // of the drawing in hand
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
