#include "lattice/motion.hpp"

#include <array>

namespace gridtally {
namespace {

// A shift keeps the order of points, so it must send the first image to the first point.
// for_each(visit) goes through the cells, and holds(cell) says whether a cell is one of them.
template <class ForEach, class Holds>
std::optional<Motion> motion_of(Motion motion, ForEach for_each, Holds holds) {
  const Geometry& geometry = *motion.geometry;
  constexpr Point kLast{INT64_MAX, INT64_MAX, INT64_MAX};
  Point first = kLast, first_image = kLast;
  for_each([&](Cell cell) {
    first = std::min(first, geometry.point_of(cell));
    first_image = std::min(first_image, motion.moved(cell));
  });
  if (first == kLast) return motion;
  if (!geometry.can_shift({}, geometry.cell_of(first) - geometry.cell_of(first_image))) return {};
  std::ranges::transform(first, first_image, motion.shift.begin(), std::minus());
  bool keeps = true;
  for_each([&](Cell cell) {
    keeps = keeps && holds(motion(cell)) && geometry.point_of(motion(cell)) == motion.moved(cell);
  });
  return keeps ? std::optional(motion) : std::nullopt;
}

}  // namespace

std::vector<int> symmetries_in(Group group, const Geometry& geometry) {
  std::vector<int> all{0};
  for (int symmetry = 1; symmetry < geometry.symmetries(); ++symmetry)
    if (group == Group::kAll || (group == Group::kRotations && symmetry < geometry.turns()) ||
        (group == Group::kRectangle && turned({0, 1}, symmetry).row == 0))
      all.push_back(symmetry);
  return all;
}

std::optional<Motion> motion_keeping(const Board& board, const Geometry& geometry, int symmetry) {
  constexpr double kMostCells = 1 << 24;  // a hexagon holds no cells, and may have far more
  if (board.is_hexagon() && 1.0 * board.rows() * board.columns() > kMostCells)
    throw OverLimit("up to symmetry, a hexagon is limited to a box of 2^24 cells");
  const Motion unshifted{&geometry, symmetry, {}};
  // These may be of any size, and have the symmetries of their box's corners.
  if (board.is_rectangle() || board.is_aztec()) {
    const Cell far{board.rows() - 1, board.columns() - 1};
    const std::array corners{Cell{}, Cell{0, far.column}, Cell{far.row, 0}, far};
    return motion_of(
        unshifted, [&](const auto& visit) { std::ranges::for_each(corners, visit); },
        [&](Cell cell) { return std::ranges::count(corners, cell) != 0; });
  }
  const auto is_open = [&](Cell cell) { return board.open(cell.row, cell.column); };
  const auto for_each_open = [&](const auto& visit) {
    for (Index r = 0; r < board.rows(); ++r)
      for (Index c = 0; c < board.columns(); ++c)
        if (board.open(r, c)) visit(Cell{r, c});
  };
  return motion_of(unshifted, for_each_open, is_open);
}

}  // namespace gridtally
