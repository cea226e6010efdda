#include "formats/board_text.hpp"

#include "formats/pack.hpp"

namespace gridtally {
namespace {

class PlainRows {
 public:
  PlainRows(TextReader& text, MarkReader::Rules::Header header, Context& context)
      : text_(text),
        marks_(text, {".#", "; to name the open cells of another drawing, use --cells", header},
               context),
        context_(context) {}

  bool operator()(BitRows& band) {
    const Index height = band_height(marks_.columns());
    band.reset(height, marks_.columns());
    band.rows = 0;
    for (take_bare_rows(band, height); band.rows < height && marks_.next(row_);
         take_bare_rows(band, height))
      pack_plain_row(row_, band.row(band.rows++), context_.vector_bits());
    return band.rows > 0;
  }

 private:
  // Takes rows that are nothing but cells and a line end straight from the buffer.
  void take_bare_rows(BitRows& band, Index height) {
    const std::size_t width = band.columns;
    const Index wanted = std::min(height - band.rows, marks_.plain_rows_allowed());
    if (wanted == 0) return;
    const std::string_view text = text_.peek(wanted * (width + 2));
    std::size_t at = 0;
    Index taken = 0;
    for (; taken < wanted && at + width + 2 <= text.size(); ++taken) {
      const std::size_t end = at + width + (text[at + width] == '\r' ? 1 : 0);
      u64* const bits = band.row(band.rows + taken);
      if (text[end] != '\n' ||
          !pack_plain_row(text.substr(at, width), bits, context_.vector_bits())) {
        std::fill_n(bits, band.words(), 0);
        break;
      }
      at = end + 1;
    }
    text_.skip(at, taken);
    marks_.count_rows(taken);
    band.rows += taken;
  }

  TextReader& text_;
  MarkReader marks_;
  Context& context_;
  std::string row_;
};

class DrawnRows {
 public:
  DrawnRows(TextReader& text, std::string_view open, Context& context)
      : text_(text), context_(context) {
    split_characters(open, cells_);
    open_.assign(cells_.begin(), cells_.end());
    const std::vector<Line> lines = text.peek_lines();
    for (const char separator : {',', ';', '\t'})
      if (!is_open({&separator, 1}) && std::ranges::any_of(lines, [&](const Line& line) {
            return trimmed(line.text).find(separator) != std::string_view::npos;
          }))
        separator_ = separator;
    const auto spaced = [&](const Line& line) { return cut(line.text), is_spaced(); };
    const auto wide = [&](const Line& line) { return cut(line.text), cells_.size() > 1; };
    spaced_ = separator_ == kNoSeparator && !is_open(" ") && std::ranges::all_of(lines, spaced) &&
              std::ranges::any_of(lines, wide);
  }

  bool operator()(BitRows& band) {
    std::vector<std::vector<bool>> rows;
    while (std::ssize(rows) < band_height(columns_)) {
      const auto line = text_.next();
      if (!line) break;
      // Blank lines are rows of wall only between other rows.
      if (is_open(" ") ? line->text.empty() : trimmed(line->text).empty()) {
        blank_lines_ += columns_ > 0 ? 1 : 0;
        continue;
      }
      context_.require_memory(static_cast<double>(blank_lines_) * (48 + columns_ / 8.0),
                              "the board");
      rows.resize(rows.size() + std::exchange(blank_lines_, 0));
      rows.push_back(read_row(*line));
      columns_ = std::max(columns_, std::ssize(rows.back()));
    }
    context_.require_memory(static_cast<double>(rows.size()) * columns_ / 8, "the board");
    band.reset(std::ssize(rows), columns_);
    for (Index r = 0; r < band.rows; ++r)
      for (Index c = 0; c < std::ssize(rows[r]); ++c) band.set(r, c, rows[r][c]);
    return band.rows > 0;
  }

 private:
  bool is_open(std::string_view cell) const {
    return std::ranges::find(open_, cell) != open_.end();
  }

  void cut(std::string_view line) {
    if (separator_ != kNoSeparator) return split(line, separator_, cells_), drop_empty_tail(cells_);
    if (!is_open(" "))
      line = {line.data(), static_cast<std::size_t>(trimmed(line).end() - line.data())};
    split_characters(line, cells_);
  }

  bool is_spaced() const {
    for (std::size_t i = 1; i < cells_.size(); i += 2)
      if (cells_[i] != " ") return false;
    return true;
  }

  std::vector<bool> read_row(const Line& line) {
    cut(line.text);
    if (spaced_ && !is_spaced())
      text_.reject(line, "the rows above have a space after each cell, and this one has not");
    std::vector<bool> row;
    Tokens characters;
    for (std::size_t i = 0; i < cells_.size(); i += spaced_ ? 2 : 1) {
      const std::string_view cell = cells_[i];
      split_characters(cell, characters);
      if (characters.size() > 1)
        text_.reject(line, cell.data(), in_quotes(cell) + " is more than one character");
      if (separator_ == kNoSeparator && (cell == "," || cell == ";" || cell == "\t") &&
          !is_open(cell))
        text_.reject(line, cell.data(), "a separator, where the rows above have none");
      row.push_back(is_open(cell));
    }
    row.resize(std::max<std::size_t>(row.size(), 1));
    return row;
  }

  TextReader& text_;
  Context& context_;
  std::vector<std::string> open_;
  char separator_ = kNoSeparator;
  bool spaced_ = false;
  Index columns_ = 0;
  Index blank_lines_ = 0;
  Tokens cells_;
};

}  // namespace

RowSource plain_rows(TextReader& text, MarkReader::Rules::Header header, Context& context) {
  return PlainRows(text, header, context);
}

RowSource drawn_rows(TextReader& text, std::string_view open, Context& context) {
  return DrawnRows(text, open, context);
}

}  // namespace gridtally
