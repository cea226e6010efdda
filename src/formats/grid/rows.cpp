// Cutting one line into cells, under a reading.
#include "formats/grid/brackets.hpp"
#include "formats/grid/reading.hpp"
#include "text/typed.hpp"

namespace gridtally {
namespace {

// Up to the first separator. Without one, it is the first word, or else the first character.
std::string_view without_label(std::string_view line, char separator) {
  if (separator != kNoSeparator && separator != ' ') {
    Tokens cells;
    split(line, separator, cells);
    const std::size_t end = line.find(separator, cells[0].end() - line.begin());
    return line.substr(std::min(end, line.size() - 1) + 1);
  }
  line = trimmed(line);
  const std::size_t end = line.find_first_of(" \t");
  return trimmed(line.substr(std::min(end == std::string_view::npos ? 1 : end, line.size())));
}

// A table of floats or booleans spells 1 as `1.0`, `1.000e+00` or `True`, and 255 as `255.0`.
std::string_view plainly_spelled(std::string_view cell, const GridRules& rules) {
  if (cell.size() <= 1 || is_digits(cell) || cell == rules.named) return cell;
  if (literal_in(cell) == Literal::kTrue) return "1";
  if (literal_in(cell) == Literal::kFalse) return "0";
  const std::optional<mpq_class> value = parse_decimal(cell);
  if (!value) return cell;
  const std::string plain = value->get_str();
  if (plain.size() == 1) return cell.substr(cell.find(plain), 1);
  return plain == rules.named ? std::string_view(rules.named) : cell;
}

// Layers are often set apart, as in `.. | ..`.
void drop_spaces_at_bars(Tokens& cells) {
  Tokens kept;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const bool is_at_bar =
        (at > 0 && cells[at - 1] == "|") || (at + 1 < cells.size() && cells[at + 1] == "|");
    if (cells[at] != " " || !is_at_bar) kept.push_back(cells[at]);
  }
  cells = std::move(kept);
}

}  // namespace

bool is_blank(std::string_view line, const GridRules& rules) {
  return (!rules.size || rules.is_numbers) && is_blank_row(line) &&
         (is_fence(line) ? !rules.is_named("`") : line.find_first_of(rules.named) == line.npos);
}

std::string width_fault(Index cells, Index columns) {
  return fmt::format("the row has {} cell{}, and the first has {}", cells, cells == 1 ? "" : "s",
                     columns);
}

std::string board_size_fault(Index rows, Index columns, SizeLine board) {
  return fmt::format(
      "the drawing is {}x{}, and the board is {}x{}; draw all of it, with . where nothing is said, "
      "and leave blank lines only between drawings",
      rows, columns, board.rows, board.columns);
}

std::string size_fault(std::string_view size_text, Index rows, Index columns) {
  return fmt::format(
      "{} is neither a row nor the 'H W' line of the rest, which has {} rows and {} columns; mend "
      "it{}",
      in_quotes(trimmed(size_text)), rows, columns, kOrSkip);
}

void cut(std::string_view line, const Reading& reading, const GridRules& rules, Tokens& cells) {
  if (rules.has_labels && !line.empty()) line = without_label(line, reading.separator);
  if (reading.separator != kNoSeparator) {
    split(line, reading.separator, cells);
    if (rules.is_drawing())
      for (std::string_view& cell : cells) cell = plainly_spelled(cell, rules);
    else if (!rules.has_empty_cells)
      while (std::ssize(cells) > rules.size.value_or(SizeLine()).columns && cells.back().empty())
        cells.pop_back();
    return;
  }
  if (!rules.is_drawing())
    line = bare_line(line);
  else if (!rules.has_labels)
    line.remove_prefix(line.starts_with(reading.indent) ? reading.indent.size() : 0);
  split_characters(line, cells);
  const bool has_blanks = !rules.is_named(" ");
  if (has_blanks && rules.is_mark("|") && !reading.is_spaced_out && line.find(" | ") != line.npos)
    drop_spaces_at_bars(cells);
  if (!rules.is_drawing()) return;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < cells.size(); at += reading.is_spaced_out ? 2 : 1) {
    const bool is_space = cells[at] == " " || cells[at] == "\t" || cells[at] == kNoBreakSpace;
    cells[kept++] = is_space && !rules.is_named(cells[at]) ? cells[at].substr(0, 0) : cells[at];
  }
  cells.resize(kept);
}

std::optional<ReadFault> cut_checked(const Line& line, const Reading& reading,
                                     const GridRules& rules, Tokens& cells) {
  const auto fault = [&](const char* where, std::string cause) {
    return ReadFault{where, std::move(cause), line.number};
  };
  if (is_blank(line.text, rules)) return fault(line.text.data(), kBlankLineInside);
  cut(line.text, reading, rules, cells);
  for (const std::string_view cell : cells)
    if (cell.ends_with(',') || !rules.is_cell(cell))  // `1, 0` has no decimal comma
      return fault(cell.data(), fmt::format("{} {}", in_quotes(cell), rules.is_no_cell));
  // Where digits are no marks, those side by side are one number.
  if (rules.is_numbers && reading.separator == kNoSeparator && !rules.is_mark("0"))
    if (const std::size_t at = line.text.find_first_of("0123456789"); at != line.text.npos)
      return fault(&line.text[at], "a row with numbers needs spaces between its cells");
  const bool is_indented_otherwise =
      !rules.is_numbers && !rules.has_labels && indent_of(line.text) != reading.indent &&
      (reading.separator == kNoSeparator ||
       (reading.separator == ' ' &&
        std::ranges::max(cells, {}, &std::string_view::size).size() == 1));
  if (is_indented_otherwise)
    return fault(
        line.text.data(),
        "this row is indented unlike the first; indent them alike, or draw spaces as cells; "
        "if spaces are wall, name the characters of open cells");
  if (const Index width = std::ssize(cells); width != reading.columns)
    return fault(width > reading.columns ? cells[reading.columns].data() : line.text.end(),
                 width_fault(width, reading.columns));
  return {};
}

}  // namespace gridtally
