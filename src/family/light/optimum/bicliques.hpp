// Cuts for the integer program of the fewest lamps.
#pragma once

#include "base/adjacency.hpp"
#include "engine/solvers/integer_program.hpp"

namespace gridtally::light {

// The variables are one for each row segment, then for each column segment, then for each edge.
// Returns rows that `point` breaks, and that every lighting by lamps that keep apart obeys.
std::vector<IntegerProgram::Row> broken_bicliques(const Adjacency& edges, Index rights,
                                                  std::span<const double> point,
                                                  const Context& context);

}  // namespace gridtally::light
