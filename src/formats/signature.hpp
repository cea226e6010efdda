#pragma once

#include <gmpxx.h>

#include <string_view>
#include <vector>

namespace gridtally {

// The coefficients of a linear recurrence, as an entry of the OEIS gives them: "signature
// (2,0,-1)", or "a(n) = 2*a(n-1) - a(n-3) for n > 4". Throws BadInput, which calls the text `what`.
std::vector<mpz_class> parse_signature(std::string_view text, std::string_view what);

}  // namespace gridtally
