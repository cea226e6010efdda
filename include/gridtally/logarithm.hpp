// The natural logarithm of a count.
#pragma once

#include <gridtally/run.hpp>

namespace gridtally {

struct Logarithm {
  /// Minus infinity if the count is 0.
  double value = 0;
  Route route;
};

}  // namespace gridtally
