// Exact counts.
#pragma once

#include <gridtally/run.hpp>

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>

namespace gridtally {

/// Any M from 1 to 2^63-1, prime or not. Without one, a count is exact.
using Modulus = std::optional<std::uint64_t>;

struct Count {
  mpz_class value;
  Route route;
  /// Not 1 only for an exact total of fractional weights, which is then in lowest terms.
  mpz_class denominator = 1;
};

/// Counts by some number k. It has each k that occurs, even if its count is 0 modulo the modulus.
struct Distribution {
  std::map<std::int64_t, mpz_class> counts;
  Route route;
};

}  // namespace gridtally
