// Drawings of pieces, each under an optional `name` or `name:supply`. A blank line or a numbered
// header parts them. If any is drawn in '#', all are; otherwise each has a mark of its own.
#include "family/tile/pieces/piece_list.hpp"

#include "formats/grid/heading.hpp"
#include "formats/grid/matrix.hpp"
#include "formats/piece_lines.hpp"

#include <set>

namespace gridtally::tile {
namespace {

using namespace piece_lines;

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
    for (const Block& block : blocks_) {
      if (block.mark != kUsualPieceMark) refuse_mark_as_name(block);
      read_block(block.lines, block.mark, &block == blocks_.data());
    }
    if (pieces_.empty()) text_.reject_at(nullptr, "there are no drawings; draw a piece in # and .");
    return std::move(pieces_);
  }

 private:
  // A drawing, with what stands above it.
  struct Block {
    std::vector<Line> lines;
    std::string_view mark = kUsualPieceMark;

    bool has_heading() const { return !is_drawing_row(lines[0], mark); }
  };

  void gather_blocks() {
    const Index first = first_lines(text_)[0].number;
    bool has_usual_mark = false;
    Index previous = -1;
    for (const Line& line : text_.peek_all_lines()) {
      if (line.number < first || is_blank_row(line.text)) continue;
      context_.require_memory(2.0 * (sizeof(Line) + sizeof(Block)) * line.number, "the pieces");
      if (starts_block(line, line.number != previous + 1)) blocks_.emplace_back();
      blocks_.back().lines.push_back(line);
      previous = line.number;
      has_usual_mark |= contains(line.text, '#') && is_drawing_row(line, kUsualPieceMark);
    }
    if (has_usual_mark) return;
    for (Block& block : blocks_) block.mark = mark_of_rows(block.lines);
    any_named_ = std::ranges::any_of(blocks_, [](const Block& block) {
      return block.mark != kUsualPieceMark && block.has_heading();
    });
  }

  bool starts_block(const Line& line, bool after_blank) const {
    if (blocks_.empty()) return true;
    const std::vector<Line>& above = blocks_.back().lines;
    // A numbered header reaches over a blank line. At the very top, it is a title.
    if (after_blank)
      return above.size() > 1 || blocks_.size() == 1 || !is_numbered_header(above[0]) ||
             is_drawn_in(above[0], mark_of_rows(std::span(&line, 1)));
    // Under a row of ones, `1.` is another row.
    const std::string_view mark = mark_of_rows(std::span(&above.back(), 1));
    return is_numbered_header(line) && is_drawn_in(above.back(), mark) && !is_drawn_in(line, mark);
  }

  // `AAA` above a drawing in B is a piece in its own letter, unless all are drawn in one mark.
  void refuse_piece_as_name(const Block& block) const {
    const auto is_in_other_mark = [&](const Block& other) { return other.mark != block.mark; };
    if (blocks_.size() > 1 && std::ranges::none_of(blocks_, is_in_other_mark)) return;
    for (const Line& line :
         std::span(block.lines).first(std::min<std::size_t>(2, block.lines.size()))) {
      const std::string_view mark = mark_of_rows({&line, 1});
      if (mark != block.mark && is_drawn_in(line, mark) && !is_numbered_header(line))
        reject_name_or_row(line);
    }
  }

