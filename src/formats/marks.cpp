#include "formats/marks.hpp"

#include <charconv>

namespace gridtally {

std::vector<Line> first_lines(TextReader& text) {
  std::vector<Line> lines = text.peek_lines();
  std::erase_if(lines, [](const Line& line) { return is_blank_row(line.text); });
  if (!lines.empty() && lines[0].text.size() == 5 && lines[0].text.starts_with("sep="))
    lines.erase(lines.begin());
  if (lines.empty()) text.reject_end("there are no cells");
  return lines;
}

void note_title(const TextReader& text, const Line& title, Context& context) {
  context.note(fmt::format("{}: line {} is skipped as a title: {}", text.name(), title.number,
                           in_quotes(title.text)));
}

MarkReader::MarkReader(TextReader& text, const Rules& rules, Context& context)
    : text_(text), rules_(rules) {
  std::vector<Line> lines = first_lines(text);
  if (is_title(lines)) {
    note_title(text, lines[0], context);
    lines.erase(lines.begin());
  }
  const Line top = lines[0];
  if (rules.header != Rules::Header::kNone) read_header(top, lines);
  if (rules.header == Rules::Header::kRequired && !promised_rows_)
    text.reject(top, "expected the line 'H W'");
  if (promised_rows_) lines.erase(lines.begin());
  if (!lines.empty()) {
    separator_ = separator_of(lines[0].text);
    cut(lines[0].text, separator_, false);
    joined_ = cells_.size() == 1;
    cut(lines[0].text, separator_, joined_);
    if (!promised_rows_) columns_ = std::ssize(cells_);
    // The header's width is checked before any memory is taken for it.
    if (std::ssize(cells_) != columns_)
      text.reject(lines[0], fmt::format("the row has {} cells, and the 'H W' line says {}",
                                        cells_.size(), columns_));
  } else {
    text.reject({"", top.number + 1}, "there are no rows after the 'H W' line");
  }
  skip_through(lines[0].number - 1);
}

void MarkReader::skip_through(Index line_number) {
  while (text_.lines_read() < line_number) text_.next();
}

void MarkReader::cut(std::string_view line, char separator, bool joined) {
  split(separator == '\t' ? line : trimmed(line), separator, cells_);
  drop_empty_tail(cells_);
  if (joined && cells_.size() == 1) split_characters(cells_[0], cells_);
}

// A line that is as long as the next and mostly cells is a row with a fault in it, not a title.
bool MarkReader::is_title(const std::vector<Line>& lines) {
  if (lines.size() < 2 || !has_word(lines[0].text)) return false;
  cut(lines[1].text, separator_of(lines[1].text), true);
  const std::size_t width = cells_.size();
  cut(lines[0].text, separator_of(lines[0].text), true);
  const std::size_t known = std::ranges::count_if(cells_, [&](std::string_view cell) {
    return cell.size() == 1 && rules_.alphabet.find(cell) != std::string_view::npos;
  });
  return cells_.size() != width || 2 * known < width;
}

void MarkReader::read_header(const Line& line, const std::vector<Line>& lines) {
  cut(line.text, separator_of(line.text), false);
  const auto is_count = [](std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (cells_.size() != 2 || !is_count(cells_[0]) || !is_count(cells_[1])) return;
  const Tokens sides = cells_;
  // Where digits are cells, "1 2" above "1 0" is a row of two.
  const auto is_mark = [&](std::string_view cell) {
    return cell.size() == 1 && rules_.alphabet.find(cell) != std::string_view::npos;
  };
  const bool fits_below = sides[0] == std::to_string(lines.size() - 1) && sides[1] == "2";
  if (lines.size() > 1) cut(lines[1].text, separator_of(lines[1].text), false);
  if (is_mark(sides[0]) && is_mark(sides[1]) && cells_.size() == 2) {
    if (!fits_below) return;
    text_.reject(line, "this could be the 'H W' line or a row; write the rows without separators");
  }
  const auto side = [&](std::string_view digits) {
    Index value = 0;
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc() || value == 0)
      text_.reject(line, digits.data(),
                   fmt::format("{} is no side of a board{}", in_quotes(digits), rules_.hint));
    return value;
  };
  promised_rows_ = side(sides[0]);
  columns_ = side(sides[1]);
}

Index MarkReader::plain_rows_allowed() const {
  if (!joined_ || blank_line_ != 0) return 0;
  return promised_rows_.value_or(INT64_MAX) - rows_;
}

bool MarkReader::next(std::string& row) {
  auto line = text_.next();
  for (; line && is_blank_row(line->text); line = text_.next())
    if (blank_line_ == 0) blank_line_ = line->number;
  if (!line) {
    if (promised_rows_ && rows_ < *promised_rows_)
      text_.reject_end(fmt::format("the 'H W' line says {} rows, and the input ends after {}",
                                   *promised_rows_, rows_));
    return false;
  }
  if (rows_ == promised_rows_)
    text_.reject(*line, fmt::format("the 'H W' line says {} rows, and this is one more", rows_));
  if (blank_line_ != 0) text_.reject({"", blank_line_}, "a blank line inside the grid");
  cut(line->text, separator_, joined_);
  row.clear();
  for (const std::string_view cell : cells_) {
    if (cell.size() != 1 || rules_.alphabet.find(cell) == std::string_view::npos)
      text_.reject(*line, cell.data(),
                   fmt::format("{} is not one of the cells {}{}", in_quotes(cell),
                               in_quotes(rules_.alphabet), rules_.hint));
    row += cell;
  }
  if (std::ssize(row) != columns_)
    text_.reject(*line, std::ssize(row) > columns_ ? cells_[columns_].data() : line->text.end(),
                 fmt::format("the row has {} cells, and the first has {}", row.size(), columns_));
  ++rows_;
  return true;
}

Grid<char> read_marks(TextReader& text, const MarkReader::Rules& rules, Context& context) {
  MarkReader reader(text, rules, context);
  std::string all;
  for (std::string row; reader.next(row); all += row)
    context.require_memory(3.0 * all.size(), "the board");
  Grid<char> marks(std::ssize(all) / reader.columns(), reader.columns());
  std::ranges::copy(all, marks.values().begin());
  return marks;
}

}  // namespace gridtally
