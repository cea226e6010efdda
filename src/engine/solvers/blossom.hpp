// Largest matchings of graphs that may have odd cycles.
#pragma once

#include "engine/solvers/matching.hpp"

namespace gridtally {

struct GeneralMatching {
  std::vector<u32> partners;  // by vertex, or Matching::kFree
  std::vector<bool> barrier;  // by vertex; its bound is the size of the matching
};

// Each edge is listed at both its ends.
GeneralMatching maximum_general_matching(const Adjacency& edges, Context& context);

// No matching has more edges, whichever vertices are the barrier.
Index tutte_berge_bound(const Adjacency& edges, const std::vector<bool>& barrier);

}  // namespace gridtally
