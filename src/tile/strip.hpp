// Rectangles of one width and any length.
#pragma once

#include "tile/cover_rule.hpp"

namespace gridtally::tile {

// The tilings of each length are the ways to reach an empty frontier at the end of a row.
class Strip {
 public:
  // The problem's board is the longest rectangle, and its rows are the length.
  Strip(Problem problem, Context& context);

  // Lengths must not decrease from call to call.
  mpz_class count(Index length);
  // The states at the end of the last row counted, as their covered cells from there on.
  void for_each_frontier(const std::function<void(std::vector<u32>)>& visit) const;

 private:
  Problem problem_;
  CoverRule rule_;
  sweep::Sweep sweep_;
};

// The same problem with rows and columns swapped. It has no weights.
Problem transposed_pieces(Problem problem);

// Whether the counts for one width obey a linear recurrence that the sweep can bound.
bool has_recurrence(const Problem& problem);
// The counts for lengths first, first + stride, ...: twice as many as a bound on their order.
// Throws OverLimit if that bound is above `most_order`.
std::vector<mpz_class> defining_terms(Problem problem, Index width, Index first, Index stride,
                                      Index most_order, Context& context);

constexpr Index kMostExactOrder = 5500;

}  // namespace gridtally::tile
