// Maximum matching in a bipartite graph.
#pragma once

#include "base/adjacency.hpp"
#include "run/context.hpp"

namespace gridtally {

struct Matching {
  static constexpr u32 kFree = UINT32_MAX;
  std::vector<u32> of_left, of_right;
};

// `left` lists each left vertex's neighbours. At worst the vertices times the edges.
Matching maximum_matching(const Adjacency& left, Index rights, Context& context);

// The left vertices that alternating paths reach from these free ones. In a maximum matching they
// have fewer neighbours than their number, by the number of free ones.
std::vector<u32> reached_from(std::vector<u32> free, const Adjacency& left,
                              const Matching& matching);

}  // namespace gridtally
