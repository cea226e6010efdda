// Exact counts.
#pragma once

#include <gridtally/run.hpp>

#include <gmpxx.h>

#include <cstdint>
#include <optional>

namespace gridtally {

/// Any M from 1 to 2^63-1, prime or not. Without one, a count is exact.
using Modulus = std::optional<std::uint64_t>;

struct Count {
  mpz_class value;
  Route route;
};

}  // namespace gridtally
