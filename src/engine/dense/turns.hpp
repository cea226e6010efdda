// Where the passes of a dense sweep end.
#pragma once

#include "model/automaton.hpp"
#include "run/context.hpp"

#include <vector>

namespace gridtally::dense {

// The first step of each pass, and then the number of steps. The choice is part of the checkpoint
// format.
std::vector<Index> choose_turns(const Automaton& automaton, const Context& context);

int bits_in(Automaton::State mask);

}  // namespace gridtally::dense
