#include "family/tile/sweep_cost.hpp"

#include "family/tile/lower.hpp"
#include "family/tile/task.hpp"

#include <algorithm>

namespace gridtally::tile {
namespace {

// Hardly any pieces can be swept across more than kWidest cells.
Board stand_in_for(const Problem& problem) {
  constexpr Index kWidest = 48;
  constexpr double kPlacements = 2e4;
  const Board& board = problem.board;
  if (board.is_aztec()) return Board::aztec(std::min(board.rows() / 2, kWidest));
  if (board.is_hexagon()) {
    std::array<Index, 3> sides = board.sides();
    for (Index& side : sides) side = std::min(side, kWidest / 2);
    return Board::hexagon(sides);
  }
  const Index side = std::min({board.rows(), board.columns(), kWidest});
  const Index length = std::max(2 * side, std::lround(kPlacements / side / problem.shapes.size()));
  const bool is_upright = board.columns() <= board.rows();
  return Board::rectangle(std::min(board.rows(), is_upright ? length : side),
                          std::min(board.columns(), is_upright ? side : length));
}

}  // namespace

bool is_priced_by_a_smaller_board(const Problem& problem) {
  constexpr double kMostListed = 2e5;
  return !is_drawn(problem.board) && !problem.laid && problem.symmetry == 0 &&
         area(problem.board) * problem.shapes.size() > kMostListed;
}

Cost sweep_cost(const Problem& problem, SweepPricing pricing, Context& context) {
  constexpr double kBytesPerPlacement = 130;
  Problem priced = problem;
  if (is_priced_by_a_smaller_board(problem)) priced.set_board(stand_in_for(problem));
  const cover::Plan plan =
      cover::plan({.cover = cover_to_count(priced, context),
                   .goal = pricing.keeps_all ? cover::Goal::kSample : cover::Goal::kCount,
                   .method = std::string(cover::kBySweep),
                   .mod = problem.mod,
                   .hints = {.smaller = smaller_covers(priced, context)}},
                  context);
  Cost cost = pricing.closely ? plan.closer_cost() : plan.cost;
  const double times = area(problem.board) / area(priced.board);
  if (times == 1) return cost;
  // Exact counts grow longer too, and how much that tells is in doubt.
  const double longer = problem.mod ? 1 : std::sqrt(times);
  return {cost.seconds * times * longer,
          cost.bytes * (pricing.keeps_all ? times : 1) * longer +
              kBytesPerPlacement * area(problem.board) * problem.shapes.size(),
          cost.slack * longer};
}

}  // namespace gridtally::tile
