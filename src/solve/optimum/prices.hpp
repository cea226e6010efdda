// Prices that account for the whole cost of a solution.
//
// Let only the items that are met exactly once have prices. Every solution pays all of those, so
//
//     its cost = the sum of all prices + the excess of its options.
//
// If no excess is negative, a partial solution is known to waste the excess that it has so far. The
// same price on every cell compares areas; prices on some cells alone are a colouring argument.
#pragma once

#include "engine/solvers/relaxation.hpp"
#include "run/context.hpp"
#include "solve/optimum/flat.hpp"

#include <span>

namespace gridtally::cover {

// One price for all those items: the least that any option costs for each of its own.
Prices even_prices(const FlatCover& flat, std::span<const i32> costs);
// Near the best, after so many passes over the options.
Prices fitted_prices(const FlatCover& flat, std::span<const i32> costs, Index passes,
                     Context& context);

// These may price any item, and so give only a bound. Guesses that are a little off leave many
// options a negative excess. It costs the bound far less to lower a few prices, and then to raise
// those that can be.
Prices levelled_prices(const FlatCover& flat, std::span<const i32> costs,
                       std::span<const float> guesses);

}  // namespace gridtally::cover
