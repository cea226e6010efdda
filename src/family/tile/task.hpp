// A question about tilings, as the planner takes it.
#pragma once

#include "family/tile/problem.hpp"
#include "solve/planner.hpp"

#include <string_view>

namespace gridtally::tile {

// For PlanHints::smaller. Empty unless the board has a plain shape.
Stream<cover::Cover> smaller_covers(const Problem& problem, Context& context);

// The count of the tilings that problem.symmetry keeps. The context must outlive it.
cover::Task task_to_count(const Problem& problem, std::string_view method, Context& context);

}  // namespace gridtally::tile
