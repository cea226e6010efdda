// One step of a sweep.
#pragma once

#include "engine/sweep/layer.hpp"
#include "engine/sweep/schedule.hpp"

namespace gridtally::sweep {

struct StepOptions {
  Modulus mod;
  bool frees_input = true;
  double other_bytes = 0;  // held elsewhere, against the same budget
  // In place of its count, a state has the least cost of a way to it, in one limb. A move's weight
  // is then its cost, and one without a weight is free.
  bool keeps_least = false;
  bool has_terms = false;  // as for a Rule
};

// The layer after the step. With `frees_input`, nothing may be read from `layer` afterwards.
Layer advance(Layer& layer, const Step& step, const StepOptions& options, Context& context);

}  // namespace gridtally::sweep
