// A tiling by rectangles, by searches that know only the outline of what they have laid.
#pragma once

#include "engine/search/race.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

// The last of them is exhaustive. There are none unless the pieces are all rectangles, on a plane,
// without rules. The problem must outlive them.
std::vector<cover::Racer<std::vector<Placement>>> skyline_racers(const Problem& problem,
                                                                 Context& context);

}  // namespace gridtally::tile
