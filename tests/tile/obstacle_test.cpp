// The reasons for having no tiling, and the count by whole rows.
#include "family/tile/obstacle.hpp"

#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

std::string obstacle_to(const Board& board, const tile::Options& options) {
  Context context({});
  return tile::obstacle(tile::Problem(board, options), context).value_or("");
}

}  // namespace

TEST(Obstacle, IsNeverFoundWhereThereIsATiling) {
  const std::vector<tile::Options> sets{
      {},
      {.pieces = "T4"},
      {.pieces = "L3"},
      {.pieces = "I3,O4"},
      {.pieces = "T4:1,domino"},
      {.pieces = "T4:0..2,L4"},
      {.pieces = "monomino:0..2,domino"},
      {.pieces = "L3:1..2,T4:1,domino:0..3"},
      {.pieces = "X5,T4,domino:2..4"},
      {.pieces = "", .drawn = {{"gap", {{0, 0}, {0, 2}}}}},
      {.pieces = "domino", .drawn = {{"slant", {{0, 0}, {1, 1}}, 0, 1}}}};
  Random random(1);
  int proofs = 0, of_colour = 0, of_parts = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const Index rows = random.between(1, 4), columns = random.between(1, 5);
    const Board board = Board::random(rows, columns, 0.15 * (trial % 3), random.next());
    tile::Options options = sets[random.below(sets.size())];
    options.wrap = static_cast<Wrap>(random.below(3));
    const std::string reason = obstacle_to(board, options);
    if (reason.empty()) continue;
    ASSERT_TRUE(BruteForce(board, options).tilings.empty()) << trial << ": " << reason;
    ++proofs;
    of_colour += reason.find("black") != std::string::npos ? 1 : 0;
    of_parts += reason.find("separate") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(proofs, 1000);
  EXPECT_GT(of_colour, 30);
  EXPECT_GT(of_parts, 30);
}

// Straight pieces tile one row just if their lengths can add up to it.
RC_GTEST_PROP(Obstacle, SettlesEverySumOfAreas, ()) {
  tile::Options options{.pieces = ""};
  const Index length = any_in(1, 300);
  std::set<Index> sums{0};
  for (const Index size : {any_in(2, 4), any_in(5, 8), any_in(9, 14)}) {
    tile::Piece piece{.name = fmt::format("bar{}", size), .least = one_of({0, 0, 1})};
    for (Index c = 0; c < size; ++c) piece.cells.push_back({0, c});
    if (any_in(0, 2) != 0) piece.most = piece.least + any_in(0, 4);
    options.drawn.push_back(piece);
    for (const Index sum : std::exchange(sums, {}))
      for (Index n = piece.least; n <= piece.most.value_or(length) && sum + n * size <= length; ++n)
        sums.insert(sum + n * size);
  }
  RC_ASSERT(obstacle_to(Board::rectangle(1, length), options).empty() == sums.contains(length));
}

TEST(Obstacle, KnowsTheClassicArguments) {
  const auto says = [](const Board& board, const tile::Options& options, const char* words) {
    return obstacle_to(board, options).find(words) != std::string::npos;
  };
  const Board mutilated = drawn("#.../..../..../...#");
  EXPECT_TRUE(says(mutilated, {}, "6 black cells and 8 white"));
  EXPECT_TRUE(says(mutilated, {.wrap = Wrap::kTorus}, "6 black cells and 8 white"));
  EXPECT_TRUE(says(drawn("...##..."), {}, "part at row 1, column 1 has 3 cells"));
  EXPECT_TRUE(says(drawn("...##.../#.####.#"), {}, "part at row 1, column 1 has 3 black"));
  EXPECT_TRUE(says(Board::rectangle(4, 5), {.pieces = "tetrominoes:1"}, "2 plus a multiple of 4"));
  const Board huge = Board::rectangle(1'000'000'002, 1'000'000'002);
  EXPECT_TRUE(says(huge, {.pieces = "T4"}, "2 plus a multiple of 4"));
  EXPECT_TRUE(says(huge, {.pieces = "I5,monomino:0..3"}, "within their supplies"));
  EXPECT_EQ(obstacle_to(huge, {.pieces = "I5,monomino:0..4"}), "");
  EXPECT_EQ(tile::count(huge, {.pieces = "T4"}).value, 0);
  // Two odd squares side by side, which the determinant would take far longer over.
  Cells halves(301, 604, 1);
  for (Index r = 0; r < halves.rows(); ++r) std::fill_n(&halves(r, 301), 2, 0);
  EXPECT_EQ(tile::count(Board(halves)).route.method, "obstacle");
}

RC_GTEST_PROP(WholeRows, AgreeWithBruteForceAndTheDeterminant, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_region(one_of({5, 10}));
  const Modulus mod = any_modulus_or_none();
  const mpz_class count = tile::count(board, {.mod = mod, .method = "rows"}).value;
  RC_ASSERT(count == tile::count(board, {.mod = mod, .method = "determinant"}).value);
  if (area(board) <= 30) RC_ASSERT(count == reduced(BruteForce(board, {}).total.get_num(), mod));
}

}  // namespace gridtally::test
