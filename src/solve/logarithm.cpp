#include "solve/logarithm.hpp"

#include <gridtally/error.hpp>

#include "arith/modular.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridtally {

long double log_of(const mpz_class& value) {
  const Index dropped = std::max<Index>(bit_length(value) - 64, 0);
  return std::log(approximate(value >> dropped)) + dropped * std::numbers::ln2_v<long double>;
}

// Near 1, a difference of two logarithms would lose its digits.
double log_of(const Count& count) {
  if (count.value == 0) return -HUGE_VAL;
  const mpq_class excess(count.value - count.denominator, count.denominator);
  if (abs(excess.get_num()) * 2 < count.denominator) return std::log1p(excess.get_d());
  return static_cast<double>(log_of(count.value) - log_of(count.denominator));
}

void require_no_modulus_for_log(Modulus mod) {
  if (mod) throw BadInput("a logarithm does not go with a modulus");
}

}  // namespace gridtally
