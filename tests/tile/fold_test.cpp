// Half a sweep, diagonal orders, primes in turn and ranks, on boards that a half turn keeps.
#include "sweep/thread_cluster.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

Tuning folding_tuning() {
  Tuning low = any_tuning();
  low.sweep.folded_states = 0;
  low.sweep.probed_states = one_of({0, 1 << 30});
  low.sweep.probe_states = one_of({1, 4, 30});
  return low;
}

// Each wall has its opposite.
Board any_board_kept_by_a_half_turn(Index most_side) {
  const Board half = any_board(most_side, most_side);
  const Index rows = half.rows(), columns = half.columns();
  if (any_in(0, 1) == 0) return Board::rectangle(rows, columns);
  std::string text;
  for (Index r = 0; r < rows; ++r, text += '/')
    for (Index c = 0; c < columns; ++c)
      text += half.open(r, c) && half.open(rows - 1 - r, columns - 1 - c) ? '.' : '#';
  RC_PRE(text.find('.') != std::string::npos);
  return drawn(text);
}

tile::Options any_pieces_to_fold() {
  tile::Options options{
      .pieces = one_of({"domino", "monomino,I3", "L3", "trominoes,domino", "tetrominoes",
                        "S4,O4,monomino", "squares", "X5,I3,domino", "monomino,domino"}),
      .orient = static_cast<tile::Orient>(any_in(0, 2))};
  if (any_in(0, 3) == 0) options.drawn = {{"gapped", {{0, 0}, {1, 2}}}};
  return options;
}

}  // namespace

RC_GTEST_PROP(Fold, MatchesBruteForce, ()) {
  const ScopedTuning tuned(folding_tuning());
  const Board board = any_board_kept_by_a_half_turn(4);
  tile::Options options = any_pieces_to_fold();
  const BruteForce all(board, options);
  options.method = "sweep";
  options.mod = any_modulus_or_none();
  RC_ASSERT(tile::count(board, options, any_run()).value ==
            reduced(all.tilings.size(), options.mod));
}

RC_GTEST_PROP(Fold, MatchesTheWholeSweepAloneAndOnRanks, ()) {
  const Board board = any_board_kept_by_a_half_turn(7);
  tile::Options options = any_pieces_to_fold();
  options.method = "sweep";
  options.mod = any_modulus_or_none();
  Tuning whole = checked_defaults();
  whole.sweep.folded_states = whole.sweep.probed_states = 1 << 30;
  mpz_class wanted;
  {
    const ScopedTuning tuned(whole);
    wanted = tile::count(board, options).value;
  }
  Tuning low = folding_tuning();
  low.check_invariants = false;  // it takes too long on so many states
  const ScopedTuning tuned(low);
  RC_ASSERT(tile::count(board, options, any_run()).value == wanted);
  std::vector<mpz_class> found(any_in(2, 3));
  ThreadCluster::run(std::ssize(found), [&](Cluster& cluster) {
    found[cluster.rank()] = tile::count(board, options, {.threads = 1, .cluster = &cluster}).value;
  });
  RC_ASSERT(found == std::vector(found.size(), wanted));
}

RC_GTEST_PROP(Fold, KeepsATallyInItsCounts, ()) {
  const ScopedTuning tuned(folding_tuning());
  const Board board = any_board_kept_by_a_half_turn(5);
  const auto [pieces, tallied] = one_of<std::pair<const char*, const char*>>(
      {{"monomino,I3", "I3"}, {"tetrominoes", "O4"}, {"L3,domino", "domino"}});
  tile::Options options{.pieces = pieces};
  options.mod = any_modulus_or_none();
  if (any_in(0, 1) == 0) options.piece_weights[tallied] = mpz_class(3) << any_in(0, 70);
  options.method = "sweep";
  const Distribution found = tile::count_by(board, tallied, options, any_run());
  options.method = "search";
  RC_ASSERT(found.counts == tile::count_by(board, tallied, options).counts);
}

RC_GTEST_PROP(Fold, OfMonominoesAndDominoesMatchesTheProfile, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = Board::rectangle(any_in(2, 9), any_in(2, 9));
  tile::Options options{.pieces = "monomino,domino"};
  options.mod = any_modulus_or_none();
  options.method = "diagonals";
  const mpz_class found = tile::count(board, options, any_run()).value;
  options.method = "profile";
  RC_ASSERT(found == tile::count(board, options).value);
}

// OEIS A028420. No one prime holds this count.
TEST(Fold, GoesPrimeByPrime) {
  tile::Options options{.pieces = "monomino,domino"};
  options.method = "primes";
  EXPECT_EQ(tile::count(Board::rectangle(10, 10), options).value,
            mpz_class("2172138783673094193937750015"));
}

}  // namespace gridtally::test
