// The streams of tilings, for a caller that knows how many it will take. The estimate covers those.
#pragma once

#include "family/tile/features.hpp"

namespace gridtally::tile {

// Without `wanted`, all of them.
Stream<Layout> list(const Board& board, const Options& options, const Run& run,
                    std::optional<i64> wanted);
Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run,
                      i64 wanted);

// A question for single tilings.
struct Wanted {
  Problem problem;  // simplified
  double tilings = 1;
  bool detour = false;
};

using Draw = std::function<std::vector<Placement>(u64 seed)>;

// A result refers to its climb, which must outlive it.
const Ladder<Wanted, std::vector<Placement>>& find_ladder();
const Ladder<Wanted, Draw>& sample_ladder();

}  // namespace gridtally::tile
