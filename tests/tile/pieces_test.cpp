#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

tile::Options any_pieces() {
  tile::Options options{
      .pieces = one_of({"domino", "L3,monomino:0..2", "trominoes,domino",
                        "tetrominoes,monomino:0..3", "squares", "L4:0..2,J4:0..2,domino",
                        "domino:2..3,I3,monomino:0..1", "S4,L3:1,1x2,2x1,monomino:1..2"}),
      .orient = static_cast<tile::Orient>(any_in(0, 2))};
  if (any_in(0, 3) == 0) options.drawn = {{"gapped", {{0, 0}, {1, 2}}}};
  return options;
}

// The least image of a tiling, as sets of cells, under the symmetries that keep all the tilings'
// shapes.
using Picture = std::set<std::set<Cell>>;

Picture picture_of(const tile::Layout& layout, const Tiling& tiling, int symmetry) {
  Form all = open_cells(layout.board);
  for (Cell& cell : all) cell = turned(cell, symmetry);
  const Cell corner{std::ranges::min(all, {}, &Cell::row).row,
                    std::ranges::min(all, {}, &Cell::column).column};
  Picture picture;
  for (const tile::Placement& piece : tiling) {
    std::set<Cell> cells;
    for (const Cell cell : layout.cells(piece))
      cells.insert(
          {turned(cell, symmetry).row - corner.row, turned(cell, symmetry).column - corner.column});
    picture.insert(cells);
  }
  return picture;
}

std::vector<Tiling> listed(const Board& board, const tile::Options& options) {
  std::vector<Tiling> tilings;
  const auto stream = tile::list(board, options);
  while (const auto tiling = stream()) tilings.push_back(sorted(tiling->placements));
  return tilings;
}

}  // namespace

RC_GTEST_PROP(AnyPieces, MatchBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  tile::Options options = any_pieces();
  options.wrap = one_of({Wrap::kNone, Wrap::kNone, Wrap::kCylinder, Wrap::kTorus});
  const Board board = options.wrap == Wrap::kNone ? any_board(4, 4) : any_board(3, 3);
  const BruteForce all(board, options);
  for (const char* method : {"sweep", "search"}) {
    options.method = method;
    const std::vector<Tiling> tilings = listed(board, options);
    RC_ASSERT(tilings.size() == all.tilings.size());
    for (const Tiling& tiling : std::set(tilings.begin(), tilings.end()))
      RC_ASSERT(all.tilings.contains(tiling));
    RC_ASSERT(message_of<tile::NoTiling>([&] { tile::find(board, options); }).empty() ==
              !tilings.empty());
    options.mod = any_modulus_or_none();
    RC_ASSERT(tile::count(board, options, any_run()).value ==
              reduced(all.tilings.size(), options.mod));
  }
  options.method = "";
  if (all.total != 0) assert_probabilities(tile::prob_exact(board, options), all);
}

RC_GTEST_PROP(AnyPieces, DistinctMatchesSortingIntoClasses, ()) {
  const ScopedTuning tuned(any_tuning());
  tile::Options options = any_pieces();
  options.orient = tile::Orient::kFree;
  const Board board = any_in(0, 4) == 0 ? drawn("####/#.../#.#./#...") : any_board(4, 4);
  const BruteForce all(board, options);
  RC_PRE(!open_cells(board).empty());
  const tile::Layout layout = tile::Problem(board, options).layout({}, "");
  std::set<Picture> classes;
  for (const auto& entry : all.tilings) {
    std::set<Picture> images;
    for (int symmetry = 0; symmetry < 8; ++symmetry)
      images.insert(picture_of(layout, entry.first, symmetry));
    classes.insert(*images.begin());
  }
  options.distinct = tile::Group::kAll;
  options.method = one_of({"sweep", "search"});
  RC_ASSERT(listed(board, options).size() == classes.size());
  options.mod = any_modulus_or_none();
  RC_ASSERT(tile::count(board, options).value == reduced(classes.size(), options.mod));
}

RC_GTEST_PROP(AnyPieces, BurnsideMatchesListingWhenSymmetriesSwapPieces, ()) {
  const ScopedTuning tuned(any_tuning());
  tile::Options options = any_pieces();
  options.distinct = static_cast<tile::Group>(any_in(1, 3));
  const Board board = any_board(4, 4);
  RC_ASSERT(tile::count(board, options).value == listed(board, options).size());
}

RC_GTEST_PROP(Sweep, MatchesDeterminantWithWeights, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_region(9);
  const tile::Weights weights = any_weights(0);
  RC_ASSERT(tile::count(board, {.weights = weights, .method = "sweep"}).value ==
            tile::count(board, {.weights = weights, .method = "determinant"}).value);
}

TEST(Sweep, MatchesProfileOnLargeFrontiers) {
  const Board board = Board::random(24, 15, 0.03, 1);
  const mpz_class ways =
      tile::count(board, {.pieces = "monomino,domino", .method = "profile"}).value;
  for (const auto& run : every_target())
    EXPECT_EQ(tile::count(board, {.pieces = "monomino,domino", .method = "sweep"}, run).value,
              ways);
  EXPECT_EQ(tile::count(Board::rectangle(8, 8), {.wrap = Wrap::kTorus, .method = "sweep"}).value,
            311853312);  // OEIS A335586
}

