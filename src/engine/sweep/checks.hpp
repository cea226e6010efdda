// A rule's contract and the sweep's invariants, checked under Tuning::check_invariants. Each
// function throws std::logic_error with the words of what does not hold.
#pragma once

#include "engine/sweep/sweep.hpp"

namespace gridtally::sweep {

// What can be told of a rule without running it.
void check_rule(const Rule& rule);

// The moves of the sweep's next step, tried on a sample of its states.
void check_step(const Rule& rule, const Sweep& sweep, bool prune);

// A layer whose keys have so many bits.
void check_layer(const Layer& layer, int bits, Modulus mod, bool has_terms = false);

}  // namespace gridtally::sweep
