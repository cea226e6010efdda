#include "formats/grid/matrix.hpp"

#include "formats/grid/brackets.hpp"
#include "formats/grid/heading.hpp"
#include "formats/grid/json.hpp"
#include "text/typed.hpp"

#include <nlohmann/json.hpp>

namespace gridtally {
namespace {

// A fence, an import, a prompt, a title and a size all fit in so many.
constexpr std::size_t kMostLinesAbove = 5;

bool has_any(std::string_view text, std::string_view marks) {
  return std::ranges::any_of(marks,
                             [&](char mark) { return text.find(mark) != std::string_view::npos; });
}

// Brackets that are closed, with plain rows after them, were part of a title.
bool ends_in_brackets(std::span<const Line> lines) {
  Index depth = 0;
  bool closes = false;
  for (const Line& line : lines) {
    if (is_prompt(line.text) && !opening_of(line.text)) continue;
    depth += std::ranges::count_if(line.text, [](char c) { return has_any("[({", {&c, 1}); });
    depth -= std::ranges::count_if(line.text, [](char c) { return has_any("])}", {&c, 1}); });
    closes = has_any(line.text, "])}");
  }
  return closes || depth > 0;
}

// `[XX]` and `[11]` are rows of a drawing, in a frame.
bool is_no_drawing(const Opening& opening, std::string_view named) {
  if (has_any(named, "[](){}")) return false;
  const std::string_view first = opening.first_cell;
  if (is_string(first) || literal_in(first) || first.starts_with("np.")) return true;
  const bool in_one_bracket = opening.name.empty() && first.data() == opening.value.data() + 1;
  const std::string_view after = opening.value.substr(first.end() - opening.value.begin(), 1);
  return parse_decimal(first) && (!in_one_bracket || has_any(after, " ,;"));
}

// Which of the first lines starts a matrix.
std::optional<std::size_t> find_matrix(TextReader& text, const GridRules& rules) {
  const std::vector<Line> lines = text.peek_first_lines();
  for (std::size_t i = 0; i < lines.size() && i <= kMostLinesAbove; ++i) {
    const std::string_view line = lines[i].text;
    const std::string_view rest(trimmed(line).begin(), lines.back().text.end());
    if (starts_json_object(rest)) return i;
    if (i + 1 < lines.size() && starts_display(line, lines[i + 1].text)) return i;
    const auto opening = opening_of(rest);
    if (opening && (!rules.is_drawing() || is_no_drawing(*opening, rules.named)) &&
        ends_in_brackets(std::span(lines).subspan(i)))
      return i;
    if (!has_word(line) && !size_line(line) && !is_prompt(line) && !trimmed(line).ends_with('='))
      break;
  }
  return {};
}

// Python's escapes are JSON's, as far as a grid needs them.
std::string_view content_of(std::string_view string, Matrix& matrix, const TextReader& text) {
  std::string_view content = string.substr(1, string.size() - 2);
  if (has_any(content, "\\")) {
    const auto value = nlohmann::json::parse(fmt::format("\"{}\"", content), nullptr, false);
    if (!value.is_string())
      text.reject_at(string.data(), "the string has an escape that JSON has not; spell it out");
    content = matrix.strings->emplace_back(value.get<std::string>());
  }
  while (content.ends_with('\n') || content.ends_with('\r')) content.remove_suffix(1);
  if (has_any(content, "\r\n"))
    text.reject_at(string.data(), "the string has several lines; give each row its own");
  return content;
}

// `["..#", "#.."]`, and not `[["31", "30"]]` or `['.' '#'; '#' '.']`.
bool holds_lines(Matrix& matrix, const TextReader& text) {
  if (matrix.lists != 1 || matrix.nested) return false;
  bool any_long = false, any_beside = false;
  for (const Tokens& row : matrix.rows) {
    any_beside |= row.size() > 1;
    if (!std::ranges::all_of(row, is_string)) return false;
    for (const std::string_view cell : row) {
      const std::string_view content = content_of(cell, matrix, text);
      any_long |= !content.empty() && !is_one_character(content);
    }
  }
  return any_long ? !(matrix.has_semicolon && any_beside) : matrix.rows.size() == 1;
}

// `is_ours` if it is under the key that we write, where null is a wall.
std::string_view spelled(std::string_view cell, const GridRules& rules, bool is_ours,
                         const TextReader& text) {
  if (const auto literal = literal_in(cell)) {
    if (literal == Literal::kTrue) return "1";
    if (literal == Literal::kFalse) return "0";
    if (rules.is_drawing()) return "";
    if (literal == Literal::kNotANumber) return "?";
    if (rules.has_empty_cells && !is_ours)
      text.reject_at(
          cell.data(),
          fmt::format("{} could be a wall or a missing reading; write \"#\" or \"?\"", cell));
    return "#";
  }
  // `1.` and `1.0` are how an array of floats shows a 1.
  const std::size_t point = cell.find_last_not_of('0');
  const bool is_whole =
      point != cell.npos && point > 0 && cell[point] == '.' && is_digits(cell.substr(point - 1, 1));
  return is_whole ? cell.substr(0, point) : cell;
}

void spell_out(Matrix& matrix, const GridRules& rules, bool is_ours, const TextReader& text) {
  matrix.holds_lines = holds_lines(matrix, text);
  std::vector<Tokens> lines;
  for (Tokens& row : matrix.rows)
    for (std::string_view& cell : row) {
      cell = is_string(cell) ? content_of(cell, matrix, text) : spelled(cell, rules, is_ours, text);
      if (matrix.holds_lines) lines.push_back({cell});
    }
  if (matrix.holds_lines) matrix.rows = std::move(lines);
}

}  // namespace

bool starts_with_matrix(TextReader& text, const GridRules& rules) {
  return find_matrix(text, rules).has_value();
}

std::vector<Matrix> matrices_in(TextReader& text, const GridRules& rules, Context& context) {
  const std::optional<std::size_t> start = find_matrix(text, rules);
  if (!start) return {};
  const std::string_view all = text.peek_all();
  const std::vector<Line> lines = text.peek_first_lines();
  std::optional<Line> size;
  for (const Line& line : std::span(lines).first(*start)) {
    if (size_line(line.text) && !size)
      size = line;
    else if (size_line(line.text))
      text.reject(line, "a second line of numbers above the matrix; remove one");
    else if (!is_prompt(line.text) && !trimmed(line.text).ends_with('='))
      warn_of_title(text, line, context);
  }
  std::string_view source(trimmed(lines[*start].text).begin(), all.end());
  const bool is_json = starts_json_object(source);
  if (is_json) source = source.substr(0, std::min(source.find("\n```"), source.find('\x1A')));
  std::vector<Matrix> matrices = is_json ? json_matrices(text, source, rules.keys, context)
                                         : parse_matrices(text, source, context);
  for (Matrix& matrix : matrices) {
    matrix.size = size;
    spell_out(matrix, rules, is_json && !rules.keys.empty() && matrix.name == rules.keys[0], text);
  }
  return matrices;
}

}  // namespace gridtally
