// The model for questions that no cover can state, such as "the chosen edges form one loop".
//
// An automaton takes a fixed number of steps, from the state 0 back to the state 0. At each step a
// state has some transitions, and a solution is one transition for each step. This one spells the
// words of three letters with no two 1s together. Its state is the letter before:
//
//     step 0, 1:   0 --0--> 0     0 --1--> 1     1 --0--> 0
//     step 2:      0 --0--> 0     0 --1--> 0     1 --0--> 0
//
// A cover becomes the same thing on its way to the sweep (engine/sweep/cover/rule.hpp), but with
// transitions that add constants, which the sweep takes far more quickly.
#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <functional>
#include <optional>
#include <vector>

namespace gridtally {

struct Automaton {
  using State = u128;
  struct Transition {
    State next = 0;
    // What a solution records of it. Those of one state and step differ.
    u32 label = 0;
    u32 weight = 0;  // a place in `weights`
    u32 tally = 0;   // added to the number by which a count is split
  };

  Index steps = 0;
  // Every state is below 2 to this power, which is at most 127. For the sorted sweep it is at most
  // 126 with the bits of `most_tally`.
  int state_bits = 1;
  // Adds those of a state. Threads call it at the same time. At the last step, one that does not
  // lead to 0 is dropped.
  std::function<void(Index step, State state, std::vector<Transition>& transitions)> transitions;
  // A solution weighs the product of its transitions' weights, which are positive. The first is 1.
  std::vector<mpz_class> weights = {1};
  // A solution whose tally is not within these is dropped.
  u32 least_tally = 0, most_tally = 0;

  // The rest is for the dense sweep, which cuts states in two. It gives `transitions` only a half:
  // the bits that some steps touch, and others, with 0 in place of the rest.

  struct Footprint {
    State touched = 0;  // the bits that the step reads or changes
    State alive = 0;    // those that may be set after it
  };
  // The moment before a step at which the other half becomes the one that is stepped.
  struct Turn {
    Index step = 0;
    State waiting = 0;  // the bits of that other half
    State kept = 0;     // of the half in hand, the bits that wait from now on
  };
  struct Halves {
    State kept = 0, handed = 0;
  };
  struct Handover {
    std::function<Halves(State word)> split;  // no two words alike
    // Nothing if those two are parts of no state.
    std::function<std::optional<State>(State handed, State waiting)> join;
  };

  std::vector<Footprint> footprints;  // by step, or empty if its states cannot be cut
  // For halves that bear on each other by more than bits, as where a bit says what is connected.
  // Without it, the bits that are not kept are handed over.
  std::function<Handover(const Turn&)> handover;
};

}  // namespace gridtally
