// Products of many large numbers.
#pragma once

#include "run/context.hpp"

#include <gmpxx.h>

namespace gridtally {

mpz_class product_of(std::span<const mpz_class> factors, Context& context);

// The product of factor(0) to factor(count - 1), which threads and ranks share out. It is the state
// of the unit in hand, so a checkpoint resumes it.
mpz_class shared_product(Index count, const std::function<mpz_class(Index)>& factor,
                         Context& context);

}  // namespace gridtally
