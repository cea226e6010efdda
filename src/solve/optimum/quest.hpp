// The question "which solution costs least?", and all that is known of its answer so far.
#pragma once

#include "solve/optimum/prices.hpp"

namespace gridtally::cover {

struct Goal {
  std::vector<i32> costs;  // by option; from 0 to 2^16
  // Every solution costs `least` and a whole number of units more.
  i64 least = 0;
  i64 unit = 1;
};

class Quest {
 public:
  // The cover and the context must outlive this. A `detour` takes the items backwards.
  Quest(const Cover& of, Goal wanted, bool detour, Context& within);

  const std::optional<Solution>& best() const { return best_; }
  i64 cost_of(const Solution& solution) const;
  // No solution costs less.
  i64 bound() const { return bound_; }
  // The highest cost of a solution that would be news.
  i64 ceiling() const { return ceiling_; }
  // Whether the best is proven, or it is proven that there is no solution.
  bool is_settled() const { return bound_ > ceiling_; }

  // Keeps it unless it is dearer than the best. Throws VerifyFailed if it is not a solution, or
  // costs less than the bound.
  void offer(Solution solution);
  // It is proven that no solution that would be news costs less than this.
  void raise_bound(i64 cost);

  const Cover& cover;
  const Goal goal;
  Context& context;
  const Flat flat;
  const Order order;
  // By item of `flat`: its place in the order. Those that are not in it follow.
  const std::vector<u32> place_of;
  Prices prices;

 private:
  std::optional<Solution> best_;
  i64 bound_;
  i64 ceiling_;
};

// A way to better solutions, or to a higher bound.
class Engine {
 public:
  virtual ~Engine() = default;
  // Works for about so long, by a model and not by the clock, so that runs repeat. False if more
  // time would not help. It may throw OverLimit, which says the same.
  virtual bool work(double seconds) = 0;
};

}  // namespace gridtally::cover
