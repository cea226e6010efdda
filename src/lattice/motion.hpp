// A symmetry of a lattice, followed by the shift that brings a board back onto itself.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/symmetry.hpp>

#include "lattice/geometry/geometry.hpp"

#include <optional>

namespace gridtally {

struct Motion {
  const Geometry* geometry;
  int symmetry;
  Point shift;

  Point moved(Cell cell) const {
    Point point = geometry->image(geometry->point_of(cell), symmetry);
    std::ranges::transform(point, shift, point.begin(), std::plus());
    return point;
  }
  Cell operator()(Cell cell) const { return geometry->cell_of(moved(cell)); }
};

// Their numbers, the identity first. Group::kRectangle is for squares.
std::vector<int> symmetries_in(Group group, const Geometry& geometry);

// Nothing if the image of the open cells has another shape. A margin of wall does not matter. The
// geometry is the board's, and must outlive the motion.
std::optional<Motion> motion_keeping(const Board& board, const Geometry& geometry, int symmetry);

}  // namespace gridtally
