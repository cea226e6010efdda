// Pfaffians, sectors and floating point, against the sweep and against the exact route.
#include <fmt/ranges.h>
#include "dimer/planar/floating.hpp"
#include "engine/solvers/blossom.hpp"
#include "family/tile/simplify.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

struct Dimers {
  Board board;
  tile::Options options;

  tile::Options by(const char* method) const {
    tile::Options named = options;
    named.method = method;
    return named;
  }
};

// Whole dominoes are taken out, so that holes of one cell are left over only by chance.
Dimers any_dimers(Index most) {
  const Lattice lattice =
      one_of({Lattice::kSquare, Lattice::kSquare, Lattice::kTriangle, Lattice::kHex});
  const Index rows = any_in(1, most),
              columns = any_in(1, lattice == Lattice::kTriangle ? 2 * most : most);
  Dimers dimers{Board(cells_of(holed(rows, columns, any_in(0, 2), any_seed())), lattice), {}};
  if (lattice == Lattice::kTriangle && any_in(0, 2) > 0) {
    Cells cells =
        cells_of(Board::hexagon({any_in(1, most / 2), any_in(1, most / 2), any_in(1, most / 2)}));
    const Cells holes = cells_of(holed(cells.rows(), cells.columns(), any_in(0, 2), any_seed()));
    for (Index i = 0; i < cells.size(); ++i) cells[i] &= holes[i];
    dimers.board = Board(cells, lattice);
  }
  if (lattice == Lattice::kSquare)
    dimers.options.wrap = one_of({Wrap::kNone, Wrap::kCylinder, Wrap::kTorus, Wrap::kTorus});
  if (lattice != Lattice::kHex && any_in(0, 1) == 0)
    dimers.options.weights = any_weights(any_in(0, 3) == 0 ? 0 : 1);
  return dimers;
}

double largest_gap(const tile::Probabilities& a, const tile::Probabilities& b) {
  double gap = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i)
    gap = std::max(gap, std::abs(a.values[i] - b.values[i]));
  return gap;
}

// The floating route must answer by itself, and agree with the exact one.
void expect_floating_is_right(const Dimers& dimers) {
  const tile::Probabilities found = tile::prob(dimers.board, dimers.by("floating"));
  EXPECT_EQ(found.layout.route.method, "floating");
  EXPECT_LT(largest_gap(found, tile::prob(dimers.board, dimers.by("determinant"))), 1e-9);
  const double exact = tile::log_count(dimers.board, dimers.by("determinant")).value;
  EXPECT_NEAR(tile::log_count(dimers.board, dimers.by("floating")).value, exact,
              1e-9 * std::abs(exact));
  Context context({});
  const tile::Problem problem = tile::simplified({dimers.board, dimers.options});
  EXPECT_TRUE(dimer::samples_in_floating_point(problem, context)(1).has_value());
}

Board without(const Board& board, std::initializer_list<Cell> holes) {
  Cells cells = cells_of(board);
  for (const Cell hole : holes) cells(hole.row, hole.column) = 0;
  return {cells, board.lattice()};
}

Index most_pairs(const std::vector<u32>& neighbours, u32 left) {
  if (left == 0) return 0;
  const u32 rest = left & (left - 1);
  Index most = most_pairs(neighbours, rest);
  for (u32 others = neighbours[std::countr_zero(left)] & rest; others != 0; others &= others - 1)
    most = std::max(most, 1 + most_pairs(neighbours, rest & ~(others & -others)));
  return most;
}

}  // namespace

RC_GTEST_PROP(Dimers, EliminationCountsAsTheSweepDoes, ()) {
  const ScopedTuning tuned(any_tuning());
  Dimers dimers = any_dimers(7);
  if (!dimers.options.weights) dimers.options.mod = any_modulus_or_none();
  const Count found = tile::count(dimers.board, dimers.by("determinant"), any_run());
  const Count swept = tile::count(dimers.board, dimers.by("sweep"));
  RC_ASSERT(found.value == swept.value);
  RC_ASSERT(found.denominator == swept.denominator);
}

