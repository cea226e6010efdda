// Drawings of pieces, each under an optional `name` or `name:supply`. A blank line or a numbered
// header parts them. If any is drawn in '#', all are; otherwise each has a mark of its own.
#include "family/tile/pieces/piece_list.hpp"

#include "formats/grid/matrix.hpp"
#include "formats/grid/reading.hpp"
#include "formats/piece_names.hpp"
#include "lattice/geometry/geometry.hpp"

#include <set>

namespace gridtally::tile {
namespace {

using PieceLines = std::span<const Line>;

constexpr std::string_view kUsualPieceMark = "#";

bool is_gap_beside(std::string_view mark, std::string_view cell) {
  return cell == "." || trimmed(cell).empty() || (cell == "0" && mark == "1");
}

// Whether it has nothing but the mark, gaps and separators.
bool is_drawn_in(const Line& line, std::string_view mark) {
  Tokens characters;
  split_characters(line.text, characters);
  return std::ranges::all_of(characters, [&](std::string_view each) {
    return each == mark || is_gap_beside(mark, each) || each.find_first_of(",;\"|") == 0;
  });
}

// No name begins with '#' or '.', so such a line is a row, if a faulty one.
bool is_piece_row(const Line& line, std::string_view mark) {
  return is_drawn_in(line, mark) || trimmed(line.text).find_first_of("#.") == 0;
}

// That of the lowest line that is drawn in one mark. Zeros are gaps under a row with ones.
std::string_view mark_of_rows(PieceLines lines) {
  std::optional<std::string_view> zero;
  Tokens characters;
  for (; !lines.empty(); lines = lines.first(lines.size() - 1)) {
    const Line& line = lines.back();
    if (line.text.find('1') != line.text.npos && is_drawn_in(line, "1")) return "1";
    split_characters(line.text, characters);
    const auto mark = std::ranges::find_if(characters, is_piece_mark);
    if (mark == characters.end() || !is_drawn_in(line, *mark)) continue;
    if (*mark != "0") return zero.value_or(*mark);
    zero = "0";
  }
  return zero.value_or(kUsualPieceMark);
}

bool is_drawn_in_own_mark(const Line& line) { return is_drawn_in(line, mark_of_rows({&line, 1})); }

// Whether steps of at most one row, column and layer lead from any cell to any other. Without
// `by_corners`, a step goes along just one of them.
bool hangs_together(const std::vector<Cell>& cells, bool by_corners) {
  std::set<Cell> left(cells.begin() + 1, cells.end());
  for (std::vector<Cell> reached{cells[0]}; !reached.empty();) {
    const Cell from = reached.back();
    reached.pop_back();
    for (Index way = 0; way < 27; ++way) {
      const Index down = way % 3 - 1, across = way / 3 % 3 - 1, up = way / 9 - 1;
      if (!by_corners && std::abs(down) + std::abs(across) + std::abs(up) != 1) continue;
      const Cell to = from + Cell{down, across + up * kLayer};
      if (left.erase(to) > 0) reached.push_back(to);
    }
  }
  return left.empty();
}

class PieceReader {
 public:
  PieceReader(TextReader& text, Context& context) : text_(text), context_(context) {}

  std::vector<Piece> read() {
    for (const Matrix& matrix : matrices_in(text_, {.named = "#"}, context_)) read_matrix(matrix);
    if (pieces_.empty()) gather_blocks();
    for (const Block& block : blocks_) read_block(block);
    if (pieces_.empty()) text_.reject_at(nullptr, "there are no drawings; draw a piece in # and .");
    return std::move(pieces_);
  }

 private:
  // A drawing, with what stands above it.
  struct Block {
    std::vector<Line> lines;
    std::string_view mark = kUsualPieceMark;
  };

  void gather_blocks() {
    const Index first = first_lines(text_)[0].number;
    bool has_usual_mark = false;
    for (const Line& line : text_.peek_all_lines()) {
      if (line.number < first || is_blank_row(line.text)) continue;
      context_.require_memory(2.0 * (sizeof(Line) + sizeof(Block)) * line.number, "the pieces");
      if (blocks_.empty() || starts_block(line)) blocks_.emplace_back();
      blocks_.back().lines.push_back(line);
      has_usual_mark |= line.text.find('#') != line.text.npos && is_piece_row(line, "#");
    }
    if (has_usual_mark) return;
    for (Block& block : blocks_) {
      block.mark = mark_of_rows(block.lines);
      any_named_ |= block.mark != kUsualPieceMark && !is_piece_row(block.lines[0], block.mark);
      has_common_mark_ = &block != blocks_.data() && block.mark == blocks_[0].mark &&
                         (has_common_mark_ || &block == &blocks_[1]);
    }
  }

