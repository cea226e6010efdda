// Paths as text: each cell has its place along the path, from 1. With several loops, the loop's
// number and a colon come first.
#pragma once

#include <gridtally/path.hpp>

#include "formats/write.hpp"

namespace gridtally::path {

// Counted on from loop to loop. It has 0 on a cell that is not visited.
Numbers places_along(const Paths& paths, const Board& board);

void write_paths(std::ostream& out, const Paths& paths, const Board& board);
void write_paths(JsonObject& json, const Paths& paths, const Board& board);

}  // namespace gridtally::path
