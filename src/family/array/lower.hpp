// Arrays as an automaton.
#pragma once

#include "family/array/problem.hpp"
#include "solve/automata.hpp"

namespace gridtally::array {

// Its choices are the problem's, and it tallies the score. A strip goes along `side`. Throws
// OverLimit.
automata::Lowered lower(const Problem& problem, const automata::Lowering& lowering,
                        std::optional<int> side, Context& context);

}  // namespace gridtally::array
