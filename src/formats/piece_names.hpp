// The lines of a file of pieces that are no rows: names, headers and the title.
#pragma once

#include <gridtally/tile.hpp>

#include "formats/lines/text.hpp"

namespace gridtally::tile {

// `0:`, `1.`, `2)`, `Piece 3` or `shape 4:`.
bool is_numbered_header(std::string_view line);
// With the name and the supply that the line gives, above a drawing of so many rows.
Piece piece_named(const TextReader& text, std::string_view line, Index rows);
// Throws BadInput if it could be a name with a supply.
void skip_title_of_pieces(const TextReader& text, const Line& title, Context& context);

}  // namespace gridtally::tile