  bool starts_block(const Line& line) const {
    const std::vector<Line>& above = blocks_.back().lines;
    // A numbered header reaches over a blank line. At the very top, it is a title.
    if (line.number != above.back().number + 1)
      return above.size() > 1 || blocks_.size() == 1 || !is_numbered_header(above[0].text) ||
             is_drawn_in(above[0], mark_of_rows({&line, 1}));
    // Under a row of ones, `1.` is another row.
    return is_numbered_header(line.text) && is_drawn_in_own_mark(above.back()) &&
           !is_drawn_in(line, mark_of_rows({&above.back(), 1}));
  }

  void read_block(const Block& block) {
    PieceLines rows = block.lines;
    const auto has_heading = [&] { return !rows.empty() && !is_piece_row(rows[0], block.mark); };
    const auto take_heading = [&] {
      if (could_be_row(rows[0], block)) reject_name_or_row(rows[0]);
      return std::exchange(rows, rows.subspan(1))[0];
    };
    if (&block == blocks_.data() && has_heading() &&
        (rows.size() == 1 || !is_piece_row(rows[1], block.mark)))
      skip_title_of_pieces(text_, take_heading(), context_);
    if (rows.empty()) return;
    Piece piece;
    if (has_heading()) {
      const Line name = take_heading();
      const auto has_mark = [&](const Line& row) {
        return row.text.find(block.mark) != row.text.npos;
      };
      if (std::ranges::none_of(rows, has_mark))
        text_.reject(name, fmt::format("{} has no drawing in {} straight under it; draw one, or "
                                       "remove the line",
                                       in_quotes(trimmed(name.text)), block.mark));
      piece = piece_named(text_, name.text, std::ssize(rows));
    } else if (could_be_name(block)) {
      reject_name_or_row(block.lines[0]);
    }
    read_drawing(rows, block.mark, piece);
    add(std::move(piece), std::ssize(rows), block.lines[0].text.data());
  }

  // A line above a drawing could be its first row in other marks, as `_#_` or `X.` could, or a
  // piece in a letter of its own. `P#1` and `ell # small` could not.
  bool could_be_row(const Line& line, const Block& block) const {
    const std::string_view text = trimmed(line.text);
    if (text.find(':') != text.npos || is_numbered_header(text)) return false;
    if (const std::size_t at = text.find(block.mark); at != text.npos)
      return !(has_word(text) && text.find(' ') != text.npos) &&
             !(std::isalpha(static_cast<u8>(text[0])) != 0 && is_digits(text.substr(at + 1)));
    const auto is_as_long = [&](const Line& row) { return row.text.size() == line.text.size(); };
    if (text.find_first_not_of("-_=~.") == text.npos)
      return std::ranges::any_of(std::span(block.lines).subspan(1), is_as_long);
    if (!is_drawn_in_own_mark(line)) return false;
    const bool is_like_a_name =
        std::isalnum(static_cast<u8>(text[0])) != 0 && text.find_first_of(".,;\t") == text.npos;
    return (block.mark != kUsualPieceMark && !has_common_mark_) ||
           (!is_like_a_name && block.lines.size() > 1);
  }

  // A piece drawn in T may well be called T, and one drawn in 1 be headed `1.`.
  bool could_be_name(const Block& block) const {
    const std::string_view top = block.lines[0].text;
    if (is_numbered_header(top)) return true;
    if (std::isalnum(static_cast<u8>(top[0])) == 0 || trimmed(top) != block.mark) return false;
    const auto below = std::span(block.lines).subspan(1);
    if (below.empty()) return &block != &blocks_.back() && (&block)[1].mark != block.mark;
    const auto is_padded = [](const Line& row) { return trimmed(row.text).ends_with('.'); };
    // `O` above a square, and `I` above a bar, are also those pieces under their names.
    return any_named_ || std::ranges::any_of(below, is_padded) || below[0].text.starts_with("II") ||
           (below.size() == 2 && below[1].text == "OO");
  }

  [[noreturn]] void reject_name_or_row(const Line& line) const {
    text_.reject(line, in_quotes(trimmed(line.text)) +
                           " could be a name or a row of the drawing; end a name with a colon, "
                           "or draw in # and . alone");
  }

