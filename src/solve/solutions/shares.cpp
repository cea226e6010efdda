#include "solve/solutions/shares.hpp"

#include "arith/modular.hpp"

namespace gridtally::cover {
namespace {

// GMP's own quotient is cut off and not rounded, so that 1/10 would print as 0.09999999999999999.
double rounded_share(const mpz_class& weight, const mpz_class& total) {
  constexpr Index kQuotientBits = 63;
  const Index shift = bit_length(total) - bit_length(weight) + kQuotientBits;
  const mpz_class quotient = (weight << shift) / total;
  return std::scalbln(static_cast<double>(quotient.get_ui()), -shift);
}

}  // namespace

Shares::Shares(std::span<const mpz_class> weights, const mpz_class& total, bool exact) {
  for (const mpz_class& weight : weights) {
    values.push_back(rounded_share(weight, total));
    if (exact) fractions.emplace_back(weight, total).canonicalize();
  }
}

void Shares::scatter(Shares some, std::span<const u32> places) {
  for (std::size_t i = 0; i < places.size(); ++i) {
    values[places[i]] = some.values[i];
    if (!fractions.empty()) fractions[places[i]] = std::move(some.fractions[i]);
  }
}

}  // namespace gridtally::cover
