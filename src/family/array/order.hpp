#pragma once

#include "family/array/problem.hpp"
#include "solve/automata.hpp"

namespace gridtally::array {

// By cell: the step that gives it its value, which it shares with its images under the lowering's
// symmetry. A strip goes slice by slice along `side`. The choice is part of the checkpoint format.
std::vector<u32> steps_of_cells(const Problem& problem, const automata::Lowering& lowering,
                                std::optional<int> side, Context& context);

}  // namespace gridtally::array
