// Bounds for covering and packing, on problems too large for the simplex method.
//
// Each variable is 0 or 1, and lies in some rows. A covering takes as few as it can, with at least
// one in every row; a packing as many, with at most one. Give each row a price that is not
// negative, and let a variable's load be the sum of its rows' prices. Then
//
//     a covering has at least   the sum of all prices - the sum of max(load - 1, 0),
//     a packing has at most     the sum of all prices + the sum of max(1 - load, 0).
//
// The prices are sought in floating point, by the primal-dual hybrid gradient method (Pock and
// Chambolle, ICCV 2011) with restarts from the mean. The bound is then worked out in whole numbers,
// so it holds whatever the rounding.
#pragma once

#include "base/adjacency.hpp"
#include "run/context.hpp"

namespace gridtally {

class Relaxation {
 public:
  enum class Kind { kCovering, kPacking };

  // `rows_of` goes by variable.
  Relaxation(Kind kind, Adjacency rows_of, Index rows);

  // By a model: the time of one round.
  double seconds_per_round() const;
  // Improves the prices, and returns the bound that they give. It need not beat the last.
  Index round(Context& context);

 private:
  void step(Context& context);
  std::vector<float> scaled_prices() const;
  Index bound(const std::vector<float>& prices) const;

  float sign_;  // 1 for a covering, and -1 for a packing
  Adjacency rows_of_, variables_of_;
  std::vector<float> values_, prices_;
  std::vector<float> ahead_;  // the values, as if they had taken their last step twice
};

}  // namespace gridtally
