// Exact bounds from the linear relaxation, on programs of any size.
//
// A program takes each variable or leaves it, at the least cost, so that each row has a number of
// its variables within its range. Give each row a price, and call a variable's cost less the prices
// of its rows its excess (the reduced cost). Then no solution costs less than
//
//     the sum over the rows of   price * (the row's least if the price is positive, else its most)
//   + the sum of the negative excesses.
//
// That is Lagrangian duality. The prices are sought in floating point, and the bound is then worked
// out in whole numbers, so it holds whatever the rounding.
#pragma once

#include "base/adjacency.hpp"
#include "base/pace.hpp"
#include "model/cover.hpp"

#include <span>
#include <vector>

namespace gridtally::cover {

// It refers to its parts. No end of a range but kMany is more than one past its row's length.
struct LinearProgram {
  const Adjacency& rows_of;  // by variable; a row that is repeated counts it that often
  std::span<const Range> ranges;
  std::span<const i32> costs;
};

// In whole units, of which kScale make a cost of 1.
struct Prices {
  // Rounding a million prices loses less than 1.
  static constexpr i64 kScale = 1 << 20;

  // Those just below the guesses. A price is negative only if its row has a most, and positive only
  // if it has a least.
  Prices(const LinearProgram& program, std::span<const float> guesses);

  // The bound above, in those units.
  i64 bound() const;
  // The least whole cost that has at least this much beyond the sum.
  i64 cost_with(i64 total_excess) const {
    return ceil_div(std::max<i64>(sum + total_excess, 0), kScale);
  }
  i64 excess_at(i64 cost) const { return cost * kScale - sum; }

  std::vector<i64> of_row;
  i64 sum = 0;              // over the rows, as above
  std::vector<i64> excess;  // by variable
};

// Seeks the best prices by the primal-dual hybrid gradient method (Pock and Chambolle, ICCV 2011).
// Unlike the simplex method, it can start from any guess and stop at any time, and a step is one
// pass over the program.
class Relaxation {
 public:
  // Goes on for so many steps, and restarts from their mean. It stops at once at prices whose bound
  // seems to be past `enough`. Returns the number of steps taken.
  int improve(const LinearProgram& program, int steps, double enough, Pace& pace);
  // By a model.
  static double seconds_per_step(const LinearProgram& program);

  std::vector<float> values;  // by variable, from 0 to 1
  std::vector<float> prices;  // by row
  // The steps of the values are so many times as long, and those of the prices that much shorter.
  float primal_weight = 1;

 private:
  struct Row {
    float least, most;
    float step;          // one over its length
    float activity = 0;  // the sum of its values, as if they had taken their last step twice
    float total = 0;     // of its prices in the steps so far
  };

  double move_values(const LinearProgram& program);
  void move_prices();

  std::vector<Row> rows_;
  std::vector<float> totals_;  // by variable: of its values in the steps so far
};

}  // namespace gridtally::cover