RC_GTEST_PROP(Dimers, SharesAndLogarithmsAreThoseOfTheSweep, ()) {
  const ScopedTuning tuned(any_tuning());
  const Dimers dimers = any_dimers(6);
  const double logarithm = tile::log_count(dimers.board, dimers.by("sweep")).value;
  const double floating = tile::log_count(dimers.board, dimers.by("floating")).value;
  RC_ASSERT(floating == logarithm || std::abs(floating - logarithm) <= 1e-9 * std::abs(logarithm));
  if (std::isinf(logarithm)) {
    RC_ASSERT_THROWS_AS(tile::prob(dimers.board, dimers.by("floating")), tile::NoTiling);
    return;
  }
  const tile::Probabilities swept = tile::prob_exact(dimers.board, dimers.by("sweep"));
  RC_ASSERT(tile::prob_exact(dimers.board, dimers.by("determinant")).fractions == swept.fractions);
  RC_ASSERT(largest_gap(tile::prob(dimers.board, dimers.by("floating"), any_run()), swept) < 1e-9);
  RC_ASSERT(tile::sample(dimers.board, 1, dimers.by("determinant"))().has_value());
}

RC_GTEST_PROP(Dimers, ExtremeWeightsGiveTheAnswersOfTheSweep, ()) {
  const ScopedTuning tuned(any_tuning());
  Dimers dimers = any_dimers(4);
  const bool is_diamond = dimers.board.lattice() == Lattice::kHex;  // hexagons take no weights
  if (is_diamond) dimers = {Board::aztec(any_in(2, 3)), {}};
  const i64 most = one_of({20, 150, 324, 700, 1200});
  const std::array<i64, 4> exponents{0, most, any_in(-most, most), any_in(-most, most)};
  dimers.options.weights = any_weights(1);
  for (auto* grid : {&dimers.options.weights->horizontal, &dimers.options.weights->vertical})
    for (auto& row : *grid)
      for (mpq_class& weight : row) {
        const i64 exponent = exponents.at(any_in(0, 3));
        const mpq_class power("1" + std::string(std::abs(exponent), '0'));
        weight *= exponent < 0 ? mpq_class(1 / power) : power;
      }
  const double logarithm = tile::log_count(dimers.board, dimers.by("sweep")).value;
  const double floating = tile::log_count(dimers.board, dimers.by("floating")).value;
  RC_ASSERT(floating == logarithm || std::abs(floating - logarithm) <= 1e-9 * std::abs(logarithm));
  if (std::isinf(logarithm)) return;

  const tile::Probabilities swept = tile::prob(dimers.board, dimers.by("sweep"));
  const tile::Options options = dimers.by(is_diamond ? "" : "floating");
  RC_ASSERT(largest_gap(tile::prob(dimers.board, options), swept) < 1e-9);
  const tile::Problem problem = tile::simplified({dimers.board, dimers.options});
  if (!problem.is_chequered()) return;
  // A sample that passes its check has no domino whose probability is all but 0.
  Context context({});
  const auto sample = dimer::samples_in_floating_point(problem, context)(any_seed());
  if (!sample) return;
  const std::vector<tile::Placement>& all = swept.layout.placements;
  for (const tile::Placement& piece : problem.from_dominoes(*sample))
    RC_ASSERT(swept.values[std::ranges::lower_bound(all, piece) - all.begin()] > 0);
}

RC_GTEST_PROP(Dimers, ClosedFormsAreThoseOfElimination, ()) {
  const Board rectangle = Board::rectangle(any_in(1, 12), 2 * any_in(1, 6));
  RC_ASSERT(largest_gap(tile::prob(rectangle, {.method = "formula"}),
                        tile::prob(rectangle, {.method = "determinant"})) < 1e-12);
  const Board hexagon = Board::hexagon({any_in(1, 6), any_in(1, 6), any_in(0, 6)});
  const Modulus mod = any_modulus_or_none();
  RC_ASSERT(tile::count(hexagon, {.mod = mod, .method = "formula"}).value ==
            tile::count(hexagon, {.mod = mod, .method = "determinant"}).value);
  for (const Board& board : {rectangle, hexagon, Board::aztec(any_in(1, 6))})
    RC_ASSERT(std::abs(tile::log_count(board, {.method = "formula"}).value -
                       tile::log_count(board, {.method = "determinant"}).value) < 1e-12);
}

TEST(Dimers, FloatingPointHoldsWhereDoublesAloneFail) {
  expect_floating_is_right({without(Board::aztec(44), {{40, 40}, {50, 47}}), {}});
  expect_floating_is_right({without(Board::shape("hexagon:16"), {{12, 30}, {20, 31}}), {}});

  Cells rooms(24, 61, 1);  // joined by a corridor of one cell
  for (Index r = 0; r < rooms.rows(); ++r)
    for (Index c = 24; c < 37; ++c) rooms(r, c) = r == 11 ? 1 : 0;
  rooms(1, 0) = 0;
  expect_floating_is_right({Board(rooms), {}});

  Random random(1);
  tile::Weights weights{std::vector(12, std::vector<mpq_class>(12)),
                        std::vector(12, std::vector<mpq_class>(12))};
  for (auto* grid : {&weights.horizontal, &weights.vertical})
    for (auto& row : *grid)
      for (mpq_class& weight : row) {
        mpz_ui_pow_ui(weight.get_num_mpz_t(), 10, random.below(61));
        weight /= mpz_class("1" + std::string(30, '0'));
      }
  expect_floating_is_right({Board::rectangle(12, 12), {.weights = weights}});
}

