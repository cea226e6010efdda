// What the planner predicts for a sweep over tilings, for a caller that makes the sweep itself.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

struct SweepPricing {
  bool keeps_all = false;  // for a sweep that is to be walked backwards
  bool closely = false;    // for an estimate, which may take seconds and be unknown
};

// Whether its placements would take long to list, and a smaller board can stand in for it.
bool is_priced_by_a_smaller_board(const Problem& problem);

// It is then too low if even the width had to be cut.
Cost sweep_cost(const Problem& problem, SweepPricing pricing, Context& context);

}  // namespace gridtally::tile
