// Pictures of boards and of grids of numbers.
#pragma once

#include <gridtally/board.hpp>

#include "render/picture.hpp"

namespace gridtally::render {

Picture draw_board(const Board& board);
// Red above `middle` and blue below it, with the values written in where they fit.
Picture draw_numbers(const Numbers& grid, i64 middle, const std::string& title);
// As write_numbers, on the same colours.
void write_coloured_numbers(std::ostream& out, const Numbers& grid, i64 middle, bool as_signs);

}  // namespace gridtally::render
