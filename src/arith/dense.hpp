#pragma once

#include "run/context.hpp"

namespace gridtally {

// The determinant modulo a prime power up to 2^63, in cubic time.
u64 dense_determinant(Grid<u64> matrix, u64 prime_power, Context& context);

}  // namespace gridtally
