// The dense sweep, against the definition and against the sorted sweep.
#include "cover/random_cover.hpp"
#include "engine/dense/of_cover.hpp"
#include "engine/dense/sweep.hpp"
#include "scratch_folder.hpp"
#include "solve/count.hpp"
#include "sweep/thread_cluster.hpp"

namespace gridtally::test {
namespace {

Tally dense_tally(const Automaton& automaton, Modulus mod, Context& context) {
  dense::Sweep sweep(automaton, mod, context);
  for (Index passes = any_in(0, 3); passes > 0 && !sweep.has_seen_all(); --passes)
    sweep.look_ahead();
  return reduced(sweep.count(HUGE_VAL), mod);
}

// Binary boards with no two 1s together, tallied by their 1s. The first cell's 1 has this weight.
Automaton tallied_hard_squares(int rows, int columns, int first_weight) {
  Automaton automaton{.steps = Index{rows} * columns,
                      .state_bits = columns,
                      .weights = {1, first_weight},
                      .most_tally = static_cast<u32>(rows * columns)};
  // A last row's bit stays until its right neighbour has seen it.
  const auto ended = [=](Index step) -> u128 {
    if (step + 1 == Index{rows} * columns) return ~u128{0};
    return step / columns + 1 < rows ? 0 : (u128{1} << step % columns) - 1;
  };
  automaton.transitions = [=](Index step, Automaton::State state, auto& out) {
    const u128 own = u128{1} << step % columns;
    out.push_back({state & ~own & ~ended(step)});
    if ((state & (own | own >> 1)) == 0)
      out.push_back({(state | own) & ~ended(step), 1, step == 0 ? 1U : 0U, 1});
  };
  for (Index step = 0; step < automaton.steps; ++step) {
    const u128 own = u128{1} << step % columns;
    const u128 begun = (u128{1} << std::min<Index>(step + 1, columns)) - 1;
    automaton.footprints.push_back({own | own >> 1, begun & ~ended(step)});
  }
  return automaton;
}

Tally hard_squares_by_the_sorted_sweep(int rows, int columns, Modulus mod) {
  const light::Scene scene{.board = Board::rectangle(rows, columns), .reach = {"neighbours"}};
  light::CountOptions options{.apart = true, .partial = true};
  options.method = "sweep";
  return reduced(light::count_by_lamps(scene, options).counts, mod);
}

}  // namespace

RC_GTEST_PROP(DenseSweep, MatchesEverySetOfOptions, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  for (int i = 0; i < 8; ++i) {
    cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    for (mpz_class& weight : cover.weights) weight <<= one_of({0, 0, 40, 200});
    Tally wanted;
    for (const auto& [options, solved] : every_solution(cover))
      wanted[solved.tallied] += solved.weight;
    const Modulus mod = any_modulus_or_none();
    RC_ASSERT(dense_tally(dense::automaton_of(cover, cover.orders[0], context), mod, context) ==
              reduced(wanted, mod));
  }
}

// These boards have blocks of several strips.
RC_GTEST_PROP(DenseSweep, CountsLampsAsTheSortedSweepDoes, ()) {
  Tuning low = any_tuning();
  low.check_invariants = false;  // it takes too long on so many states
  low.sweep = {};
  const ScopedTuning tuned(low);
  const std::string reach = one_of({"neighbours", "neighbours", "king", "rook"});
  light::CountOptions options{.apart = any_in(0, 1) == 0, .partial = any_in(0, 1) == 0};
  light::Scene scene{.board = any_board(5, 8), .reach = {reach}};
  if (options.apart && options.partial && reach != "rook")
    scene.board = Board::random(any_in(13, 15), 14, one_of({0.0, 0.05}), any_seed());
  else if (scene.board.columns() <= 5 && scene.board.rows() >= 3 && scene.board.columns() >= 3)
    scene.wrap = one_of({Wrap::kNone, Wrap::kTorus});
  options.mod = any_modulus_or_none();
  options.weight = one_of({1, 1, 3});
  const bool is_tallied = any_in(0, 2) == 0;
  const auto tally_by = [&](const char* method, const Run& run) -> Tally {
    options.method = method;
    if (is_tallied) return light::count_by_lamps(scene, options, run).counts;
    return {{0, light::count(scene, options, run).value}};
  };
  RC_ASSERT(tally_by("dense", any_run()) == tally_by("sweep", {}));
}

RC_GTEST_PROP(DenseSweep, CountsTilingsAsTheSortedSweepDoesAloneAndOnRanks, ()) {
  Tuning low = any_tuning();
  low.check_invariants = false;
  low.sweep = {};
  const ScopedTuning tuned(low);
  const Board board = any_board(9, 8);
  tile::Options options{.pieces = one_of({"monomino,I3", "monomino,domino", "L3,domino",
                                          "1x1,2x2,3x3", "domino,monomino:0..3"})};
  options.mod = any_modulus_or_none();
  options.method = "sweep";
  const mpz_class wanted = tile::count(board, options).value;
  options.method = "dense";
  RC_ASSERT(tile::count(board, options, any_run()).value == wanted);
  std::vector<mpz_class> found(2);
  ThreadCluster::run(std::ssize(found), [&](Cluster& cluster) {
    found[cluster.rank()] = tile::count(board, options, {.threads = 1, .cluster = &cluster}).value;
  });
  RC_ASSERT(found == std::vector(found.size(), wanted));
}

RC_GTEST_PROP(DenseSweep, BoundsItsCount, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  const Automaton automaton = tallied_hard_squares(any_in(1, 10), any_in(1, 10), any_in(1, 1000));
  dense::Sweep sweep(automaton, {}, context);
  mpz_class total = 0;
  for (const auto& [ones, count] : sweep.count(HUGE_VAL)) total += count;
  RC_ASSERT(std::log2(total.get_d()) <= sweep.count_bits());
}

// The second run gives the first cell another weight, which shows unless it resumes.
RC_GTEST_PROP(DenseSweep, ResumesInTheMiddle, ()) {
  Tuning low = any_tuning();
  low.dense.longest_pass = any_in(1, 4);
  const ScopedTuning tuned(low);
  const int rows = any_in(5, 7), columns = any_in(4, 6);
  const u64 mod = any_modulus();
  const ScratchFolder folder;
  std::atomic<bool> cancel = false;
  const auto count = [&](const Automaton& automaton) {
    Context context({.cancel = &cancel, .checkpoint = folder.path()});
    context.open_checkpoint([](Writer& out) { out.word(1); });
    return tally_once("count", context, [&] {
      return reduced(dense::Sweep(automaton, mod, context).count(HUGE_VAL), mod);
    });
  };
  Automaton stopped = tallied_hard_squares(rows, columns, 1);
  stopped.transitions = [&cancel, plain = stopped.transitions, stop = any_in(8, 15)](
                            Index step, Automaton::State state, auto& out) {
    if (step == stop) cancel = true;
    plain(step, state, out);
  };
  RC_ASSERT_THROWS_AS(count(stopped), Interrupted);
  cancel = false;
  RC_ASSERT(count(tallied_hard_squares(rows, columns, 2)) ==
            hard_squares_by_the_sorted_sweep(rows, columns, mod));
}

TEST(DenseSweep, IsChosenForHardSquaresAndIsCheckedByTheSortedOne) {
  const light::Scene scene{.board = Board::rectangle(21, 21), .reach = {"neighbours"}};
  const Count count = light::count(scene, {.apart = true, .partial = true}, {.verify = true});
  EXPECT_EQ(count.route.method, "dense");
  EXPECT_EQ(count.route.verified_by, "sweep");
}

}  // namespace gridtally::test
