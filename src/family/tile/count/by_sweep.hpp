// Counts by the sweep: folded where a half turn keeps the question, and along diagonals where a
// smaller board shows that to be quicker.
#pragma once

#include "family/tile/problem.hpp"
#include "run/unit.hpp"

namespace gridtally::tile {

Cost counting_sweep_cost(const Problem& problem, bool closely, Context& context);
Tally count_by_sweep(const Problem& problem, Context& context);

// The same for an exact count, by a sweep for each of some primes. That takes longer, and less
// memory. There is no cost if the count may well fit one word.
std::optional<Cost> prime_by_prime_cost(const Problem& problem, Context& context);
Tally count_prime_by_prime(const Problem& problem, Context& context);

}  // namespace gridtally::tile
