// The reasons for which a board has no tiling that take no search: areas and the chessboard.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// A proof in words that there is no tiling. Without one, there may still be none.
// Immediate on a rectangle or a diamond, and otherwise linear in the cells.
std::optional<std::string> obstacle(const Problem& problem, Context& context);

}  // namespace gridtally::tile
