// Across the short side, of m cells, Kasteleyn's matrix falls apart into sine waves. Wave k is a
// single line of n cells, on which a domino weighs 1 and a bare cell y = 2 cos(k pi / (m + 1)).
// With F(x) the total weight of a line of x cells, F(x) = y F(x - 1) + F(x - 2).
//
// The count is the product of F(n) over the waves with y > 0. Let s be the wave's height at a cell.
// A domino with a cells before it along the long side, and b after it, then has the share
//
//     the sum over the waves of  s(one cell) s(the other) F(a) F(b) / F(n).
//
// F grows as r^x, where r - 1/r = y, and that factor is taken out. Nothing else is large, and the
// recurrence only adds, so rounding stays near 1e-13. Time: n m^2, in one product of matrices.
#include "dimer/rectangle/waves.hpp"

#include "engine/eliminate/floating/block.hpp"

#include <numbers>

namespace gridtally::dimer {
namespace {

constexpr long double kPi = std::numbers::pi_v<long double>;

// As a sine, so that it is exactly 0 for the middle wave, and accurate near it.
long double bare_weight(Index wave, Index across) {
  return 2 * std::sin(kPi * (across + 1 - 2 * wave) / (2.0L * (across + 1)));
}

}  // namespace

Cost waves_cost(const Board& rectangle) {
  constexpr double kSecondsPerCell = 1e-7, kSecondsPerProduct = 2e-10, kBytesPerCell = 70;
  const double side = std::min(rectangle.rows(), rectangle.columns());
  return {area(rectangle) * (kSecondsPerCell + kSecondsPerProduct * side),
          kBytesPerCell * area(rectangle)};
}

Shares prob_by_waves(const Board& rectangle, Context& context) {
  const bool is_wide = rectangle.rows() <= rectangle.columns();
  const Index across = std::min(rectangle.rows(), rectangle.columns());
  const Index along = std::max(rectangle.rows(), rectangle.columns());
  const Index waves = (across + 1) / 2;
  // By whether the domino lies across: the two factors of the sum.
  std::array heights{eliminate::Block<double>(across, waves),
                     eliminate::Block<double>(across, waves)};
  std::array lines{eliminate::Block<double>(waves, along), eliminate::Block<double>(waves, along)};
  context.for_each_in_order(waves, [&](Index k) {
    const long double bare = bare_weight(k + 1, across), growth = std::exp(std::asinh(bare / 2));
    std::vector<long double> totals{1, bare / growth};
    while (std::ssize(totals) <= along)
      totals.push_back((bare * totals.back() + totals.end()[-2] / growth) / growth);
    for (Index x = 0; x < along; ++x) {
      const long double before = totals[x] / totals[along] / growth;
      if (x + 1 < along)
        lines[0](k, x) = static_cast<double>(before * totals[along - x - 2] / growth);
      lines[1](k, x) = static_cast<double>(before * totals[along - x - 1]);
    }
    // The wave with -y gives as much again.
    const double norm = (bare == 0 ? 2.0 : 4.0) / (across + 1);
    const auto height = [&](Index cell) {
      const Index turns = (k + 1) * (cell + 1) % (2 * (across + 1));
      return std::sin(std::numbers::pi * turns / (across + 1));
    };
    for (Index cell = 0; cell < across; ++cell)
      for (const Index way : {0, 1})
        heights.at(way)(cell, k) = norm * height(cell) * height(cell + way);
  });
  std::array sums{eliminate::Block<double>(across, along), eliminate::Block<double>(across, along)};
  for (const Index way : {0, 1})
    eliminate::add_product<double>(sums.at(way).all(), heights.at(way).all(), lines.at(way).all(),
                                   context);

  Shares shares;
  for (i32 r = 0; r < rectangle.rows(); ++r)
    for (i32 c = 0; c < rectangle.columns(); ++c)
      for (const u32 way : {kHorizontal, kVertical}) {
        if (!rectangle.open(r + kDominoSteps.at(way).row, c + kDominoSteps.at(way).column))
          continue;
        shares.dominoes.push_back({r, c, way});
        shares.values.push_back(is_wide ? sums.at(way)(r, c) : sums.at(1 - way)(c, r));
      }
  return shares;
}

// F(n) = r^n (1 - (-1/r^2)^(n+1)) / (1 + 1/r^2)
double log_by_waves(const Board& rectangle, Context& context) {
  const Index across = std::min(rectangle.rows(), rectangle.columns());
  const Index along = std::max(rectangle.rows(), rectangle.columns());
  long double sum = 0;
  for (Index wave = 1; wave <= across / 2; ++wave) {
    if (wave % 65536 == 0) context.check();
    const long double rate = std::asinh(bare_weight(wave, across) / 2);
    const long double tail = std::exp(-2 * rate * (along + 1.0L));
    sum +=
        rate * along + std::log1p(along % 2 == 0 ? tail : -tail) - std::log1p(std::exp(-2 * rate));
  }
  return static_cast<double>(sum);
}

}  // namespace gridtally::dimer
