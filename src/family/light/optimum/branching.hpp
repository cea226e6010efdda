// Branch and bound for the fewest lamps, with a bound from prices at every node.
#pragma once

#include "family/light/network.hpp"

namespace gridtally::light {

struct Branched {
  // The sites of a placement, if one was found.
  std::optional<std::vector<u32>> lamps;
  // If not: whether it is proven that there is none.
  bool is_exhausted = false;
};

// Seeks a placement of at most so many lamps, for about so long by a model.
Branched seek_by_branching(const Network& network, Index most_lamps, double seconds,
                           Context& context);

}  // namespace gridtally::light