TEST(Dimers, APlainTorusHasASingularSector) {
  expect_floating_is_right({Board::rectangle(12, 16), {.wrap = Wrap::kTorus}});
}

TEST(Dimers, SamplesAreFairOnEveryRoute) {
  Tuning small = checked_defaults();
  small.eliminate.leaf_area = 3;
  const ScopedTuning tuned(small);
  const tile::Weights weights{{{1, 2}}, {{3}, {1}}};
  for (const char* const method : {"determinant", "floating"}) {
    SCOPED_TRACE(method);
    expect_fair_samples(drawn("....../.#..../...#../......"), {.method = method});
    expect_fair_samples(drawn("..../.#../..../..#./...."),
                        {.wrap = Wrap::kCylinder, .method = method});
    expect_fair_samples(Board::rectangle(2, 4), {.wrap = Wrap::kTorus, .method = method});
    expect_fair_samples(drawn("#.../..../.#../...."),
                        {.wrap = Wrap::kTorus, .weights = weights, .method = method});
    expect_fair_samples(Board::hexagon({2, 2, 2}), {.method = method});
  }
  expect_fair_samples(Board::rectangle(3, 4), {.wrap = Wrap::kTorus, .method = "determinant"});
  expect_fair_samples(drawn("#../.../..."), {.wrap = Wrap::kTorus, .method = "determinant"});
  expect_fair_samples(without(Board::shape("3x5", Lattice::kHex), {{1, 2}}),
                      {.method = "determinant"});
  expect_fair_samples(Board::hexagon({2, 3, 2}), {.method = "shuffle"});
  expect_fair_samples(Board::hexagon({3, 2, 3}), {.method = "shuffle"});
}

RC_GTEST_PROP(Dimers, TheMeanHeightIsTheMeanOfTheHeights, ()) {
  const Board board = any_in(0, 1) == 0
                          ? Board::rectangle(any_in(1, 3), 2 * any_in(1, 2))
                          : Board::hexagon({any_in(1, 2), any_in(1, 2), any_in(1, 2)});
  const Grid<double> mean = tile::heights(tile::prob(board));
  Grid<double> sum(mean.rows(), mean.columns());
  std::set<std::string> different;
  for (const auto stream = tile::list(board); const auto tiling = stream();) {
    const Grid<double> heights = tile::heights(*tiling);
    different.insert(fmt::to_string(fmt::join(heights.values(), " ")));
    for (Index i = 0; i < sum.size(); ++i) sum[i] += heights[i];
  }
  RC_ASSERT(tile::count(board).value == different.size());
  for (Index i = 0; i < sum.size(); ++i)
    RC_ASSERT(std::isnan(mean[i]) || std::abs(sum[i] / different.size() - mean[i]) < 1e-8);
}

RC_GTEST_PROP(Dimers, BlossomsMatchTheMost, ()) {
  const Index size = any_in(1, 14);
  std::vector<u32> neighbours(size);
  for (i64 edges = any_in(0, 2 * size); edges > 0; --edges)
    if (const i64 a = any_in(0, size - 1), b = any_in(0, size - 1); a != b) {
      neighbours[a] |= 1U << b;
      neighbours[b] |= 1U << a;
    }
  Adjacency graph;
  for (const u32 own : neighbours) {
    for (u32 others = own; others != 0; others &= others - 1)
      graph.targets.push_back(std::countr_zero(others));
    graph.end_vertex();
  }
  Context context({});
  const GeneralMatching found = maximum_general_matching(graph, context);
  const std::vector<u32>& partners = found.partners;
  RC_ASSERT(tutte_berge_bound(graph, found.barrier) == most_pairs(neighbours, (1U << size) - 1));
  for (u32 v = 0; v < size; ++v)
    RC_ASSERT((partners[v] == Matching::kFree ||
               (partners[partners[v]] == v && (neighbours[v] >> partners[v] & 1) != 0)));
  RC_ASSERT(size - std::ranges::count(partners, Matching::kFree) ==
            2 * most_pairs(neighbours, (1U << size) - 1));
}

}  // namespace gridtally::test
