// The sum of the lit cells with its terms, so that they can be shown.
#pragma once

#include <gridtally/light.hpp>

#include "base/base.hpp"

namespace gridtally::light {

// The cells that so many lamps could light, and in how many placements each of them is lit.
struct Share {
  mpz_class reach;
  mpz_class cells;
  mpz_class placements;
};

struct Working {
  Grid<u32> reach;  // 0 on walls
  std::vector<Share> shares;
  Count sum;
};

// For a board that fits in memory. Throws BadInput if a method without such terms is asked for.
Working sum_with_working(const Board& board, SumOptions options, const Run& run);

}  // namespace gridtally::light
