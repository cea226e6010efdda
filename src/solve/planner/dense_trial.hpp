// The dense sweep's side of the planning. It compiles the first passes, which gives the sizes of
// their layers without a count being made.
#pragma once

#include "engine/dense/sweep.hpp"
#include "solve/planner.hpp"
#include "solve/planner/forecast.hpp"

#include <exception>
#include <memory>
#include <vector>

namespace gridtally::cover {

class DenseTrial {
 public:
  // Both must outlive this.
  DenseTrial(const Task& task, Context& context);
  ~DenseTrial();

  // Raises its budget to about `seconds`, or to a share of the rivals' time, which is `bar`. It
  // stops once its cost is firm, or is sure to be over that.
  void advance(double seconds, double bar);
  // For a sweep that has no rival.
  void settle();

  bool is_firm() const;
  // Throws OverLimit if it has passed a limit in every order.
  void require_running() const;
  // On one thread, and infinite unless it may well fit.
  double likely_seconds() const;
  // On the run's threads and ranks.
  Cost cost() const;
  // For an estimate. It may take seconds.
  Cost closer_cost();

  Tally count();

 private:
  class Entry;

  bool may_fit() const;
  void look_ahead(double allowed);

  Context& context_;
  std::vector<std::unique_ptr<Entry>> entries_;  // one for each order that is tried
  Entry* best_ = nullptr;
  double spent_ = 0;
};

}  // namespace gridtally::cover
