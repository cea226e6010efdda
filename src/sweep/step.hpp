// One step of a sweep.
#pragma once

#include "sweep/layer.hpp"
#include "sweep/schedule.hpp"

namespace gridtally::sweep {

struct StepOptions {
  Modulus mod;
  bool frees_input = true;
  double other_bytes = 0;  // held elsewhere, against the same budget
};

// Each move gives a sorted run of new keys. Their range is cut into cache-sized tasks, and a task
// scans, merges and sums its part of every run.
Layer advance(Layer& layer, const Step& step, const StepOptions& options, Context& context);

}  // namespace gridtally::sweep
