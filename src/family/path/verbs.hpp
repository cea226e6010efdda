#pragma once

#include <gridtally/path.hpp>

#include "family/strips.hpp"

namespace gridtally::path {

// For a series. The maze gives all but the board. A board that lacks one of its cells has no path.
Counter counter_of(const Maze& maze, const Options& options);
// Whether the board has the maze's cells, and its ends differ there.
bool has_its_cells(const Maze& maze);

}  // namespace gridtally::path
