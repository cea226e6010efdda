// Fault-free tilings of a rectangle, from the plain counts of smaller rectangles.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// Nothing without the rule.
std::optional<Cost> fault_lines_cost(const Problem& problem, Context& context);
mpz_class count_by_fault_lines(const Problem& problem, Context& context);

}  // namespace gridtally::tile
