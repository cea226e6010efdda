// What may stand above a grid: a spreadsheet's `sep=;` line, a title, and the size.
#pragma once

#include "formats/grid/rules.hpp"
#include "formats/lines/text.hpp"

namespace gridtally {

// Whether it is the `sep=;` line.
bool declares_separator(const Line& line);
// The first few lines that are not blank, after that one. Throws BadInput if there are none.
std::vector<Line> first_lines(TextReader& text);

// Without a spreadsheet's quotes and padding, if it is one cell.
std::string_view bare_line(std::string_view line);

std::optional<SizeLine> size_line(std::string_view line);

// Whether it has a word, or in a grid of numbers a name in every cell.
bool reads_like_title(std::string_view line, const GridRules& rules);
// Whether a line with these cells could be a row with a fault in it, and so may not be skipped.
bool is_too_like_a_row(const Tokens& cells, Index columns, const GridRules& rules);
void warn_of_title(const TextReader& text, const Line& title, Context& context);

}  // namespace gridtally
