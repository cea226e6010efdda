// Covers that grow a slice at a time, such as those of the strips of one width.
#pragma once

#include "engine/sweep/cover/rule.hpp"

namespace gridtally::cover {

struct Periodic {
  // Without pruning, in an order that goes slice by slice. It has no counters.
  std::function<std::unique_ptr<Rule>(Index length)> rule_of;
  // Farther than this from both ends, every slice takes the same steps.
  Index margin = 0;
};

// A proven bound on the order of the linear recurrence that their counts obey, from the length 0
// on. Throws OverLimit if it is above `most_order`.
Index proven_order(const Periodic& family, Index most_order, Context& context);

}  // namespace gridtally::cover
