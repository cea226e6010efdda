// A cover in one order, as an automaton with footprints.
#pragma once

#include "model/automaton.hpp"
#include "model/cover.hpp"
#include "run/context.hpp"

namespace gridtally::dense {

// It has the moves of engine/sweep/cover/rule.hpp, with no pruning, and a last step that looks at
// the supplies. Throws OverLimit if the frontier does not fit a state.
Automaton automaton_of(const cover::Cover& cover, const cover::Order& order, Context& context);

}  // namespace gridtally::dense
