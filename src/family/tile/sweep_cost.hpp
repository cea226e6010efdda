// What a sweep over tilings is predicted to take.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

struct SweepPricing {
  bool keeps_all = false;  // for a sweep that is to be walked backwards
  bool closely = false;    // from wider strips, which take a few seconds
  bool folds = false;      // for one that ends half way, and is joined to its image
};

// From narrower rectangles with the same pieces.
Cost sweep_cost(const Problem& problem, SweepPricing pricing, Context& context);

}  // namespace gridtally::tile
