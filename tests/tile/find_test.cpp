// The methods that find one tiling: each against brute force, and on boards of the kind that it is
// for. tile::find holds every result against the definition, and throws if it is no tiling.
#include "family/tile/find/fill.hpp"
#include "family/tile/find/skyline_search.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

// A method that fails here would run for hours.
Run within_a_minute(unsigned threads = 0) {
  return {.threads = threads,
          .deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1)};
}

Index pieces_found(const Board& board, const tile::Options& options) {
  return std::ssize(tile::find(board, options, within_a_minute()).placements);
}

template <class IsOpen>
Board board_where(Index rows, Index columns, IsOpen is_open) {
  Cells cells(rows, columns);
  for (Index r = 0; r < rows; ++r)
    for (Index c = 0; c < columns; ++c) cells(r, c) = is_open(r, c) ? 1 : 0;
  return Board(cells);
}

Board square_less(Index side, Cell hole) {
  return board_where(side, side, [&](Index r, Index c) { return Cell{r, c} != hole; });
}

std::optional<u64> any_seed_or_none() {
  return any_in(0, 1) == 0 ? std::optional(any_seed()) : std::nullopt;
}

Wrap any_wrap_for_finding() { return static_cast<Wrap>(std::max<i64>(any_in(-2, 2), 0)); }

cover::Outcome<Tiling> raced(const cover::Racer<Tiling>& racer, Index rounds, i64 work) {
  cover::Outcome<Tiling> outcome;
  for (; rounds > 0 && !outcome.is_settled(); --rounds) outcome = racer(work);
  return outcome;
}

void assert_is_borne_out(const cover::Outcome<Tiling>& outcome, const tile::Problem& problem,
                         const BruteForce& all) {
  if (outcome.is_refuted) RC_ASSERT(all.tilings.empty());
  if (!outcome.found) return;
  const tile::Layout tiling = tile::without_gaps(problem.layout(*outcome.found, ""), problem);
  RC_ASSERT(all.tilings.contains(sorted(tiling.placements)));
}

constexpr const char* kPartridgePieces = "1x1:1,2x2:2,3x3:3,4x4:4,5x5:5,6x6:6,7x7:7,8x8:8";

}  // namespace

RC_GTEST_PROP(Find, FindsATilingExactlyIfThereIsOne, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board(3, 4);
  tile::Options options = any_puzzle_options(board, any_wrap_for_finding());
  options.seed = any_seed_or_none();
  const BruteForce all(board, options);
  for (const char* method : {"", "search", "sweep"}) {
    options.method = method;
    if (all.tilings.empty()) {
      RC_ASSERT_THROWS_AS(tile::find(board, options), tile::NoTiling);
      continue;
    }
    const Tiling tiling = tile::find(board, options).placements;
    RC_ASSERT(all.tilings.contains(sorted(tiling)));
    RC_ASSERT(tiling == tile::find(board, options, {.threads = 1}).placements);
  }
}

