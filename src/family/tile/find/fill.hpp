// A tiling of a board of any size: fill it greedily, and mend exactly where that sticks.
#pragma once

#include "engine/search/race.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

// It honours every option, and takes time and memory linear in the cells where the pieces are
// supple. It refutes only a board that has a small part which no pieces can cover. Nothing if the
// given pieces do not fit, or leave no cell. The problem must outlive it.
std::optional<cover::Racer<std::vector<Placement>>> filling(const Problem& problem,
                                                            Context& context);

}  // namespace gridtally::tile
