// The inner lines and corners of a board, of which the rules fault-free and tatami speak.
#pragma once

#include "family/tile/problem.hpp"

#include <array>

namespace gridtally::tile {

// The lines between the rows, and then those between the columns, of the box around the open
// cells. The seam of a wrap is a line like any other.
class GridLines {
 public:
  explicit GridLines(const Problem& problem);

  Index size() const { return flat_ + upright_; }
  bool is_flat(Index line) const { return line < flat_; }
  // The first cell of the row above the line, or of the column to its left.
  Cell cell_before(Index line) const;
  // Just past its two ends, in half cells.
  std::array<Cell, 2> ends(Index line) const;
  // The lines that have cells of the piece on both sides, ascending.
  std::vector<u32> cutting(const Placement& piece) const;

 private:
  const Problem& problem_;
  Cell first_;
  Cell last_;
  Index flat_ = 0;
  Index upright_ = 0;
};

// The cells around the corner below and to the right of this one, if they are four and all open.
std::optional<std::array<Cell, 4>> cells_around_corner(const Problem& problem, Cell cell);

}  // namespace gridtally::tile
