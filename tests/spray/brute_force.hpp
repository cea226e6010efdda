// Sprayers by the definition.
#pragma once

#include "family/spray/field.hpp"
#include "support.hpp"

namespace gridtally::test {

inline Numbers planted_field(const Board& board, const spray::Options& options, Index gaps,
                             u64 seed) {
  Random random(seed);
  Numbers plan(board.rows(), board.columns(), kWall);
  const std::vector<Cell> cells = open_cells(board);
  for (const Cell cell : cells)
    plan(cell.row, cell.column) = random.between(options.lowest, options.highest);
  Numbers field = spray::apply(plan, options.base);
  for (; gaps > 0 && !cells.empty(); --gaps) {
    const Cell cell = cells[random.below(cells.size())];
    field(cell.row, cell.column) = kUnknown;
  }
  return field;
}

inline std::vector<Numbers> every_plan(const Board& board, const Numbers& field,
                                       const spray::Options& options) {
  const std::vector<Cell> cells = open_cells(board);
  const std::vector<u64> sights = sight_masks(board);
  std::vector<Numbers> plans;
  std::vector<i64> strengths(cells.size(), options.lowest);
  for (std::size_t wheel = 0; wheel <= cells.size();) {
    bool fits = !options.sources ||
                std::ssize(cells) - std::ranges::count(strengths, 0) == *options.sources;
    for (std::size_t i = 0; i < cells.size() && fits; ++i) {
      i64 value = options.base;
      for (std::size_t j = 0; j < cells.size(); ++j) value += (sights[i] >> j & 1) * strengths[j];
      fits = field(cells[i].row, cells[i].column) == kUnknown ||
             field(cells[i].row, cells[i].column) == value;
    }
    if (fits) plans.push_back(field);
    for (std::size_t i = 0; i < cells.size() && fits; ++i)
      plans.back()(cells[i].row, cells[i].column) = strengths[i];
    for (wheel = 0; wheel < cells.size() && strengths[wheel]++ == options.highest; ++wheel)
      strengths[wheel] = options.lowest;
    if (wheel == cells.size()) break;
  }
  return plans;
}

// kUnknown wherever two of the plans differ.
inline Numbers shared_strengths(const std::vector<Numbers>& plans) {
  Numbers shared = plans[0];
  for (const Numbers& plan : plans)
    for (Index i = 0; i < plan.size(); ++i)
      if (shared[i] != plan[i]) shared[i] = kUnknown;
  return shared;
}

}  // namespace gridtally::test
