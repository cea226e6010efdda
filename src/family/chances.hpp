#pragma once

#include <gridtally/light.hpp>

#include <cmath>
#include <span>

namespace gridtally {

// These cells have those chances, and any other open cell has none.
inline light::Coverage chances_on(const Board& board, std::span<const Cell> cells,
                                  std::span<const mpq_class> chances, Route route) {
  light::Coverage all{Grid<double>(board.rows(), board.columns()), 0, std::move(route)};
  all.fractions.resize(all.chance.size());
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) all.chance(r, c) = board.open(r, c) ? 0 : NAN;
  mpq_class sum = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    all.chance(cells[i].row, cells[i].column) = chances[i].get_d();
    all.fractions[cells[i].row * board.columns() + cells[i].column] = chances[i];
    sum += chances[i];
  }
  all.expected = sum.get_d();
  return all;
}

}  // namespace gridtally
