// The rules, as they are stated. It follows the light and not the segments, so it checks the
// solvers.
#include "family/akari/deduce.hpp"
#include "family/light/rays.hpp"

namespace gridtally::akari {

std::vector<Fault> check(const Attempt& attempt) {
  const Puzzle& puzzle = attempt.puzzle;
  const Cells cells = open_cells(puzzle);
  const light::Shine light = light::shine(cells, attempt.lamps);
  std::vector<Fault> faults;
  faults.reserve(light.on_walls.size());
  for (const Cell lamp : light.on_walls)
    faults.push_back({lamp, "a lamp must stand on an open cell"});
  for (const auto& [lamp, other] : light.clashes)
    faults.push_back({lamp, "the lamp lights the one at " + describe(other)});
  Cells has_lamp(cells.rows(), cells.columns());
  for (const Cell lamp : attempt.lamps)
    if (is_open(cells, lamp.row, lamp.column)) has_lamp(lamp.row, lamp.column) = 1;
  for (Index i = 0; i < puzzle.size(); ++i) {
    if (cells[i] != light.lit[i]) faults.push_back({cell_at(puzzle, i), "the cell is dark"});
    int beside = 0;
    for_each_beside(puzzle, i, [&](u32 other) { beside += has_lamp[other]; });
    if (puzzle[i] >= 0 && beside != puzzle[i])
      faults.push_back(
          {cell_at(puzzle, i),
           fmt::format("the clue is {}, and the lamps beside it are {}", +puzzle[i], beside)});
  }
  std::ranges::stable_sort(faults, {}, &Fault::cell);
  return faults;
}

}  // namespace gridtally::akari