  void read_drawing(PieceLines rows, std::string_view mark, Piece& piece) const {
    const Reading reading{.separator = separator_in(rows, mark)};
    const GridRules rules{.named = std::string(mark)};
    Tokens cells;
    for (Index r = 0; r < std::ssize(rows); ++r) {
      cut(rows[r].text, reading, rules, cells);
      add_row(r, cells, mark, piece);
    }
  }

  // The same in every row. Spaces stand between cells if no two marks are side by side. That is
  // certain only where gaps have a mark too, or the cells are ones, and the rows line up.
  char separator_in(PieceLines rows, std::string_view mark) const {
    bool has_inner_space = false, is_spaced = true, marks_gaps = mark == "1", lines_up = true;
    Tokens words;
    for (const Line& line : rows) {
      const char separator = line.text.starts_with('\t') ? '\t' : separator_of(line.text);
      if (separator != kNoSeparator && separator != ' ') {
        for (const Line& row : rows)
          if (row.text.find(separator) == row.text.npos &&
              (row.text.starts_with(' ') || !is_one_character(bare_line(row.text))))
            text_.reject(row, "other rows of this drawing have a separator, and this one has not");
        return separator;
      }
      split(line.text, ' ', words);
      is_spaced &= std::ranges::all_of(words, is_one_character);
      has_inner_space |= words.size() > 1;
      marks_gaps |= std::ranges::count(words, mark) < std::ssize(words);
      lines_up &= indent_of(line.text) == indent_of(rows[0].text) &&
                  trimmed(line.text).find("  ") == line.text.npos;
    }
    if (!is_spaced || !has_inner_space) return kNoSeparator;
    if (!marks_gaps || !lines_up)
      text_.reject(rows[0],
                   "these spaces could be gaps or separators; draw gaps as . and leave no spaces, "
                   "without staggering the rows");
    return ' ';
  }

  void read_matrix(const Matrix& matrix) {
    // The name of a list of pieces is none of theirs.
    const bool is_named = matrix_names_.insert(matrix.name).second;
    Piece piece = is_named ? piece_named(text_, matrix.name, 0) : Piece();
    Tokens cells;
    for (Index r = 0; r < std::ssize(matrix.rows); ++r) {
      cells = matrix.rows[r];
      if (cells == Tokens{"0", "0"})
        text_.reject_at(cells[0].data(),
                        "this could be a cell's coordinates or an empty row; write a piece as rows "
                        "of 0 and 1, and leave out the empty ones");
      if (matrix.holds_lines) split_characters(matrix.rows[r][0], cells);
      add_row(r, cells, std::ranges::count(cells, "#") > 0 ? "#" : "1", piece);
    }
    add(std::move(piece), std::ssize(matrix.rows), matrix.start);
  }

  void add_row(Index row, const Tokens& cells, std::string_view mark, Piece& piece) const {
    Index column = 0;
    for (const std::string_view& cell : cells) {
      const bool ends_layer = cell == "|" && mark != "|" && column > 0 && &cell != &cells.back();
      if (cell == mark)
        piece.cells.push_back({row, column});
      else if (!ends_layer && !is_gap_beside(mark, cell))
        text_.reject_at(cell.data(), fmt::format("{} is not part of a drawing in {} and .",
                                                 in_quotes(cell), mark));
      column = ends_layer ? round_up(column + 1, kLayer) : column + 1;
    }
    context_.check();
    context_.require_memory(100.0 * piece.cells.size() + 200.0 * pieces_.size(), "the pieces");
  }

  // Parts that meet at a corner are one piece, unless empty rows show frames that are stacked.
  void add(Piece piece, Index rows, const char* start) {
    if (piece.cells.empty()) text_.reject_at(start, "a piece with no cell in it");
    const bool fills_its_rows = piece.cells.front().row == 0 && piece.cells.back().row == rows - 1;
    if (piece.name.ends_with('!'))
      piece.name =
          std::string(trimmed(std::string_view(piece.name).substr(0, piece.name.size() - 1)));
    else if (!hangs_together(piece.cells, fills_its_rows))
      text_.reject_at(start,
                      "this drawing falls apart, and could be several pieces; put a blank line "
                      "between pieces, or if it is one, put a name that ends in ! above it");
    if (piece.name.empty()) piece.name = fmt::format("piece{}", pieces_.size() + 1);
    pieces_.push_back(std::move(piece));
  }

  TextReader& text_;
  Context& context_;
  std::vector<Block> blocks_;
  bool any_named_ = false;
  bool has_common_mark_ = false;  // there are several blocks, all in one mark other than '#'
  std::set<std::string> matrix_names_{""};
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Piece> read_pieces(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return PieceReader(text, context).read();
}

}  // namespace gridtally::tile
