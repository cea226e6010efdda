// The .xmpuzzle files of BurrTools.
#pragma once

#include <gridtally/tile.hpp>

#include "formats/lines/text.hpp"

namespace gridtally::tile {

// By its start: gzip's signature, or XML's.
bool is_burr_tools_file(TextReader& text);
Puzzle read_burr_tools(TextReader& text, std::optional<Index> problem, Context& context);

}  // namespace gridtally::tile
