// Maximum matching in a bipartite graph.
#pragma once

#include "run/context.hpp"

#include <span>

namespace gridtally {

// Each vertex's neighbours on the other side.
struct Adjacency {
  std::vector<u32> starts{0};
  std::vector<u32> targets;

  Index size() const { return std::ssize(starts) - 1; }
  std::span<const u32> operator[](Index v) const {
    return std::span(targets).subspan(starts[v], starts[v + 1] - starts[v]);
  }
  // Ends the vertex whose neighbours have just been appended.
  void end_vertex() { starts.push_back(targets.size()); }
  Adjacency reversed(Index others) const;
};

struct Matching {
  static constexpr u32 kFree = UINT32_MAX;
  std::vector<u32> of_left, of_right;
};

Matching maximum_matching(const Adjacency& left, Index rights, Context& context);

// The left vertices that alternating paths reach from these free ones. In a maximum matching they
// have fewer neighbours than their number, by the number of free ones.
std::vector<u32> reached_from(std::vector<u32> free, const Adjacency& left,
                              const Matching& matching);

}  // namespace gridtally