RC_GTEST_PROP(Find, AFillIsNeverWrong, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board(3, 4);
  tile::Options options = any_puzzle_options(board, any_wrap_for_finding());
  options.seed = any_seed_or_none();
  const tile::Problem problem(board, options);
  Context context({});
  if (const auto racer = tile::filling(problem, context))
    assert_is_borne_out(raced(*racer, 10, 50'000), problem, BruteForce(board, options));
}

// On these boards a low window is a small part of the whole.
RC_GTEST_PROP(Find, AFillAgreesWithTheSweep, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board(6, 12);
  const tile::Options options{
      .pieces = one_of({"L3", "trominoes", "L3,monomino:0..2", "L4,domino:1..4", "T4,L3,domino"}),
      .seed = any_seed()};
  const tile::Problem problem(board, options);
  Context context({});
  const auto racer = tile::filling(problem, context);
  if (!racer) return;
  const cover::Outcome<Tiling> outcome = raced(*racer, 10, 200'000);
  if (outcome.found) tile::check_tiling(problem.layout(*outcome.found, ""), problem);
  if (outcome.is_settled())
    RC_ASSERT(outcome.is_refuted == (tile::count(board, options).value == 0));
}

RC_GTEST_PROP(Find, SkylinesAgreeWithTheSweep, ()) {
  const ScopedTuning tuned(any_tuning());
  const Index rows = any_in(1, 6);
  const Board board = any_in(0, 1) == 0 ? any_board(5, 5) : Board::rectangle(rows, any_in(1, 6));
  tile::Options options{.pieces = "1x2:1..3",
                        .orient = one_of({tile::Orient::kFree, tile::Orient::kFixed}),
                        .seed = any_seed_or_none()};
  for (const char* piece : {"3x3", "2x3", "2x2", "1x3", "1x1"})
    options.pieces += fmt::format(",{}:{}", piece, one_of({"0..1", "0..1", "0..2", "1", "2"}));
  options.gaps = area(board) <= 16 && any_in(0, 1) == 0;
  if (board.open(0, 1) && board.open(0, 2) && any_in(0, 2) == 0)
    (any_in(0, 1) == 0 ? options.given : options.banned).push_back({{0, 1}, {0, 2}});
  const tile::Problem problem(board, options);
  const bool has_tiling = tile::count(board, options).value != 0;
  Context context({});
  const auto racers = tile::skyline_racers(problem, context);
  RC_ASSERT(!racers.empty());
  // A beam that is broad enough finds a tiling, but seldom learns that there is none.
  for (const auto& outcome : {raced(racers.back(), INT64_MAX, 100),
                              raced(racers.front(), has_tiling ? 10'000 : 1, 10'000)}) {
    RC_ASSERT(outcome.found.has_value() == has_tiling);
    if (outcome.found) tile::check_tiling(problem.layout(*outcome.found, ""), problem);
  }
}

TEST(Find, FillsLargeBoardsWithAHole) {
  EXPECT_EQ(pieces_found(square_less(64, {21, 40}), {.pieces = "L3"}), 1365);
  EXPECT_EQ(pieces_found(square_less(200, {0, 77}), {.pieces = "L3"}), 13333);
  EXPECT_EQ(pieces_found(square_less(101, {34, 70}), {.pieces = "L4"}), 2550);
  EXPECT_EQ(pieces_found(square_less(101, {34, 70}), {.pieces = "P5"}), 2040);
  EXPECT_EQ(pieces_found(square_less(50, {3, 4}), {.pieces = "L3", .wrap = Wrap::kTorus}), 833);
}

// Each leg has a number of cells that no pieces make up.
TEST(Find, FillsAnArch) {
  const Board arch =
      board_where(61, 62, [](Index r, Index c) { return r < 9 || c < 10 || c > 50; });
  EXPECT_EQ(pieces_found(arch, {.pieces = "L3"}), 550);
}

TEST(Find, KeepsToTheSuppliesOfALargeBoard) {
  EXPECT_EQ(pieces_found(Board::rectangle(25, 25), {.pieces = "tetrominoes,monomino:1"}), 157);
  EXPECT_EQ(pieces_found(Board::rectangle(101, 101), {.pieces = "pentominoes,monomino:0..4"}),
            2041);
  EXPECT_EQ(pieces_found(Board::rectangle(30, 40), {.pieces = "pentominoes:20"}), 240);
}

TEST(Find, FillsRoundGivenPiecesAndUnderRules) {
  const Board board = Board::rectangle(60, 60);
  const std::vector<std::vector<Cell>> given{{{5, 5}, {5, 6}, {6, 5}}, {{40, 7}, {41, 7}, {41, 8}}};
  EXPECT_EQ(pieces_found(board, {.pieces = "L3", .given = given}), 1200);
  EXPECT_EQ(
      pieces_found(board, {.pieces = "tetrominoes", .rules = {.tatami = true, .fault_free = true}}),
      900);
  // A piece keeps at most 13 cells from being the centre of another.
  EXPECT_GE(pieces_found(board, {.pieces = "X5", .gaps = true}), 58 * 58 / 13);
  EXPECT_GT(pieces_found(board, {.pieces = "T4,X5:3", .gaps = true, .rules = {.maximal = true}}),
            3);
}

// Each cell of the fork has a piece that covers it, but those of its two prongs overlap.
TEST(Find, RefutesALargeBoardByOneSpot) {
  const Board board = board_where(150, 150, [](Index r, Index c) {
    return r >= 3 || (c == 70 && r == 2) || (r == 1 && c >= 69 && c <= 71) || (r == 0 && c == 69) ||
           (r == 0 && c == 71);
  });
  EXPECT_THROW(tile::find(board, {.pieces = "L3,O4"}, within_a_minute()), tile::NoTiling);
}

TEST(Find, LaysPiecesWhereGapsAreAllowed) {
  for (const char* method : {"", "search", "sweep"})
    for (const std::optional<u64> seed : {std::optional<u64>(), std::optional<u64>(1)}) {
      const tile::Options options{.pieces = "L3", .method = method, .gaps = true, .seed = seed};
      EXPECT_GE(pieces_found(Board::rectangle(4, 5), options), 3) << method;
    }
}

TEST(Find, LaysTheHexominoes) {
  const Board frame =
      board_where(15, 15, [](Index r, Index c) { return r < 6 || r > 8 || c < 5 || c > 9; });
  const Board stairs = board_where(20, 20, [](Index r, Index c) { return c <= r; });
  for (const Board& board : {frame, stairs}) {
    const tile::Options options{.pieces = "hexominoes:1"};
    EXPECT_EQ(tile::find(board, options, within_a_minute(1)).placements,
              tile::find(board, options, within_a_minute(3)).placements);
  }
}

TEST(Find, LaysSuppliesOfSquares) {
  EXPECT_EQ(pieces_found(Board::rectangle(36, 36), {.pieces = kPartridgePieces}), 36);
  const std::string perfect = "1x1:1,4x4:1,7x7:1,8x8:1,9x9:1,10x10:1,14x14:1,15x15:1,18x18:1";
  EXPECT_EQ(pieces_found(Board::rectangle(32, 33), {.pieces = perfect}), 9);
  EXPECT_THROW(tile::find(Board::rectangle(22, 48), {.pieces = perfect}), tile::NoTiling);
}

TEST(Find, GivesOtherTilingsForOtherSeeds) {
  const std::vector<std::pair<Board, tile::Options>> questions{
      {Board::rectangle(60, 60), {}},
      {Board::rectangle(30, 30), {.wrap = Wrap::kTorus}},
      {Board::rectangle(30, 30), {.pieces = "L3"}},
      {square_less(32, {3, 4}), {.pieces = "L3"}},
      {Board::rectangle(6, 10), {.pieces = "pentominoes:1"}},
      {Board::rectangle(9, 9), {.pieces = "3x4:3,domino,monomino:1"}},
      {Board::rectangle(6, 6), {.pieces = "trominoes", .method = "search"}},
      {Board::rectangle(6, 6), {.pieces = "trominoes", .method = "sweep"}}};
  for (auto [board, options] : questions) {
    std::set<Tiling> tilings;
    for (u64 seed = 0; seed < 6; ++seed) {
      options.seed = seed;
      tilings.insert(tile::find(board, options).placements);
    }
    EXPECT_GE(tilings.size(), 5U) << options.pieces;
    EXPECT_TRUE(tilings.contains(tile::find(board, options).placements)) << options.pieces;
  }
}

}  // namespace gridtally::test
