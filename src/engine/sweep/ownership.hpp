// Which rank holds which state.
//
// States that are to be summed must be on one rank. If the owner goes by a few items alone, a step
// that changes none of them keeps it so, and nothing need travel. So the owner goes by the items
// that will be left alone longest, as in Jensen's enumerations of polygons.
//
// No count depends on this. States with one key on two ranks would only be stepped twice.
#pragma once

#include "engine/sweep/exchange.hpp"

namespace gridtally::sweep {

struct Ownership {
  Owners owners;
  // The states must be dealt anew before this step.
  Index until = 0;
};

// For the layer before this step, whose items are in these slots. All ranks get the same one.
Ownership choose_owners(const Layer& layer, std::span<const Schedule::Slot> slots, const Rule& rule,
                        Index step, Cluster& cluster);

}  // namespace gridtally::sweep
