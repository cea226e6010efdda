// A reach, checked, in the form that the methods take. It is the same at every cell, but for walls.
#pragma once

#include <gridtally/reach.hpp>

#include "lattice/geometry/geometry.hpp"

namespace gridtally {

// It has axes, leaps or a walk, and never two of them.
struct Stencil {
  static constexpr Index kEndless = INT64_MAX;

  // A ray goes both ways along each of these, for `radius` cells or up to a wall.
  std::vector<Cell> axes = {};
  Index radius = kEndless;
  // Ascending, and without (0, 0).
  std::vector<Cell> leaps = {};
  // The most steps from neighbour to neighbour.
  Index walk = 0;
  // Null on squares. Any other lattice has only walks.
  std::shared_ptr<const Geometry> geometry = {};
  // Rays pass over walls, which count towards the radius.
  bool through = false;

  static Stencil rook() { return {.axes = {{0, 1}, {1, 0}}}; }
  static Stencil neighbours() { return {.leaps = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}}}; }

  // It reaches b from a exactly where this one reaches a from b.
  Stencil reversed() const;
  bool is_mutual() const { return reversed() == *this; }
  // The most rows, or columns, between a cell and one that it reaches.
  Index extent() const;
  // About the most cells that it reaches on such a board.
  double cells_on(const Board& board) const;
  // On any board of so many cells, it reaches no more than this, its own cell included.
  Index most_cells(Index cells) const;
  // For telling one problem's checkpoints from another's. It must not change between versions.
  std::string identity() const;

  friend bool operator==(const Stencil&, const Stencil&) = default;
};

// Ways of asking for one reach give one stencil, such as a rook of radius 1 and "neighbours".
// Throws BadInput.
Stencil stencil_of(const Reach& reach);
// The same on the lattice of this board.
Stencil stencil_of(const Reach& reach, const Board& board);
// The name of a Reach with these leaps.
std::string drawing_of(const Stencil& stencil);

}  // namespace gridtally
