// On a narrow wrap, several placements can have the same cells. These twins may cross different
// grid lines, and be different pieces, so cells alone do not say whether a tiling keeps to its
// rules.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// One placement from each list: so that the supplies and the rule fault-free hold if they can, and
// otherwise the first.
std::vector<Placement> kindest_reading(const std::vector<std::vector<Placement>>& twins,
                                       const Problem& problem, Context& context);

}  // namespace gridtally::tile