  // A piece drawn in T may well be called T, and one drawn in 1 be headed `1.`.
  void refuse_mark_as_name(const Block& block) const {
    const Line& top = block.lines[0];
    const std::string_view text = trimmed(top.text);
    if (block.has_heading()) return refuse_piece_as_name(block);
    if (!is_alphanumeric(block.mark[0])) return;
    if (is_numbered_header(top)) reject_name_or_row(top);
    if (top.text.starts_with(' ') || text != block.mark) return;
    const auto below = std::span(block.lines).subspan(1);
    const auto is_padded = [](const Line& row) { return trimmed(row.text).ends_with('.'); };
    const bool lacks_padding = !is_padded(top) && std::ranges::any_of(below, is_padded);
    const bool heads_next =
        below.empty() && &block != &blocks_.back() && (&block)[1].mark != block.mark;
    // `O` above a square, and `I` above a bar, are also those pieces under their names.
    const auto is_pair = [](const Line& row) { return trimmed(row.text) == "OO"; };
    const bool names_rest =
        (text == "O" && below.size() == 2 && std::ranges::all_of(below, is_pair)) ||
        (text == "I" && below.size() == 1 && below[0].text.starts_with("II"));
    if (heads_next || lacks_padding || names_rest || (any_named_ && !below.empty()))
      reject_name_or_row(top);
  }

  void read_block(std::span<const Line> lines, std::string_view mark, bool is_first) {
    const char* const start = lines[0].text.data();
    const auto is_row = [&](std::size_t i) { return is_drawing_row(lines[i], mark); };
    if (is_first && !is_row(0) && (lines.size() == 1 || !is_row(1))) {
      skip_title(lines[0], lines.subspan(std::min<std::size_t>(2, lines.size())), mark);
      lines = lines.subspan(1);
      if (lines.empty()) return;
    }
    Piece piece;
    if (!is_row(0)) {
      if (could_be_drawn(lines[0], lines.subspan(1), mark)) reject_name_or_row(lines[0]);
      const auto has_mark = [&](const Line& row) {
        return row.text.find(mark) != std::string_view::npos;
      };
      if (std::ranges::none_of(lines.subspan(1), has_mark))
        text_.reject(lines[0], fmt::format("{} has no drawing in {} straight under it; draw one, "
                                           "or remove the line",
                                           in_quotes(trimmed(lines[0].text)), mark));
      read_name(lines[0], piece);
      lines = lines.subspan(1);
    }
    read_drawing(lines, mark, piece);
    add(std::move(piece), std::ssize(lines), start);
  }

  void read_matrix(const Matrix& matrix) {
    Piece piece{matrix.name};
    Tokens cells;
    for (Index r = 0; r < std::ssize(matrix.rows); ++r) {
      cells = matrix.rows[r];
      if (matrix.holds_lines) split_characters(matrix.rows[r][0], cells);
      for (Index c = 0; c < std::ssize(cells); ++c) {
        const bool is_cell = cells[c] == "1" || cells[c] == kUsualPieceMark;
        if (is_cell) piece.cells.push_back({r, c});
        if (!is_cell && cells[c] != "0" && cells[c] != ".")
          text_.reject_at(cells[c].data(),
                          in_quotes(cells[c]) + " is not 1 for a cell or 0 for a gap");
      }
    }
    // The name of a list of pieces is none of theirs.
    const auto has_name = [&](const Piece& other) { return other.name == piece.name; };
    if (std::ranges::any_of(pieces_, has_name)) piece.name.clear();
    add(std::move(piece), std::ssize(matrix.rows), matrix.start);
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

  [[noreturn]] void reject_name_or_row(const Line& line) const {
    text_.reject(line, in_quotes(trimmed(line.text)) +
                           " could be a name or a row of the drawing; end a name with a colon, "
                           "or draw in # and . alone");
  }

  void skip_title(const Line& line, std::span<const Line> rows, std::string_view mark) const {
    if (could_be_drawn(line, rows, mark)) reject_name_or_row(line);
    for (const std::string_view field : fields_of(line)) {
      const std::size_t colon = field.rfind(':');
      if (colon == std::string_view::npos) continue;
      // The colon of "at 10:30" is no supply's.
      const bool is_time = colon > 0 && is_digits(field.substr(colon - 1, 1)) &&
                           contains(field.substr(0, colon), ' ');
      if (!is_time && is_digits(trimmed(field.substr(colon + 1)).substr(0, 1)))
        text_.reject(line, &field[colon],
                     "this could be a title, or a name with a supply; put the drawing straight "
                     "under it, or remove the colon");
    }
    warn_of_title(text_, line, context_);
  }

  // The name is the first field, and the supply may follow any.
  void read_name(const Line& line, Piece& piece) const {
    const Tokens fields = fields_of(line);
    piece.name = trimmed(fields[0].substr(0, fields[0].rfind(':')));
    if (!contains(line.text, ':') && has_count_in_name(piece.name))
      text_.reject(
          line,
          in_quotes(piece.name) +
              " could be a name with a supply; write name:supply, or end the name with a colon");
    bool supplied = false;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::string_view field = fields[i];
      const std::size_t colon = field.rfind(':');
      if (colon == std::string_view::npos) {
        if (i > 0 && is_digits(field.substr(0, 1)))
          text_.reject(line, field.data(),
                       in_quotes(field) + " could be a supply or a remark; write name:supply");
        continue;
      }
      if (trimmed(field.substr(colon + 1)).empty()) continue;
      if (supplied) text_.reject(line, &field[colon], "a second supply");
      supplied = true;
      try {
        parse_supply(trimmed(field.substr(colon + 1)), piece);
      } catch (const BadInput& fault) {
        text_.reject(line, &field[colon], fault.what());
      }
    }
  }

