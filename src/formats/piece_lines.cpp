#include "formats/piece_lines.hpp"

#include "family/tile/pieces/piece_list.hpp"
#include "text/typed.hpp"

namespace gridtally::tile::piece_lines {

char piece_separator(std::string_view line) {
  const char separator = line.starts_with('\t') ? '\t' : separator_of(line);
  return separator == ' ' ? kNoSeparator : separator;
}

Tokens fields_of(const Line& line) {
  Tokens fields;
  split(trimmed(line.text), piece_separator(trimmed(line.text)), fields);
  drop_empty_tail(fields);
  return fields;
}

bool is_alphanumeric(char mark) { return std::isalnum(static_cast<u8>(mark)) != 0; }

bool is_numbered_header(const Line& line) {
  const Tokens fields = fields_of(line);
  if (fields.size() != 1 || fields[0].empty()) return false;
  std::string_view text = fields[0];
  const bool is_closed = text.find_last_of(":.)") == text.size() - 1;
  if (is_closed) text.remove_suffix(1);
  const std::size_t space = text.rfind(' ');
  if (space == std::string_view::npos) return is_closed && is_digits(text);
  const std::string_view word = text.substr(0, space);
  return is_digits(text.substr(space + 1)) && has_word(word) &&
         std::ranges::all_of(word, is_alphanumeric);
}

Tokens cells_in(const Line& line, char separator) {
  Tokens cells;
  if (separator == kNoSeparator)
    split_characters({line.text.data(), trimmed(line.text).end()}, cells);
  else
    split(line.text, separator, cells);
  drop_empty_tail(cells);
  return cells;
}

bool contains(std::string_view text, char mark) {
  return text.find(mark) != std::string_view::npos;
}

bool is_gap(std::string_view cell, std::string_view mark) {
  return cell == "." || trimmed(cell).empty() || (cell == "0" && mark == "1");
}

bool is_drawn_in(const Line& line, std::string_view mark) {
  return std::ranges::all_of(cells_in(line, piece_separator(line.text)),
                             [&](auto cell) { return cell == mark || is_gap(cell, mark); });
}

bool is_drawing_row(const Line& line, std::string_view mark) {
  const Tokens fields = fields_of(line);
  if (fields.empty() || fields[0].empty() || fields[0][0] == '.') return true;
  return mark == kUsualPieceMark ? fields[0][0] == '#' : is_drawn_in(line, mark);
}

std::string_view mark_of_rows(std::span<const Line> lines) {
  std::string_view zero;
  for (Index i = std::ssize(lines) - 1; i >= 0; --i) {
    const Line& line = lines[i];
    const Tokens cells = cells_in(line, piece_separator(line.text));
    if (std::ranges::count(cells, "1") > 0 && is_drawn_in(line, "1")) return "1";
    const auto mark = std::ranges::find_if(cells, is_piece_mark);
    if (mark == cells.end() || !is_drawn_in(line, *mark)) continue;
    Tokens characters;
    split_characters(*mark, characters);
    // A row of zeros is the mark's only if there are no ones above it.
    if (*mark == "0")
      zero = *mark;
    else if (characters.size() == 1)
      return zero.empty() ? *mark : zero;
  }
  return zero.empty() ? kUsualPieceMark : zero;
}

bool could_be_drawn(const Line& line, std::span<const Line> rows, std::string_view mark) {
  const std::string_view text = trimmed(line.text);
  if (contains(text, ':') || is_numbered_header(line)) return false;
  const auto width = [](const Line& row) {
    return cells_in(row, piece_separator(row.text)).size();
  };
  std::size_t widest = 0;
  for (const Line& row : rows) widest = std::max(widest, width(row));
  const bool as_wide = width(line) == widest;
  const std::size_t first_mark = text.find(mark);
  if (first_mark == std::string_view::npos) {
    const bool only_symbols = !has_word(text) && std::ranges::none_of(text, is_alphanumeric);
    return as_wide && widest > 1 && (contains(text, '.') || only_symbols);
  }
  // Rows may be ragged, so any other line with the mark is one, but for "P#1" and "ell # small".
  const bool numbered = std::isalpha(static_cast<u8>(text[0])) != 0 &&
                        is_digits(text.substr(first_mark + mark.size()));
  const bool phrase = has_word(text) && contains(text, ' ');
  return as_wide || !(numbered || phrase);
}

bool has_count_in_name(std::string_view name) {
  constexpr std::array kNumbered{"piece", "shape", "tile",   "part", "block",
                                 "no",    "no.",   "number", "#"};
  Tokens words;
  const std::string lower = in_lower_case(name);
  split(lower, ' ', words);
  for (std::size_t at = 0; at < words.size() && words.size() > 1; ++at) {
    std::string digits(words[at]);
    std::erase_if(digits, [](char c) { return contains("x*()[]\xC3\x97", c); });
    const bool is_size =
        words[at].find('x', 1) < words[at].size() - 1 && is_digits(words[at].substr(0, 1));
    const bool is_numbered =
        at > 0 && digits == words[at] && std::ranges::count(kNumbered, words[at - 1]) > 0;
    if (is_digits(digits) && !is_size && !is_numbered) return true;
  }
  return false;
}

}  // namespace gridtally::tile::piece_lines
