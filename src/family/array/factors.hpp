// The rules on a board, as functions of a few variables each. A variable is a cell, or under a
// symmetry a cell with its images.
#pragma once

#include "family/array/diagrams.hpp"
#include "family/array/window.hpp"

namespace gridtally::array {

using Scope = std::vector<u32>;  // variables, ascending

// A rule, with all the places where it lies.
struct Placed {
  Window window;
  bool is_score;
  Adjacency places;
};

struct Factors {
  std::map<Scope, u32> nodes;  // none allows everything at the score 0
  Edge constant{Edge::kEnd};

  friend bool operator==(const Factors&, const Factors&) = default;
};

// Whether a rule that only says something of pairs of cells becomes those pairs. The least scores
// of the pairs may add up to less than the rule's own, and a sweep then sees later that a sum is
// too high.
enum class Split { kNever, kIfLeastIsKept, kAlways };

// `variables` go by place in the grid. Throws BadInput if a rule cannot be evaluated.
Factors factors_of(std::span<const Placed> rules, std::span<const u32> variables,
                   std::span<const i64> values, Split split, Diagrams& diagrams);

}  // namespace gridtally::array
