// Splitting a line into cells. Every view points into the line, so a fault has a column.
#pragma once

#include "base/base.hpp"

#include <string_view>

namespace gridtally {

using Tokens = std::vector<std::string_view>;

constexpr char kNoSeparator = 0;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// Without spaces, tabs and no-break spaces at the ends.
std::string_view trimmed(std::string_view text);
// What `trimmed` takes off the front.
std::string_view indent_of(std::string_view line);
// The first of tab, semicolon, comma and space that parts the line outside quotes.
char separator_of(std::string_view line);
// Cells without their quotes and padding. A run of spaces is one separator.
void split(std::string_view line, char separator, Tokens& cells);
// One cell for each UTF-8 character.
void split_characters(std::string_view line, Tokens& cells);
bool is_one_character(std::string_view text);
void drop_empty_tail(Tokens& cells);
// The line that opens or closes a block of code in Markdown.
bool is_fence(std::string_view line);
// Empty, a spreadsheet's empty row, or a Markdown fence.
bool is_blank_row(std::string_view line);
// One or more of 0 to 9, and nothing else.
bool is_digits(std::string_view text);
// Two different letters side by side. `XX` is more likely part of a drawing.
bool has_word(std::string_view line);
// In quotes, short, and safe to print.
std::string in_quotes(std::string_view text);
// Splits at each `separator` and keeps every part as it is.
Tokens parts_of(std::string_view text, char separator);

}  // namespace gridtally
