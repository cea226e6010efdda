#include "formats/grid/heading.hpp"

#include "text/typed.hpp"

#include <array>
#include <charconv>

namespace gridtally {
namespace {

std::optional<Index> count_in(std::string_view digits) {
  if (!is_digits(digits)) return {};
  Index value = INT64_MAX;
  std::from_chars(digits.begin(), digits.end(), value);
  return value;
}

Tokens filled_cells(std::string_view line) {
  Tokens cells;
  split(trimmed(line), separator_of(line), cells);
  drop_empty_tail(cells);
  return cells;
}

// `12kg`, `NaN` or `#REF!`: what stands in a row of numbers, and not in a row of names.
bool is_meant_as_number(std::string_view cell) {
  constexpr std::array kNoValue{"na",  "n/a",  "#n/a",    "nan",     "null",  "none",  "nil",
                                "inf", "-inf", "missing", "#div/0!", "#ref!", "#num!", "#value!"};
  constexpr std::array kOrdinals{"st", "nd", "rd", "th"};
  const std::string lower = in_lower_case(cell);
  if (std::ranges::find(kNoValue, lower) != kNoValue.end()) return true;
  if (cell.find(' ') != std::string_view::npos) return false;
  const std::size_t digits = std::min(lower.find_first_not_of("+-"), lower.size());
  const std::size_t unit = std::min(lower.find_first_not_of("0123456789", digits), lower.size());
  return unit > digits && std::ranges::find(kOrdinals, lower.substr(unit)) == kOrdinals.end();
}

}  // namespace

GridRules rules_of_marks(std::string_view marks, std::string_view hint) {
  return {.is_cell =
              [marks](std::string_view cell) {
                return cell.size() == 1 && marks.find(cell[0]) != std::string_view::npos;
              },
          .is_no_cell = fmt::format("is not one of the cells {}{}", in_quotes(marks), hint),
          .marks = marks};
}

bool declares_separator(const Line& line) {
  return line.text.size() == 5 && line.text.starts_with("sep=");
}

std::vector<Line> first_lines(TextReader& text) {
  std::vector<Line> lines = text.peek_first_lines();
  if (!lines.empty() && declares_separator(lines[0])) lines.erase(lines.begin());
  if (lines.empty()) text.reject_end("there are no cells");
  return lines;
}

std::string_view bare_line(std::string_view line) {
  if (line.find_first_of(",;\"") == std::string_view::npos) return trimmed(line);
  const Tokens cells = filled_cells(line);
  return cells.size() == 1 ? cells[0] : trimmed(line);
}

std::optional<SizeLine> size_line(std::string_view line) {
  line = bare_line(line);
  if (!is_digits(line.substr(0, 1)) && !line.starts_with('"')) return {};
  if (const auto side = count_in(line)) return SizeLine{*side, *side, SizeLine::kLoneNumber};
  const auto sides = split_sides(line);
  const Tokens cells =
      sides ? Tokens{trimmed(sides->first), trimmed(sides->second)} : filled_cells(line);
  if (cells.size() != 2) return {};
  const auto rows = count_in(cells[0]), columns = count_in(cells[1]);
  if (!rows || !columns) return {};
  return SizeLine{*rows, *columns, sides ? SizeLine::kProduct : SizeLine::kPair};
}

bool reads_like_title(std::string_view line, const GridRules& rules) {
  if (has_word(line)) return true;
  const auto is_name = [](std::string_view cell) {
    return std::ranges::any_of(cell, [](char c) { return std::isalpha(static_cast<u8>(c)) != 0; });
  };
  const Tokens cells = filled_cells(line);
  return rules.is_numbers && cells.size() > 1 && std::ranges::all_of(cells, is_name);
}

bool is_too_like_a_row(const Tokens& cells, Index columns, const GridRules& rules) {
  const auto is_cell = [&](std::string_view cell) {
    if (rules.is_drawing()) return !trimmed(cell).empty() && rules.is_named(cell);
    return !cell.empty() && (rules.is_cell(cell) || (rules.is_numbers && is_meant_as_number(cell)));
  };
  const Index known = std::ranges::count_if(cells, is_cell);
  Index filled = std::ssize(cells);
  while (filled > 0 && cells[filled - 1].empty()) --filled;
  const bool is_as_wide = filled <= columns && columns <= std::ssize(cells);
  // In a drawing, letters are cells too.
  if (rules.is_drawing() ? filled == columns || (is_as_wide && known > 0) : is_as_wide && known > 0)
    return true;
  // A whole row, and then a remark. A run of '#' opens a comment or a Markdown heading.
  const auto row = std::span(cells).first(std::min(columns, filled));
  if (columns > 1 && columns < filled && std::ranges::all_of(row, is_cell) &&
      std::ranges::count(row, "#") < columns)
    return true;
  return 2 * known > filled;
}

void warn_of_title(const TextReader& text, const Line& title, Context& context) {
  context.warn(fmt::format("{}: line {} is skipped as a title: {}", text.name(), title.number,
                           in_quotes(title.text)));
}

}  // namespace gridtally
