// Every tiling, found one at a time from the definition.
#pragma once

#include "support.hpp"
#include "tile/problem.hpp"

#include <map>
#include <set>

namespace gridtally::test {

using Tiling = std::vector<tile::Placement>;

inline Tiling sorted(Tiling tiling) {
  std::ranges::sort(tiling);
  return tiling;
}

class BruteForce {
 public:
  BruteForce(const Board& board, const tile::Options& options)
      : problem_(board, options), bare_(cells_of(board)) {
    const tile::Layout layout = problem_.layout({}, "");
    for (i32 r = 0; r < board.rows(); ++r)
      for (i32 c = 0; c < board.columns(); ++c)
        for (u32 shape = 0; shape < layout.shapes.size(); ++shape) {
          const std::vector<Cell> cells = layout.cells({r, c, shape});
          if (std::set(cells.begin(), cells.end()).size() == cells.size())
            by_first_[std::ranges::min(cells)].push_back({{r, c, shape}, cells});
        }
    extend(0);
  }

  // With their weights, and without those of weight 0.
  std::map<Tiling, mpq_class> tilings;
  mpq_class total = 0;

 private:
  void extend(Index place) {
    while (place < bare_.size() && bare_[place] == 0) ++place;
    if (place == bare_.size()) return keep();
    for (const auto& [placement, cells] : by_first_[cell_at(bare_, place)]) {
      if (!std::ranges::all_of(cells,
                               [&](Cell cell) { return is_open(bare_, cell.row, cell.column); }))
        continue;
      for (const Cell cell : cells) bare_(cell.row, cell.column) = 0;
      laid_.push_back(placement);
      extend(place);
      laid_.pop_back();
      for (const Cell cell : cells) bare_(cell.row, cell.column) = 1;
    }
  }

  void keep() {
    for (u32 k = 0; k < problem_.kinds.size(); ++k) {
      const Index used = std::ranges::count(
          laid_, k, [&](const tile::Placement& piece) { return problem_.kind_of[piece.shape]; });
      if (used < problem_.kinds[k].least || used > problem_.kinds[k].most.value_or(used)) return;
    }
    mpq_class weight = 1;
    for (const tile::Placement& piece : laid_)
      weight *= mpq_class(problem_.weights.of(piece)) / problem_.weights.denominator;
    if (weight != 0) tilings[sorted(laid_)] = weight;
    total += weight;
  }

  tile::Problem problem_;
  Cells bare_;
  std::map<Cell, std::vector<std::pair<tile::Placement, std::vector<Cell>>>> by_first_;
  Tiling laid_;
};

inline tile::Weights any_weights(i64 lowest) {
  const auto grid = [&] {
    std::vector rows(any_in(1, 3), std::vector<mpq_class>(any_in(1, 3)));
    for (auto& row : rows)
      for (mpq_class& weight : row) weight = mpq_class(any_in(lowest, 5)) / any_in(1, 3);
    return rows;
  };
  return {grid(), grid()};
}

// Single holes, as many black as white, so that there are usually tilings.
inline Board holed(Index rows, Index columns, Index pairs, u64 seed) {
  Cells cells(rows, columns, 1);
  Random random(seed);
  for (Index left = std::min(2 * pairs, cells.size() / 4 * 2) + cells.size() % 2; left > 0;) {
    const Cell at = cell_at(cells, random.below(cells.size()));
    if ((at.row + at.column + left) % 2 == 1 && std::exchange(cells(at.row, at.column), 0) != 0)
      --left;
  }
  return Board(cells);
}

inline Board any_region(Index most) {
  if (any_in(0, 3) == 0) return any_board(most, most);
  const Index rows = any_in(1, most), columns = any_in(1, most), pairs = any_in(0, most / 2);
  return holed(rows, columns, pairs, any_seed());
}

// Pearson's statistic over every tiling must be within five standard deviations of its mean.
inline void expect_fair_samples(const Board& board, const tile::Options& options) {
  const BruteForce all(board, options);
  ASSERT_GT(all.tilings.size(), 5U);
  const double draws = 40.0 * all.tilings.size(), freedom = all.tilings.size() - 1.0;
  std::map<Tiling, double> seen;
  const auto stream = tile::sample(board, 1, options);
  for (int i = 0; i < draws; ++i) ++seen[sorted(stream().value().placements)];
  double statistic = 0;
  for (const auto& [tiling, weight] : all.tilings) {
    const double expected = draws * mpq_class(weight / all.total).get_d();
    statistic += std::pow(seen[tiling] - expected, 2) / expected;
  }
  EXPECT_EQ(seen.size(), all.tilings.size());
  EXPECT_LT(statistic, freedom + 5 * std::sqrt(2 * freedom)) << options.method;
}

inline void assert_probabilities(const tile::Probabilities& result, const BruteForce& all) {
  std::map<tile::Placement, mpq_class> shares;
  for (const auto& [tiling, weight] : all.tilings)
    for (const tile::Placement& piece : tiling) shares[piece] += weight / all.total;
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    const mpq_class& share = shares[result.layout.placements[i]];
    RC_ASSERT(std::abs(result.values[i] - share.get_d()) < 1e-12);
    if (!result.fractions.empty()) RC_ASSERT(result.fractions[i] == share);
  }
  RC_ASSERT(shares.size() == result.values.size());
}

}  // namespace gridtally::test
