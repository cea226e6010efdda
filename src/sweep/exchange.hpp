// Sharing the states of a sweep among ranks.
#pragma once

#include "run/cluster.hpp"
#include "sweep/step.hpp"

namespace gridtally::sweep {

// Keys keep this many bits free for `exchange`.
int rank_bits(const Cluster& cluster);

// Sends each state to the rank that its key hashes to, and sums those that meet. Keys have `bits`
// bits.
Layer exchange(Layer layer, int bits, const StepOptions& options, Cluster& cluster,
               Context& context);

}  // namespace gridtally::sweep
