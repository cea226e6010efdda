// Numbers and letters that count the rows or the columns of a grid, and are no cells.
#pragma once

#include "formats/grid/reading.hpp"

namespace gridtally {

// A fault if an edge of the grid looks like those, and the rules say that it has none.
std::optional<ReadFault> fault_of_labels(const Reading& reading, const GridRules& rules);

}  // namespace gridtally
