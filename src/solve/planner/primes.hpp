// An exact count from its residues, by the Chinese remainder theorem. A sweep for each prime holds
// one word for a count, however long that is.
#pragma once

#include "model/cover.hpp"
#include "run/unit.hpp"

#include <functional>

namespace gridtally::cover {

// No count of the cover has more, but for rounding.
double bound_on_bits(const Cover& cover, const Order& order);
// So many primes have a product above any count of the cover.
Index primes_for(const Cover& cover, const Order& order);

// Each prime is a unit of the checkpoint.
Tally tally_by_primes(Index primes, const std::function<Tally(u64 prime)>& tally_modulo,
                      Context& context);

}  // namespace gridtally::cover
