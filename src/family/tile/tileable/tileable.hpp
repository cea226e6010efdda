// Random boards that a set of pieces tiles.
#pragma once

#include <gridtally/tile.hpp>

#include <gridtally/board.hpp>
#include "base/base.hpp"

namespace gridtally::tile {

// A board with at least one open cell, and a tiling of it. A note says if its share of walls is not
// the one asked for. Throws NoSolution if the pieces do not fit the shape.
Layout random_tileable(const Board& shape, double wall_share, u64 seed, const Options& options,
                       const Run& run = {});

}  // namespace gridtally::tile
