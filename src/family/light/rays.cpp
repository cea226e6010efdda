#include "family/light/rays.hpp"

namespace gridtally::light {

Shine shine(const Cells& cells, std::span<const Cell> lamps) {
  Shine result{Cells(cells.rows(), cells.columns())};
  Cells has_lamp = result.lit;
  for (const Cell lamp : lamps) {
    if (!is_open(cells, lamp.row, lamp.column))
      result.on_walls.push_back(lamp);
    else if (std::exchange(has_lamp(lamp.row, lamp.column), 1) != 0)
      result.clashes.emplace_back(lamp, lamp);
  }
  for (const Cell lamp : lamps)
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}})
      for (Cell at = lamp; is_open(cells, at.row, at.column);
           at = {at.row + step.row, at.column + step.column}) {
        result.lit(at.row, at.column) = 1;
        if (at == lamp || has_lamp(at.row, at.column) == 0) continue;
        if (lamp < at) result.clashes.emplace_back(lamp, at);
        break;  // that lamp lights the rest
      }
  return result;
}

}  // namespace gridtally::light
