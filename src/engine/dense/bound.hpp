// A bound on a dense sweep's count, from its programs alone. It says how many primes it takes.
#pragma once

#include "engine/dense/pass.hpp"

#include <gmpxx.h>

#include <span>

namespace gridtally::dense {

class Bound {
 public:
  void follow(const Pass& pass, std::span<const mpz_class> weights);
  // No count of the layer, summed over its tallies, has more.
  double bits() const { return bits_; }

 private:
  using Factors = std::vector<std::vector<long double>>;  // by block

  void rescale(Factors& factors);

  Factors rows_{{1}}, columns_{{1}};
  double bits_ = 0;
};

}  // namespace gridtally::dense
