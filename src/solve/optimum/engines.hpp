// The ways to work on a quest, which must outlive them. Each file says how its own goes.
#pragma once

#include "solve/optimum/quest.hpp"

namespace gridtally::cover {

// Adds options to these, one for each item that is short, and offers the result if it is a
// solution.
void complete_greedily(Quest& quest, const Solution& start = {});

// Each of these three can settle a quest by itself.
std::unique_ptr<Engine> sweep_engine(Quest& quest);
std::unique_ptr<Engine> search_engine(Quest& quest);
std::unique_ptr<Engine> program_engine(Quest& quest);
// This one only lowers the cost of the best.
std::unique_ptr<Engine> repair_engine(Quest& quest);

}  // namespace gridtally::cover
