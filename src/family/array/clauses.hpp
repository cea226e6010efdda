#pragma once

#include "family/array/problem.hpp"

namespace gridtally::array {

// One array, by a SAT solver, for a board of any width. It pays no heed to the score. Throws
// NoSolution if there is none.
cover::Solution by_clauses(const Problem& problem, u64 seed, Context& context);

}  // namespace gridtally::array
