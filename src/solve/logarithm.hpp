// Natural logarithms of exact counts.
#pragma once

#include <gridtally/count.hpp>

namespace gridtally {

// Of a positive number.
long double log_of(const mpz_class& value);
// Minus infinity for 0.
double log_of(const Count& count);
// Throws BadInput if there is one.
void require_no_modulus_for_log(Modulus mod);

}  // namespace gridtally
