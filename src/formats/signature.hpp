#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <optional>
#include <string_view>
#include <vector>

namespace gridtally {

struct Claim {
  std::vector<mpz_class> signature;
  std::optional<Index> first = {};  // the n from which it is said to hold
};

// A linear recurrence, as an entry of the OEIS gives it: "signature (2,0,-1)", or
// "Empirical: a(n) = 2*a(n-1) - a(n-3) for n > 4". Throws BadInput, which calls the text `what`.
Claim parse_signature(std::string_view text, std::string_view what);

}  // namespace gridtally
