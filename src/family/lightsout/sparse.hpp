// An equation for each cell, solved by sparse elimination. Unlike a chase, it does not mind how
// many cells are missing. Time: n^1.5 for n cells, times the cube of the reach's extent.
#pragma once

#include "family/lightsout/system.hpp"

namespace gridtally::lightsout {

Cost sparse_cost(const Board& size, const Options& options);
// The unknowns are the presses of the cells that there are, in reading order.
Solved solve_sparse(const Lights& lights, const Options& options, u64 prime, Context& context);

}  // namespace gridtally::lightsout
