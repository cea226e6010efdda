// Akari puzzles in pages of A4, black on white.
#pragma once

#include <gridtally/akari.hpp>

#include "render/picture.hpp"

namespace gridtally::render {

// Throws OverLimit if the cells would be too small to print, or the pages too many for a picture.
void require_booklet_fits(Index rows, Index columns, Index puzzles);

// The puzzles are of one size, and there is at least one. They come numbered, and then again with
// their lamps, from a new page on.
Picture draw_booklet(const std::vector<akari::Attempt>& solved, const std::string& title);

}  // namespace gridtally::render
