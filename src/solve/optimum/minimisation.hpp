// The question "which solution costs least?", and all that is known of its answer so far: the best
// solution, and a bound from below. The solvers share it.
#pragma once

#include "run/context.hpp"
#include "solve/optimum/prices.hpp"

#include <optional>
#include <vector>

namespace gridtally::cover {

struct Costs {
  std::vector<i32> of_option;  // none is negative
  // Every solution costs `least` and a whole number of units more.
  i64 least = 0;
  i64 unit = 1;
};

class Minimisation {
 public:
  // The cover has no colours. The context must outlive this. A `detour` takes the items backwards.
  Minimisation(Cover of, Costs wanted, bool detour, Context& within);

  const std::optional<Solution>& best() const { return best_; }
  i64 cost_of(const Solution& solution) const;
  // No solution costs less.
  i64 bound() const { return bound_; }
  // Whether that is so only if a solver's floating point is to be believed.
  bool rests_on_rounding() const { return exact_bound_ < bound_; }
  // The highest cost of a solution that would be better than the best.
  i64 ceiling() const { return ceiling_; }
  // Whether the best meets the bound, or the bound shows that there is no solution.
  bool is_settled() const { return bound_ > ceiling_; }

  // Keeps it unless it is dearer than the best. Throws VerifyFailed if it is not a solution, or
  // costs less than the bound.
  void offer(Solution solution);
  // It is proven that no solution within the ceiling costs less than this.
  void raise_bound(i64 cost);
  // Likewise, but it was worked out in floating point.
  void raise_rounded_bound(i64 cost) { raise(bound_, cost); }

  const Cover cover;
  const Costs costs;
  Context& context;
  const FlatCover flat;
  const Order order;
  // By item of `flat`: its place in the order. Those that are not in it follow.
  const std::vector<u32> place_of;
  Prices prices;  // as in prices.hpp

 private:
  void raise(i64& bound, i64 cost) const;

  std::optional<Solution> best_;
  i64 bound_, exact_bound_;
  i64 ceiling_;
};

}  // namespace gridtally::cover
