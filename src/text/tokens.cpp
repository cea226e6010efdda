#include "text/tokens.hpp"

#include <algorithm>
#include <bit>

namespace gridtally {
namespace {

constexpr std::string_view kAsEmoji = "\xEF\xB8\x8F";  // unseen, after the character that it styles

std::size_t space_at_start(std::string_view text) {
  return text.starts_with(' ') || text.starts_with('\t') ? 1
         : text.starts_with(kNoBreakSpace)               ? 2
                                                         : 0;
}

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  if (quoted) cell = trimmed(cell.substr(1, cell.size() - 2));
  if (cell.size() > kAsEmoji.size() && cell.ends_with(kAsEmoji))
    cell.remove_suffix(kAsEmoji.size());
  return cell;
}

std::size_t find_unquoted(std::string_view line, char separator) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    quoted ^= line[i] == '"';
    if (!quoted && (separator == ' ' ? space_at_start(line.substr(i)) != 0 : line[i] == separator))
      return i;
  }
  return line.size();
}

// 1 for a byte that starts no valid character.
std::size_t character_size(std::string_view text) {
  const std::size_t size = std::countl_one(static_cast<u8>(text[0]));
  if (size < 2 || size > 4 || size > text.size()) return 1;
  for (std::size_t i = 1; i < size; ++i)
    if ((text[i] & 0xC0) != 0x80) return 1;
  return size;
}

bool is_letter(std::string_view character) {
  const auto first = static_cast<u8>(character[0]);
  // Past ASCII, all but the blocks of punctuation, symbols and emoji.
  if (first >= 0x80) return first > 0xC2 && first != 0xE2 && first < 0xEF;
  return (first | 0x20) >= 'a' && (first | 0x20) <= 'z';
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t size = space_at_start(text)) text.remove_prefix(size);
  while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(kNoBreakSpace))
    text.remove_suffix(text.ends_with(kNoBreakSpace) ? 2 : 1);
  return text;
}

std::string_view indent_of(std::string_view line) { return {line.begin(), trimmed(line).begin()}; }

char separator_of(std::string_view line) {
  line = trimmed(line);
  for (const char separator : {'\t', ';', ',', ' '})
    if (find_unquoted(line, separator) < line.size()) return separator;
  return kNoSeparator;
}

void split(std::string_view line, char separator, Tokens& cells) {
  cells.clear();
  while (true) {
    if (separator == ' ') line = trimmed(line);
    const std::size_t end =
        separator == kNoSeparator ? line.size() : find_unquoted(line, separator);
    cells.push_back(unquoted(line.substr(0, end)));
    if (end == line.size()) return;
    line.remove_prefix(separator == ' ' ? end : end + 1);
  }
}

bool is_one_character(std::string_view text) {
  return !text.empty() && character_size(text) == text.size();
}

void split_characters(std::string_view line, Tokens& cells) {
  cells.clear();
  while (!line.empty()) {
    const std::string_view character = line.substr(0, character_size(line));
    if (character != kAsEmoji || cells.empty()) cells.push_back(character);
    line.remove_prefix(character.size());
  }
}

void drop_empty_tail(Tokens& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool is_fence(std::string_view line) { return trimmed(line).starts_with("```"); }

bool is_blank_row(std::string_view line) {
  if (is_fence(line)) return true;
  line = trimmed(line);
  while (line.starts_with(',') || line.starts_with(';') || line.starts_with('"'))
    line = trimmed(line.substr(1));
  return line.empty();
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

bool has_word(std::string_view line) {
  for (std::string_view before; !line.empty();) {
    const std::string_view character = line.substr(0, character_size(line));
    if (!before.empty() && before != character && is_letter(before) && is_letter(character))
      return true;
    before = character;
    line.remove_prefix(character.size());
  }
  return false;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown = "'";
  while (!text.empty() && shown.size() < kLongest) {
    const std::size_t size = character_size(text);
    const auto first = static_cast<u8>(text[0]);
    if (size == 1 && (first < ' ' || first > '~'))
      shown += fmt::format("\\x{:02X}", first);
    else
      shown += text.substr(0, size);
    text.remove_prefix(size);
  }
  return shown + (text.empty() ? "'" : "...'");
}

Tokens parts_of(std::string_view text, char separator) {
  Tokens parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

}  // namespace gridtally
