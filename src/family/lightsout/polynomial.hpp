#pragma once

#include <gridtally/lightsout.hpp>

#include "run/context.hpp"

namespace gridtally::lightsout {

// For presses of neighbours on a full rectangle, modulo a prime. The long side may be of any
// length.
Index nullity_by_polynomials(const Board& board, Wrap wrap, u64 prime, Context& context);
Cost polynomial_cost(const Board& board);

}  // namespace gridtally::lightsout
