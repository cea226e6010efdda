// Gaps, rules, weights, and given and banned pieces, in random mixes against brute force.
#include "family/tile/symmetry.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

Board any_puzzle_board() {
  if (any_in(0, 1) == 0) return any_board(3, 4);
  const Index rows = any_in(1, 4);
  return Board::rectangle(rows, any_in(1, rows == 4 ? 3 : 4));
}

mpq_class as_fraction(const Count& count) { return {count.value, count.denominator}; }

// The weight of each class under the symmetries that the question has.
std::map<Tiling, mpq_class> classes_among(const BruteForce& all, const tile::Problem& problem) {
  std::map<Tiling, mpq_class> classes;
  for (const auto& [tiling, weight] : all.tilings) {
    Tiling least = tiling;
    for (const int symmetry : tile::symmetries_of(problem)) {
      Tiling moved = tiling;
      std::ranges::transform(moved, moved.begin(), tile::Symmetry(problem, symmetry));
      RC_ASSERT(all.tilings.at(sorted(moved)) == weight);
      least = std::min(least, sorted(moved));
    }
    classes[least] = weight;
  }
  return classes;
}

}  // namespace

RC_GTEST_PROP(Rules, EveryVerbAgreesWithBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_puzzle_board();
  tile::Options options =
      any_puzzle_options(board, static_cast<Wrap>(std::max<i64>(any_in(-2, 2), 0)));
  const BruteForce all(board, options);
  RC_ASSERT(as_fraction(tile::count(board, options, {.verify = true})) == all.total);
  for (const char* method : {"sweep", "search", ""}) {
    options.method = method;
    RC_ASSERT(as_fraction(tile::count(board, options)) == all.total);
    std::map<Tiling, mpq_class> missing = all.tilings;
    const auto stream = tile::list(board, options);
    while (const auto tiling = stream()) RC_ASSERT(missing.erase(sorted(tiling->placements)) == 1U);
    RC_ASSERT(missing.empty());
  }
  if (all.tilings.empty()) {
    RC_ASSERT_THROWS_AS(tile::find(board, options), tile::NoTiling);
    RC_ASSERT_THROWS_AS(tile::prob(board, options), tile::NoTiling);
    return;
  }
  RC_ASSERT(all.tilings.contains(sorted(tile::find(board, options).placements)));
  RC_ASSERT(
      all.tilings.contains(sorted(tile::sample(board, any_seed(), options)().value().placements)));
  assert_probabilities(tile::prob_exact(board, options), all);
}

RC_GTEST_PROP(Rules, GoUpToSymmetry, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_puzzle_board();
  tile::Options options = any_puzzle_options(board);
  const BruteForce all(board, options);
  options.distinct = tile::Group::kAll;
  const auto classes = classes_among(all, {board, options});
  mpq_class total = 0;
  for (const auto& entry : classes) total += entry.second;
  for (const char* method : {"sweep", "search", ""}) {
    options.method = method;
    RC_ASSERT(as_fraction(tile::count(board, options)) == total);
    std::size_t listed = 0;
    for (const auto stream = tile::list(board, options); stream();) ++listed;
    RC_ASSERT(listed == classes.size());
  }
}

RC_GTEST_PROP(Rules, CheckPassesJustTheTilings, ()) {
  const Board board = any_puzzle_board();
  tile::Options options = any_puzzle_options(board);
  options.given.clear();
  options.piece_weights.clear();
  const BruteForce strict(board, options);
  const tile::Options loose{.pieces = options.pieces, .orient = options.orient, .gaps = true};
  const tile::Problem problem(board, loose);
  const BruteForce packings(board, loose);
  const Index stride = 1 + std::ssize(packings.tilings) / 30;
  Index turn = 0;
  for (const auto& entry : packings.tilings) {
    const bool is_tiling = strict.tilings.contains(entry.first);
    if (turn++ % stride != 0 && (!is_tiling || turn > 100)) continue;
    options.given.clear();
    for (const tile::Placement& piece : entry.first) options.given.push_back(problem.cells(piece));
    RC_ASSERT(tile::check(board, options).empty() == is_tiling);
  }
}

