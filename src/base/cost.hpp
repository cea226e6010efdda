// What a piece of work is predicted to take.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridtally {

// The time of a search, which nothing predicts.
inline constexpr double kUnknownTime = std::numeric_limits<double>::quiet_NaN();

// A model of the work, and never a measurement, so it does not move with the machine's load.
struct Cost {
  double seconds = 0;
  double bytes = 0;
  // The factor by which both may be too high. Work is refused only if it is over a limit by more.
  double slack = 1;

  bool is_known() const { return !std::isnan(seconds); }
  Cost times(double repeats) const { return {seconds * repeats, bytes, slack}; }
  // With all the slack taken off.
  Cost least() const { return {seconds / slack, bytes / slack}; }
  // This, and then that.
  Cost then(const Cost& next) const {
    return {seconds + next.seconds, std::max(bytes, next.bytes), std::max(slack, next.slack)};
  }
};

}  // namespace gridtally
