// Makes a packing denser, a window at a time.
#pragma once

#include "arith/random.hpp"
#include "family/tile/tileable/packing.hpp"

namespace gridtally::tile {

// Stops when the pieces cover `goal` cells, or after so much of the packing's work. The score never
// falls, and the area never passes the goal.
void repack(Packing& packing, const Problem& problem, Index goal, Index work, Random& random,
            Context& context);

}  // namespace gridtally::tile
