#pragma once

#include "run/context.hpp"

#include <gmpxx.h>

namespace gridtally {

// Chinese remaindering of one large number, on all threads: the least that is not negative.
mpz_class combine_residues(std::span<const u64> primes, std::span<const u64> residues,
                           Context& context);

}  // namespace gridtally
