// Pictures of boards and of grids of numbers.
#pragma once

#include <gridtally/akari.hpp>
#include <gridtally/board.hpp>

#include "render/picture.hpp"

#include <span>

namespace gridtally::render {

Picture draw_board(const Board& board);
// The pixels on the side of a cell, if the picture is from draw_board.
std::optional<i32> cell_size_of(const Picture& picture);
// Black on white until it has lamps, so that it prints well.
Picture draw_lamps(const akari::Attempt& attempt);
// NaN is a wall.
Picture draw_chances(const Board& board, const Grid<double>& chances, const std::string& title);
// Each of the values has a colour.
Picture draw_array(const Board& board, const Numbers& cells, std::span<const i64> values);
// Each cell in the colour of the mean of its corners.
Picture draw_heights(const Board& board, const Grid<double>& heights);
// Red above `middle` and blue below it, with the values written in where they fit.
Picture draw_numbers(const Numbers& grid, i64 middle, const std::string& title);
// As write_numbers, on the same colours.
void write_coloured_numbers(std::ostream& out, const Numbers& grid, i64 middle, bool as_signs);

}  // namespace gridtally::render