RC_GTEST_PROP(Rules, BandsAgreeWithTheSweep, ()) {
  constexpr std::array kSets{"domino", "monomino,domino", "L3,I3", "#.#,domino",
                             "1x2,3x1,monomino"};
  const Index rows = any_in(1, 5);
  const Board board = Board::rectangle(rows, any_in(1, 6));
  tile::Options options{.pieces = kSets[any_in(0, kSets.size() - 1)],
                        .orient = static_cast<tile::Orient>(any_in(0, 2)),
                        .method = "bands",
                        .gaps = any_in(0, 3) == 0,
                        .rules = {.fault_free = true}};
  if (any_in(0, 1) == 0) options.mod = any_in(1, 100);
  const mpz_class by_bands = tile::count(board, options).value;
  options.method = "sweep";
  RC_ASSERT(by_bands == tile::count(board, options).value);
}

// The bound on the order is what proves the function, so it is held to terms well past that.
TEST(Rules, HaveGeneratingFunctions) {
  const std::vector<std::pair<Index, tile::Options>> cases{
      {3, {.rules = {.tatami = true}}},
      {2, {.pieces = "monomino,domino", .wrap = Wrap::kCylinder, .rules = {.tatami = true}}},
      {3, {.pieces = "monomino,domino", .rules = {.fault_free = true}}},
      {2, {.pieces = "L3", .gaps = true, .rules = {.maximal = true}}},
      {2, {.pieces = "monomino,domino", .piece_weights = {{"monomino", 3}}}}};
  for (const auto& [width, options] : cases) {
    const auto function = tile::generating_function(fmt::format("nx{}", width), options);
    std::vector<mpz_class> terms = function.numerator;
    terms.resize(201);
    for (std::size_t n = 0; n < terms.size(); ++n)
      for (std::size_t back = 1; back <= n && back < function.denominator.size(); ++back)
        terms[n] -= function.denominator[back] * terms[n - back];
    for (const Index n : {1, 2, 3, 6, 199, 200})
      EXPECT_EQ(terms[n], tile::count(Board::rectangle(n, width), options).value) << options.pieces;
    tile::Options far = options;
    far.method = "recurrence";
    for (const u64 modulus : {9901, 1000}) {
      far.mod = modulus;
      EXPECT_EQ(terms[200] % modulus, tile::count(Board::rectangle(200, width), far).value);
    }
  }
}

TEST(Rules, GivenDominoesStayOnTheFastMethods) {
  const Board board = Board::rectangle(40, 40);
  const tile::Options given{.given = {{{20, 20}, {20, 21}}}};
  const tile::Options banned{.banned = given.given};
  const Count with = tile::count(board, given);
  EXPECT_EQ(with.route.method, "determinant");
  EXPECT_EQ(with.value + tile::count(board, banned).value, tile::count(board).value);
  EXPECT_EQ(tile::prob(board, given).layout.route.method, "floating");
  EXPECT_EQ(tile::find(board, banned).route.method, "matching");
}

TEST(Rules, RefuseWhatHasNoMeaning) {
  const Board board = drawn("..#/...");
  const auto refusal = [&](const tile::Options& options) {
    return message_of<BadInput>([&] { tile::count(board, options); });
  };
  EXPECT_NE(refusal({.given = {{{0, 1}, {0, 2}}}}).find("wall"), std::string::npos);
  EXPECT_NE(refusal({.banned = {{{0, 0}, {1, 1}}}}).find("not one of"), std::string::npos);
  EXPECT_NE(refusal({.given = {{{0, 0}, {0, 1}}, {{0, 0}, {1, 0}}}}).find("overlap"),
            std::string::npos);
  EXPECT_NE(refusal({.rules = {.maximal = true}}).find("gaps"), std::string::npos);
  EXPECT_NE(refusal({.piece_weights = {{"L3", 2}}}).find("not one of"), std::string::npos);
  EXPECT_NE(refusal({.piece_weights = {{"domino", 2}, {"1x2", 3}}}).find("already"),
            std::string::npos);
}

}  // namespace gridtally::test
