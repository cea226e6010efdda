// A bound from linear duality, in whole numbers.
//
// Give a price to each item that is met exactly once. Every solution pays all of those, so
//
//     its cost = the sum of all prices + the excess of its options,
//
// where an option's excess is its cost less the prices of its items. If no excess is negative, the
// sum of the prices is a bound, and a partial solution is known to waste the excess that it has so
// far. The same price on every cell compares areas; prices on some cells alone are a colouring
// argument. However the prices were guessed, the bound is exact.
#pragma once

#include "run/context.hpp"
#include "solve/optimum/flat.hpp"

namespace gridtally::cover {

struct Prices {
  // A cost of 1 in the units below. Rounding down a million prices then loses less than that.
  static constexpr i64 kScale = 1 << 20;

  i64 sum = 0;
  std::vector<i64> excess;  // by option

  // The least whole cost that has at least this excess.
  i64 cost_with(i64 total_excess) const {
    return ceil_div(std::max<i64>(sum + total_excess, 0), kScale);
  }
  i64 excess_at(i64 cost) const { return cost * kScale - sum; }
};

// One price for all items: the least that any option costs for each of its own.
Prices even_prices(const Flat& flat, std::span<const i32> costs);
// Near the best, after so many passes over the options.
Prices fitted_prices(const Flat& flat, std::span<const i32> costs, Index passes, Context& context);

}  // namespace gridtally::cover
