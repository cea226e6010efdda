// The cheapest solution of a cover, by the sweep of engine/sweep/cheapest.hpp.
#pragma once

#include "engine/sweep/cheapest.hpp"
#include "engine/sweep/cover/rule.hpp"

namespace gridtally::cover {

class CheapestSweep {
 public:
  // Thrown if the steps take more than `most_seconds` to compile, by a model.
  struct TooSlow : std::exception {};

  CheapestSweep(Cover cover, const Order& order, bool prune, Context& context,
                double most_seconds = HUGE_VAL);

  // The costs go by option, and the result's path is a list of options.
  sweep::Cheapest::Result run(std::span<const i64> costs, sweep::Cheapest::Limits limits) {
    sweep::Cheapest::Result result = sweep_.run(costs, limits);
    if (result.path) std::erase(*result.path, kNone);
    return result;
  }
  double seconds_per_breadth() const { return sweep_.seconds_per_breadth(); }

  static double seconds_to_compile(const Cover& cover) {
    constexpr double kSecondsPerItemOfAnOption = 6e-7;
    return kSecondsPerItemOfAnOption *
           (std::ssize(cover.options.targets) + 2 * cover.options.size());
  }

 private:
  Rule rule_;
  sweep::Rule metered_;
  sweep::Cheapest sweep_;
};

}  // namespace gridtally::cover
