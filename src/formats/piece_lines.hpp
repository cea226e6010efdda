// What one line of a file of pieces can be: a row of a drawing, a name or a header.
#pragma once

#include "formats/lines/text.hpp"

namespace gridtally::tile::piece_lines {

inline constexpr std::string_view kUsualPieceMark = "#";

// A space does not separate here: it is a gap in a drawing, and part of a name.
char piece_separator(std::string_view line);
Tokens fields_of(const Line& line);
bool is_alphanumeric(char mark);
// `0:`, `1.`, `2)`, `Piece 3` or `shape 4:`.
bool is_numbered_header(const Line& line);
Tokens cells_in(const Line& line, char separator);
bool contains(std::string_view text, char mark);
bool is_gap(std::string_view cell, std::string_view mark);
bool is_drawn_in(const Line& line, std::string_view mark);
// No name begins with '#', but one may begin with a letter that is the mark.
bool is_drawing_row(const Line& line, std::string_view mark);
// That of the lowest line that has one mark and no other.
std::string_view mark_of_rows(std::span<const Line> lines);
// Whether a line above a drawing could be its first row, with other marks for gaps or cells.
bool could_be_drawn(const Line& line, std::span<const Line> rows, std::string_view mark);
// `x2`, `2x`, `(2)` or `*2` beside a name, or a bare number after any word but one like "piece".
bool has_count_in_name(std::string_view name);

}  // namespace gridtally::tile::piece_lines
