#pragma once

#include <gridtally/akari.hpp>

#include "formats/lines/text.hpp"

namespace gridtally::akari {

// Whether the text is a Tatham game ID or a link, rather than a board or a file's name.
bool is_code(std::string_view text);
Attempt read_code(const TextReader& text, const Line& line, Context& context);
// A stretch of text, with the line that it lies in.
using Stretch = std::pair<Line, std::string_view>;
// A pzprv3 file, which may follow a title.
Attempt read_pzprv3(const TextReader& text, const std::vector<Stretch>& file);
// The two halves of a Tatham game ID, which lie apart in the unread text.
Puzzle read_tatham(const TextReader& text, std::string_view parameters,
                   std::string_view description, Context& context);
// Whether the line starts a game saved by one of Tatham's programs.
bool is_saved_game(std::string_view line);
// From that line on.
Attempt read_saved_game(TextReader& text, Context& context);

// Rows without separators, with lamps as '*'.
std::vector<std::string> rows_of(const Attempt& attempt);
// The reverse of rows_of. Throws BadInput at any other mark.
Attempt attempt_of(const Grid<char>& marks);

}  // namespace gridtally::akari
