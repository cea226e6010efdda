#include "family/tile/rules/grid_lines.hpp"

namespace gridtally::tile {

GridLines::GridLines(const Problem& problem) : problem_(problem) {
  Context untimed({.threads = 1});
  std::tie(first_, last_) = bounds_of(problem.board, untimed);
  if (last_.row < 0) return;
  flat_ = last_.row - first_.row;
  upright_ = last_.column - first_.column;
  if (problem.wrap != Wrap::kNone) {
    first_.column = 0;
    upright_ = problem.board.columns();
  }
  if (problem.wrap == Wrap::kTorus) {
    first_.row = 0;
    flat_ = problem.board.rows();
  }
}

Cell GridLines::cell_before(Index line) const {
  return first_ + (is_flat(line) ? Cell{line, 0} : Cell{0, line - flat_});
}

std::array<Cell, 2> GridLines::ends(Index line) const {
  const auto [row, column] = cell_before(line);
  if (is_flat(line))
    return {Cell{2 * row + 1, 2 * first_.column - 1}, Cell{2 * row + 1, 2 * last_.column + 1}};
  return {Cell{2 * first_.row - 1, 2 * column + 1}, Cell{2 * last_.row + 1, 2 * column + 1}};
}

std::vector<u32> GridLines::cutting(const Placement& piece) const {
  const Form& form = problem_.shapes[piece.shape].cells;
  std::vector<u32> lines;
  for (Index down = 0; down < form.back().row; ++down)
    lines.push_back(problem_.wrapped({piece.row + down, 0}).row - first_.row);
  const Index last_column = std::ranges::max(form, {}, &Cell::column).column;
  for (Index across = 0; across < last_column; ++across)
    lines.push_back(flat_ + problem_.wrapped({0, piece.column + across}).column - first_.column);
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

std::optional<std::array<Cell, 4>> cells_around_corner(const Problem& problem, Cell cell) {
  std::array<Cell, 4> around{Cell{0, 0}, Cell{0, 1}, Cell{1, 0}, Cell{1, 1}};
  for (Cell& each : around) {
    each = problem.wrapped(cell + each);
    if (!problem.board.open(each.row, each.column)) return {};
  }
  if (around[0] == around[1] || around[0] == around[2]) return {};
  return around;
}

}  // namespace gridtally::tile
