// Moving the states of a sweep among ranks.
#pragma once

#include "arith/random.hpp"
#include "engine/sweep/step.hpp"
#include "run/cluster.hpp"

namespace gridtally::sweep {

// Keys keep this many bits free for `exchange`.
int rank_bits(const Cluster& cluster);

inline int rank_of_key(const u64* key, int words, int ranks) {
  u64 hash = 0;
  for (int w = 0; w < words; ++w) hash = scramble(hash ^ key[w]);
  return static_cast<int>(u128{hash} * ranks >> 64);
}

// Writes the rank that is to hold each state of a chunk.
using Owners = std::function<void(const Chunk& chunk, std::span<u32> ranks)>;
Owners spread_by_key(int words, int ranks);

// Sends each state to its owner, and sums those that meet. Keys have `bits` bits.
Layer exchange(Layer layer, int bits, const Owners& owners, const StepOptions& options,
               u64& bytes_sent, Context& context);

}  // namespace gridtally::sweep
