// Looks at the clock by the work that is done, for a loop whose turns may be tiny or long.
#pragma once

#include "base/workers.hpp"

namespace gridtally {

// It serves one thread.
class Pace {
 public:
  explicit Pace(const Workers& workers) : workers_(workers) {}

  // A unit of work is a few nanoseconds. Throws if the work is to stop.
  void spend(Index work) {
    if (is_due(work)) workers_.check();
  }
  // The same, for a caller that stops in its own way. The first call is due.
  bool is_due(Index work) {
    constexpr Index kWorkPerCheck = 1 << 15;
    left_ -= work;
    if (left_ > 0) return false;
    left_ = kWorkPerCheck;
    return true;
  }

 private:
  const Workers& workers_;
  Index left_ = 0;
};

}  // namespace gridtally
