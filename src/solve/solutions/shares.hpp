// For each choice, the share of the total weight that the solutions with it have.
#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace gridtally::cover {

struct Shares {
  // All are 0.
  Shares(Index choices, bool exact) : values(choices), fractions(exact ? choices : 0) {}
  Shares(std::span<const mpz_class> weights, const mpz_class& total, bool exact);

  // Takes each share of `some` to its place here.
  void scatter(Shares some, std::span<const u32> places);

  std::vector<double> values;
  std::vector<mpq_class> fractions;  // empty unless they were asked for
};

inline constexpr double kShareTolerance = 1e-9;

// Exactly in their fractions, and within the tolerance in their values.
template <class AnyShares>
bool shares_agree(const AnyShares& first, const AnyShares& second) {
  const auto is_near = [](double a, double b) { return std::abs(a - b) < kShareTolerance; };
  return first.fractions == second.fractions &&
         std::ranges::equal(first.values, second.values, is_near);
}

}  // namespace gridtally::cover
