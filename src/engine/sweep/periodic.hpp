// Models that grow a slice at a time, such as those of the strips of one width.
#pragma once

#include "engine/sweep/sweep.hpp"

namespace gridtally::sweep {

struct Periodic {
  // Without pruning, in an order that goes slice by slice. Any counter is the same at all lengths.
  std::function<Model(Index length)> model_of;
  // Farther than this from both ends, every slice takes the same steps.
  Index margin = 0;
};

// A proven bound on the order of the linear recurrence that their counts obey, from the length 0
// on. Throws OverLimit if it is above `most_order`.
Index proven_order(const Periodic& family, Context& context, Index most_order = 2000);

// The counts of many lengths from one sweep. The sweep of the longest model stops a margin short of
// each length, and the last steps of a short model finish a copy of its states. So a count costs a
// margin of slices, however long it is.
class LongCounts {
 public:
  LongCounts(const Periodic& family, Index longest, Modulus mod, Context& context);

  static Index shortest(const Periodic& family) { return 2 * family.margin + 1; }
  // Lengths must not decrease from call to call, and none is below `shortest`.
  mpz_class count(Index length);

 private:
  Context& context_;
  Modulus mod_;
  Model long_, short_;
  Index steps_each_, slices_of_ending_;
  Sweep sweep_;
  std::vector<Step> ending_;
  std::vector<Schedule::Slot> first_slots_, last_slots_;  // of the ending
};

}  // namespace gridtally::sweep
