// Functions from a row of values to a score or to "forbidden", as decision diagrams (Bryant, 1986)
// with scores on their edges. A node has an edge for each value of the first variable, to the
// function of the others. Equal functions are one node, so comparing them takes no time.
#pragma once

#include "base/pace.hpp"
#include "run/context.hpp"

#include <map>
#include <span>
#include <vector>

namespace gridtally::array {

// A node's least score is 0, and the rest is on the edge to it.
struct Edge {
  static constexpr u32 kForbidden = 0, kEnd = 1;  // the second has no variable left

  u32 node = kForbidden;
  i64 score = 0;

  bool is_allowed() const { return node != kForbidden; }
  Edge plus(i64 more) const { return {node, is_allowed() ? score + more : 0}; }
  friend auto operator<=>(const Edge&, const Edge&) = default;
};

class Diagrams {
 public:
  Diagrams(Index values, Context& context)
      : values_(values), context_(context), pace_(context), edges_(2 * values) {}

  Index values() const { return values_; }
  // The function once its first variable has the value of this place.
  Edge after(Edge function, Index value) const {
    return edges_[function.node * values_ + value].plus(function.score);
  }

  // Counts some work that is done with them, and throws if the run is to stop.
  void spend(Index work) { pace_.spend(work); }
  // From what it is after each value. Throws OverLimit if the nodes take too much memory.
  Edge of(std::vector<Edge> children);
  // That of so many variables which forbids nothing, and scores 0.
  Edge nothing(Index variables);
  // Of the same variables: what either forbids is forbidden, and the scores add up.
  Edge both(Edge a, Edge b);
  // As a function of so many variables, of which its own are at these places.
  Edge widened(Edge function, std::span<const u32> places, u32 variables, u32 first = 0);

 private:
  Index values_;
  Context& context_;
  Pace pace_;
  std::vector<Edge> edges_;  // by node, and then by value
  std::map<std::vector<Edge>, u32> nodes_;
  std::map<std::pair<u32, u32>, Edge> sums_;
  std::vector<Edge> nothing_{{Edge::kEnd}};
};

}  // namespace gridtally::array
