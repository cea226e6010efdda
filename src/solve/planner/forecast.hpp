// How many states a sweep will have, as far as trials can tell.
#pragma once

#include "model/automaton.hpp"

#include <span>
#include <vector>

namespace gridtally::cover {

struct SweepSize {
  double states = 0;  // over all the steps
  double peak = 0;    // in the largest layer
};

struct Forecast {
  // The sweep is very unlikely to be smaller than the first, so that is a ground for refusal.
  SweepSize low = {}, likely = {};
  double count_bits = 0;  // of an exact count at the end
  // Whether `likely` is good to a small factor.
  bool is_firm = false;
};

// Those of an automaton with footprints, as below.
struct Widths {
  explicit Widths(const Automaton& automaton);

  std::vector<int> by_step;
  double stay = 0;
};

// From the start of a sweep. `states` has those before each step that was taken, and after the
// last. `widths` has the frontier's bits before each step, taken or not. An item stays on the
// frontier for `stay` steps, on average.
Forecast forecast_from_start(std::span<const double> states, std::span<const int> widths,
                             double stay);

}  // namespace gridtally::cover
