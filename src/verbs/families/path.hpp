// From a request to the question of the library's `path`.
#pragma once

#include "verbs/request.hpp"

#include <gridtally/path.hpp>

namespace gridtally::verbs {

// With what the options add to it.
path::Maze maze_with(path::Maze maze, const Request& request);

}  // namespace gridtally::verbs
