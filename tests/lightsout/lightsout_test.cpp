#include "support.hpp"

#include <set>

namespace gridtally::test {
namespace {

using lightsout::Lights;

std::set<Cell> reached(const Board& board, Cell from, const lightsout::Options& options) {
  std::set<Cell> cells{from};
  for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
    Cell at = from;
    for (int steps = options.reach == lightsout::Reach::kLines ? 9 : 1; steps > 0; --steps) {
      at = {at.row + step.row, at.column + step.column};
      if (options.wrap != Wrap::kNone) at.column = (at.column + board.columns()) % board.columns();
      if (options.wrap == Wrap::kTorus) at.row = (at.row + board.rows()) % board.rows();
      if (!board.open(at.row, at.column)) break;
      cells.insert(at);
    }
  }
  return cells;
}

lightsout::Options any_game() {
  return {one_of({2, 2, 2, 3, 4, 6, 8, 9}), static_cast<lightsout::Reach>(any_in(0, 1)),
          static_cast<Wrap>(any_in(0, 2))};
}

}  // namespace

RC_GTEST_PROP(LightsOut, MatchesBruteForce, (bool all_on)) {
  lightsout::Options options = any_game();
  const Board board = options.states == 2  ? any_board(4, 4)
                      : options.states < 5 ? any_board(3, 3)
                                           : any_board(2, 3);
  const std::vector<Cell> cells = open_cells(board);
  RC_PRE(std::pow(options.states, cells.size()) < 70000);
  Lights lights(board.rows(), board.columns(), lightsout::kMissing);
  std::vector<std::set<Cell>> reach;
  for (const Cell cell : cells)
    lights(cell.row, cell.column) = all_on ? 1 : any_in(0, options.states - 1),
                     reach.push_back(reached(board, cell, options));

  Lights now = lights;
  std::vector<int> presses(cells.size());
  Index solutions = 0, fewest = INT64_MAX;
  for (std::size_t wheel = 0;;) {
    if (std::ranges::max(now.values()) <= 0)
      ++solutions,
          fewest = std::min<Index>(fewest, std::accumulate(presses.begin(), presses.end(), 0));
    for (wheel = 0; wheel < cells.size(); ++wheel) {
      for (const Cell cell : reach[wheel])
        now(cell.row, cell.column) = (now(cell.row, cell.column) + 1) % options.states;
      if ((presses[wheel] = (presses[wheel] + 1) % options.states) != 0) break;
    }
    if (wheel == cells.size()) break;
  }
  RC_ASSERT(lightsout::count(lights, options, {.verify = true}).value == solutions);
  options.fewest = true;
  if (solutions == 0) RC_ASSERT_THROWS_AS(lightsout::solve(lights, options), lightsout::Unsolvable);
  for (const auto& run : every_target())
    if (solutions > 0) RC_ASSERT(lightsout::solve(lights, options, run).total == fewest);
}

RC_GTEST_PROP(LightsOut, PolynomialsMatchTheChase, ()) {
  const Index rows = any_in(1, 40), columns = any_in(1, 40);
  const lightsout::Options options{.states = one_of({2, 2, 3, 5}),
                                   .wrap = static_cast<Wrap>(any_in(0, 2))};
  RC_ASSERT(lightsout::nullity(Board::rectangle(rows, columns), options, {.verify = true})
                .route.verified_by == "chase");
}

RC_GTEST_PROP(LightsOut, BothDirectionsAgreeWithMissingCells, ()) {
  const Board board = any_board(25, 25);
  RC_ASSERT(!lightsout::count(board, any_game(), {.verify = true}).route.verified_by.empty());
}

TEST(LightsOut, FindsTheMinimumOnEveryTarget) {
  for (const auto& run : every_target())
    EXPECT_EQ(lightsout::solve(Board::rectangle(30, 30), {.fewest = true}, run).total,
              376);  // OEIS A075464
}

}  // namespace gridtally::test
