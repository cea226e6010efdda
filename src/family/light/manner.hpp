// How lamps shine in a scene, checked, and what a placement of them lights.
#pragma once

#include <gridtally/light.hpp>

#include "lattice/reach.hpp"
#include "run/method.hpp"

namespace gridtally::light {

struct Manner {
  Stencil stencil = Stencil::rook();
  Wrap wrap = Wrap::kNone;
  bool total = false;
  std::vector<Cell> given = {};  // ascending, and on open cells

  // Whether it is that of a bare Board.
  bool is_plain() const { return *this == Manner(); }
  friend bool operator==(const Manner&, const Manner&) = default;
};

// What the scene does not need is left out, such as a radius longer than the board. Throws
// BadInput.
Manner manner_of(const Scene& scene);

inline constexpr Feature kWalls{"a board with walls"}, kReach{"this reach"}, kWrap{"a wrap"},
    kTotal{"lamps that leave their own cell dark"}, kGiven{"lamps on the board"};
// Those of these five that apply, and then the others.
Features features_of(const Board& board, const Manner& manner, Features others);

// 1 on these cells of the board.
Cells marked(const Cells& cells, std::span<const Cell> some);

// For each cell, how many of these lamps light it. With `as_check`, by other code.
Grid<u32> lamps_lighting(const Cells& cells, const Cells& lamps, const Manner& manner,
                         Context& context, bool as_check = false);

// Of these lamps alone, given or not. It shares no code with a Network, but for a walk and for
// diagonals on a wrap.
Inspection inspect(const Cells& cells, std::span<const Cell> lamps, const Manner& manner,
                   Context& context, bool as_check = false);

// Throws VerifyFailed unless these lamps, which ascend, are a placement under those rules. It
// ignores the deadline, since the best by then must still be checked.
void require_placement(const Cells& cells, std::span<const Cell> lamps, const Manner& manner,
                       bool apart, bool partial, const Context& context);

}  // namespace gridtally::light
