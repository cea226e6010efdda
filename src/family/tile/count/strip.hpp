// Boxes of one width and any length.
#pragma once

#include "engine/sweep/cover/rule.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

// The tilings of each length are the ways to reach an empty frontier at the end of a row.
class Strip {
 public:
  // The problem's board is the longest box, and the course goes along it. Under a rule that is by
  // rows.
  Strip(Problem problem, Context& context, int course = 0);

  // Lengths must not decrease from call to call.
  void sweep_to(Index length);
  // Not under a rule, whose items at the end of a shorter board are not these.
  mpz_class count(Index length);
  // The states at the end of the last row swept, in a form that does not depend on the row.
  void for_each_frontier(const std::function<void(std::vector<u32>)>& visit) const;

 private:
  Problem problem_;
  bool has_cells_alone_;
  Index slice_;  // in cells
  cover::Rule rule_;
  sweep::Sweep sweep_;
};

// The same problem with rows and columns swapped. It has no weights.
Problem transposed_pieces(Problem problem);

// A count modulo a number, for a rectangle of any length.
std::optional<Cost> recurrence_cost(const Problem& problem, Context& context);
mpz_class count_by_recurrence(const Problem& problem, Context& context);

constexpr Index kMostExactOrder = 5500;

}  // namespace gridtally::tile
