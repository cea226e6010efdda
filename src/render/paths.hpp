#pragma once

#include <gridtally/path.hpp>

#include "render/picture.hpp"

namespace gridtally::render {

// A line through the cells of each, with a disc on the ends of a path that is not closed.
Picture draw_paths(const Board& board, Wrap wrap, const path::Paths& paths, bool are_closed);

}  // namespace gridtally::render
