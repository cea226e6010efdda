// The course along which to sweep a network, and the states that it will have.
#pragma once

#include "family/light/count.hpp"
#include "family/light/lower.hpp"

namespace gridtally::light {

struct Plan {
  cover::Cover cover;  // as from cover_for_sweep
  cover::Order order;
  double states = 0;  // over all the steps
  double most_states = 0;
  double slack = 1;  // by which both may be too high

  // The options' modulus and number of lamps matter, and the context's threads.
  Cost cost(const Counting& question, const Context& context) const;
  // Of a sweep that keeps all its steps.
  double kept_bytes(const Counting& question) const;
};

// The choice rests on counted work alone, and is part of the checkpoint format. A `detour` winds,
// and goes backwards. With `closely`, it may take seconds, and the order may be another.
Plan plan_for(const Network& network, bool detour, bool closely, Context& context);

}  // namespace gridtally::light