  // Its cells stand side by side, or between commas, semicolons or tabs: the same in every row.
  void read_drawing(std::span<const Line> rows, std::string_view mark, Piece& piece) {
    char separator = kNoSeparator;
    for (const Line& line : rows)
      if (separator == kNoSeparator) separator = piece_separator(line.text);
    if (separator == kNoSeparator && is_spaced(rows, mark)) separator = ' ';
    for (Index r = 0; r < std::ssize(rows); ++r) {
      const Line& line = rows[r];
      const bool lacks_separator =
          separator != kNoSeparator && separator != ' ' && !contains(line.text, separator);
      const Tokens cells = cells_in(line, separator);
      if (lacks_separator && (line.text.starts_with(' ') || cells[0].size() > mark.size()))
        text_.reject(line, "other rows of this drawing have a separator, and this one has not");
      Index shift = 0;  // from a place in the row to a column of the piece
      for (Index c = 0; c < std::ssize(cells); ++c) {
        if (cells[c] == mark)
          piece.cells.push_back({r, c + shift});
        else if (cells[c] == "|" && c > 0 && c + 1 < std::ssize(cells))
          shift = round_up(c + shift + 1, kLayer) - (c + 1);
        else if (!is_gap(cells[c], mark))
          text_.reject(
              line, cells[c].data(),
              fmt::format("{} is not part of a drawing in {} and .", in_quotes(cells[c]), mark));
      }
      context_.require_memory(50.0 * piece.cells.size() + 200.0 * pieces_.size(), "the pieces");
    }
  }

  // Spaces stand between cells if no two marks are side by side. That is certain only where gaps
  // have a mark too, or the cells are ones, and the rows line up.
  bool is_spaced(std::span<const Line> rows, std::string_view mark) const {
    bool has_inner_space = false, marks_gaps = mark == "1";
    for (const Line& line : rows) {
      Tokens words;
      split(line.text, ' ', words);
      if (!std::ranges::all_of(words, is_one_character)) return false;
      has_inner_space |= words.size() > 1;
      marks_gaps |= std::ranges::count(words, mark) < std::ssize(words);
    }
    const auto lines_up = [&](const Line& line) {
      return indent_of(line.text) == indent_of(rows[0].text) &&
             trimmed(line.text).find("  ") == line.text.npos;
    };
    if (has_inner_space && !(marks_gaps && std::ranges::all_of(rows, lines_up)))
      text_.reject(rows[0],
                   "these spaces could be gaps or separators; draw gaps as . and leave no spaces, "
                   "without staggering the rows");
    return has_inner_space;
  }

  TextReader& text_;
  Context& context_;
  std::vector<Block> blocks_;
  bool any_named_ = false;
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Piece> read_pieces(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return PieceReader(text, context).read();
}

}  // namespace gridtally::tile