TEST(Sweep, TakesFrontiersOfManyWords) {
  // Bars of n on an n by n+1 board: all upright, or one upright at either end.
  for (const Index n : {7, 9, 12, 25})
    EXPECT_EQ(tile::count(Board::rectangle(n, n + 1),
                          {.pieces = fmt::format("1x{}", n), .method = "sweep"})
                  .value,
              3);
}

TEST(Sweep, GivesTheMatchingPolynomial) {
  const std::map<i64, mpz_class> matchings{{0, 1}, {1, 12}, {2, 44}, {3, 56}, {4, 18}};
  for (const char* method : {"sweep", "search"})
    EXPECT_EQ(tile::count_by(Board::rectangle(3, 3), "1x2",
                             {.pieces = "monomino,domino", .method = method})
                  .counts,
              matchings);
}

TEST(Find, PatchesLargeRectanglesTogether) {
  EXPECT_EQ(tile::find(Board::rectangle(100, 99), {.pieces = "L3"}).placements.size(), 3300U);
  EXPECT_EQ(tile::find(Board::rectangle(40, 44), {.pieces = "T4"}).placements.size(), 440U);
}

TEST(Ladder, KeepsTheProfileWhereEveryStateIsReached) {
  EXPECT_EQ(
      tile::count(Board::rectangle(20, 200), {.pieces = "monomino,domino", .mod = 7}).route.method,
      "profile");
}

TEST(Ladder, TakesTheRecurrenceOnlyWhereItPays) {
  for (const u64 mod : {1'000'000'007, 1'000'000'000}) {
    const Count square =
        tile::count(Board::rectangle(10, 10), {.pieces = "tetrominoes", .mod = mod});
    EXPECT_EQ(square.value, 72713560548906621 % mod);  // OEIS A263425
    EXPECT_EQ(square.route.method, "sweep");
    const auto method = [&](Index width, Index length, const std::string& pieces) {
      std::string chosen;
      const auto stop = [&](const Estimate& cost) {
        chosen = cost.method;
        throw Interrupted();
      };
      EXPECT_THROW(tile::count(Board::rectangle(width, length), {.pieces = pieces, .mod = mod},
                               {.on_estimate = stop}),
                   Interrupted);
      return chosen;
    };
    EXPECT_EQ(method(7, 8, "tetrominoes"), "sweep");
    EXPECT_EQ(method(18, 300, "L3"), "dense");
    EXPECT_EQ(method(4, 1'000'000, "tetrominoes"), "recurrence");
  }
}

TEST(Ladder, ChecksOneSweepByTheOther) {
  const Count count =
      tile::count(Board::rectangle(6, 12), {.pieces = "I4,monomino", .mod = 2}, {.verify = true});
  EXPECT_EQ(count.route.verified_by, "dense");
}

TEST(Sweep, SamplesFairly) {
  expect_fair_samples(Board::rectangle(4, 4), {.pieces = "tetrominoes"});
  expect_fair_samples(Board::rectangle(2, 4),
                      {.wrap = Wrap::kTorus, .weights = tile::Weights{{{1, 2}}, {{3}}}});
}

TEST(Pieces, SetsFollowTheOrientation) {
  const auto kinds = [](const char* set, tile::Orient orient) {
    return tile::kinds_of({.pieces = set, .orient = orient}, {}).size();
  };
  EXPECT_EQ(kinds("tetrominoes", tile::Orient::kOneSided), 7U);
  EXPECT_EQ(kinds("tetrominoes", tile::Orient::kFixed), 19U);
  EXPECT_EQ(kinds("hexominoes", tile::Orient::kFree), 35U);
  EXPECT_EQ(kinds("L4,J4,L4m", tile::Orient::kOneSided), 2U);
}

RC_GTEST_PROP(Series, MatchesSingleCountsAndItsFunction, (bool across)) {
  const ScopedTuning tuned(any_tuning());
  const tile::Options options{
      .pieces = one_of({"domino", "L3", "L3,monomino", "L4,domino", "I3,O4"}),
      .orient = static_cast<tile::Orient>(any_in(0, 2))};
  const Index width = any_in(1, 3), stride = any_in(1, 2);
  const std::string pattern =
      across ? fmt::format("{}x{}n", width, stride) : fmt::format("{}nx{}", stride, width);
  const tile::GeneratingFunction function = tile::generating_function(pattern, options);
  std::vector<mpz_class> terms;
  const auto stream = tile::series(pattern, 0, 12, options);
  while (const auto term = stream()) {
    terms.push_back(term->count.value);
    mpz_class product = 0;
    for (Index i = 0; i < std::ssize(function.denominator) && i <= term->n; ++i)
      product += function.denominator[i] * terms[term->n - i];
    RC_ASSERT(product ==
              (term->n < std::ssize(function.numerator) ? function.numerator[term->n] : 0));
  }
  const Index n = any_in(1, 12);
  const Board board =
      across ? Board::rectangle(width, stride * n) : Board::rectangle(stride * n, width);
  RC_ASSERT(tile::count(board, options).value == terms[n]);
  const tile::Options far{.pieces = options.pieces,
                          .orient = options.orient,
                          .mod = any_modulus(),
                          .method = "recurrence"};
  RC_ASSERT(tile::count(board, far).value == reduced(terms[n], far.mod));
}

}  // namespace gridtally::test
