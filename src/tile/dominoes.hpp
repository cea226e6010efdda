// Finding and sampling domino tilings without counting them.
#pragma once

#include "tile/problem.hpp"

namespace gridtally::tile {

// For planar dominoes. Uses no domino of weight 0, and throws NoTiling with a proof.
std::vector<Placement> find_by_matching(const Problem& problem, Context& context);

// Exactly uniform, on a rectangle of even area.
std::vector<Placement> sample_by_spanning_tree(Index rows, Index columns, u64 seed,
                                               Context& context);

}  // namespace gridtally::tile
