// The cells that a stencil reaches on a board. A cell goes by its place in reading order.
//
// A cell that is reached twice, as it may be across a seam, counts once. No cell reaches itself
// here, even round a wrap: each family says what becomes of a lamp's or a press's own cell.
#pragma once

#include "lattice/cells.hpp"
#include "lattice/stencil.hpp"

namespace gridtally {

// The place of the cell so far from that one, across the seams. Nothing off the board or on a wall.
std::optional<u32> open_place(const Cells& cells, Cell from, Cell offset, Wrap wrap);

// The cells along which its rays go: the open ones, or all of the box if they pass through walls.
Cells cells_passed(const Cells& cells, const Stencil& stencil);

// Lists them cell by cell, in time that goes with the list. It serves one thread.
class Reacher {
 public:
  // The cells must outlive it. Throws OverLimit past 2^31 of them.
  Reacher(const Cells& cells, Stencil stencil, Wrap wrap);

  // The open cells that it reaches from an open one, in no order. Valid until the next call.
  std::span<const u32> from(u32 place);

 private:
  void add(u32 place);
  void follow_ray(u32 start, Cell step);
  void walk();

  const Cells& cells_;
  Stencil stencil_;
  Cells box_;  // only for rays that pass through walls
  Wrap wrap_;
  std::vector<u32> found_;  // the start, and then the others
  std::vector<bool> is_found_;
};

// A line is a run of open cells along an axis, from wall to wall. On a wrap it may be a loop.
// Calls visit(places, is_loop) for each, with its cells in order.
void for_each_line(const Cells& cells, Cell axis, Wrap wrap,
                   const std::function<void(std::span<const u32>, bool)>& visit);

// For each open cell: how many of those that it reaches are marked. Marks are 0 or 1, and 0 on
// walls. It is linear in the cells, except that a walk is walked from each of them, and so is a
// diagonal ray on a wrap with walls or with some cells unmarked.
Grid<u32> marks_reached(const Cells& cells, const Cells& marks, const Stencil& stencil, Wrap wrap,
                        Context& context);
Cost cost_of_marks_reached(const Board& board, const Stencil& stencil, Wrap wrap);

// The same by other code, as a check: each marked cell adds 1 to all those that reach it.
Grid<u32> marks_reached_backwards(const Cells& cells, const Cells& marks, const Stencil& stencil,
                                  Wrap wrap, Context& context);
Cost cost_of_listing(const Board& board, const Stencil& stencil);

}  // namespace gridtally
