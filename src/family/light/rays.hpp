// The independent check on every placement: it follows the light, and knows nothing of segments.
#pragma once

#include "lattice/cells.hpp"

namespace gridtally::light {

struct Shine {
  Cells lit;
  // Pairs of lamps that light each other.
  std::vector<std::pair<Cell, Cell>> clashes;
  std::vector<Cell> on_walls;
};

Shine shine(const Cells& cells, std::span<const Cell> lamps);

}  // namespace gridtally::light
