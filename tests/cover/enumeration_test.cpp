#include "engine/search/enumeration.hpp"

#include "cover/random_cover.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/symmetry.hpp"
#include "scratch_folder.hpp"
#include "solve/count.hpp"
#include "solve/order/order.hpp"
#include "sweep/thread_cluster.hpp"

#include <set>

namespace gridtally::test {
namespace {

std::vector<cover::Solution> listed_by_search(const cover::Cover& cover, unsigned threads) {
  Context context({.threads = threads});
  cover::Enumeration search(cover, cover::narrowest_order(cover, false, context), context);
  const Stream<cover::Solution> solutions = search.solutions();
  std::vector<cover::Solution> all;
  while (auto solution = solutions()) all.push_back(std::move(*solution));
  return all;
}

cover::Solution least_image(const cover::Cover& cover, const cover::Solution& solution) {
  cover::Solution least = solution;
  for (const cover::Symmetry& symmetry : cover.symmetries) {
    cover::Solution image;
    for (const u32 option : solution) image.push_back(symmetry.options[option]);
    std::ranges::sort(image);
    least = std::min(least, image);
  }
  return least;
}

// A small board with its whole group, and pieces of which some are used once.
cover::Cover any_puzzle(Index most_side) {
  tile::Options options;
  options.pieces = one_of({"L4:1,T4:1,domino", "I3:1,L3:1,monomino:0..2,domino", "monomino:1,L3,I3",
                           "O4:1,L4:1,L3:1..2,monomino:1..3,domino:0..3", "X5:1,P5:1,monomino",
                           "tetrominoes:0..1,domino:1,L3"});
  options.orient = one_of({tile::Orient::kFree, tile::Orient::kOneSided});
  options.distinct = tile::Group::kAll;
  options.rules.tatami = any_in(0, 4) == 0;
  options.rules.fault_free = any_in(0, 4) == 0;
  const tile::Problem problem(Board::rectangle(any_in(2, most_side), any_in(3, 5)), options);
  Context context({});
  return tile::lower(problem, tile::symmetries_of(problem), context).cover;
}

Tally swept(const cover::Cover& cover) {
  Context context({});
  const cover::Rule rule(cover, cover::narrowest_order(cover, false, context));
  return reduced(cover::tally_by_sweep(rule, {}, context), {});
}

}  // namespace

RC_GTEST_PROP(Enumeration, ListsEverySetOfOptionsThatSolves, ()) {
  const ScopedTuning tuned(any_tuning());
  for (int i = 0; i < 4; ++i) {
    cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    cover.symmetries.clear();
    std::vector<cover::Solution> listed = listed_by_search(cover, 1);
    RC_ASSERT(listed == listed_by_search(cover, 2));
    std::vector<cover::Solution> expected;
    for (const auto& entry : every_solution(cover)) expected.push_back(entry.first);
    std::ranges::sort(listed);
    RC_ASSERT(listed == expected);
  }
}

RC_GTEST_PROP(Enumeration, CountsAPuzzleAsTheSweepDoes, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Cover cover = any_puzzle(4);
  Context context(any_run());
  RC_ASSERT(cover::tally_by_search(cover, cover.orders[0], INT64_MAX, context) == swept(cover));
}

RC_GTEST_PROP(Enumeration, ListsTheLeastOfEachClass, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Cover cover = any_puzzle(3);
  cover::Cover plain = cover;
  plain.symmetries.clear();
  std::set<cover::Solution> expected;
  for (const cover::Solution& solution : listed_by_search(plain, 1))
    expected.insert(least_image(cover, solution));
  std::vector<cover::Solution> listed = listed_by_search(cover, 2);
  RC_ASSERT(listed == listed_by_search(cover, 1));
  std::ranges::sort(listed);
  RC_ASSERT(std::ranges::equal(listed, expected));
}

RC_GTEST_PROP(Enumeration, ResumesWithOtherThreads, ()) {
  Tuning low = any_tuning();
  low.enumerate.round_microseconds = 0;
  low.enumerate.stretch_nodes = any_in(1, 30);
  const ScopedTuning tuned(low);
  const cover::Cover cover = any_puzzle(4);
  const ScratchFolder folder;
  const auto count = [&](bool is_stopped) {
    std::atomic<bool> cancel = false;
    Run run{.threads = one_of({1U, 2U})};
    run.cancel = &cancel;
    run.checkpoint = folder.path();
    Context context(run);
    context.open_checkpoint([](Writer& /*problem*/) {});
    cover::Enumeration search(cover, cover.orders[0], context);
    const Resumable waits_for_a_save(context);
    cancel = is_stopped;
    return tally_once("count", context, [&] { return search.tally(); });
  };
  const Tally expected = swept(cover);
  for (int stops = 0; stops < 3; ++stops) {
    try {
      RC_ASSERT(count(true) == expected);
    } catch (const Interrupted&) {
      continue;  // it has saved, and the next run resumes
    }
  }
  RC_ASSERT(count(false) == expected);
}

RC_GTEST_PROP(Enumeration, RanksShareTheTasks, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Cover cover = any_puzzle(4);
  std::vector<Tally> by_rank(any_in(2, 3));
  ThreadCluster::run(std::ssize(by_rank), [&](Cluster& cluster) {
    Run run{.threads = 1};
    run.cluster = &cluster;
    Context context(run);
    by_rank[cluster.rank()] = cover::tally_by_search(cover, cover.orders[0], INT64_MAX, context);
  });
  RC_ASSERT(by_rank == std::vector(by_rank.size(), swept(cover)));
}

// The planner's choice of a method rests on this.
RC_GTEST_PROP(Enumeration, NeedsTheSameNodesWithAnyThreads, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Cover cover = any_puzzle(3);
  Context alone({.threads = 1}), together({.threads = 3});
  cover::Enumeration one(cover, cover.orders[0], alone), three(cover, cover.orders[0], together);
  RC_ASSERT(one.work_seconds() == three.work_seconds());
  const auto ends_within = [](cover::Enumeration& search, i64 nodes) {
    try {
      search.tally(nodes);
      return true;
    } catch (const OverLimit&) {
      return false;
    }
  };
  i64 too_few = -1, enough = 1 << 20;
  while (too_few + 1 < enough) {
    const i64 middle = std::min((too_few + enough) / 2, 4 * too_few + 4);
    (ends_within(one, middle) ? enough : too_few) = middle;
  }
  RC_ASSERT(ends_within(three, enough));
  RC_ASSERT(too_few < 0 || !ends_within(three, too_few));
}

// OEIS A000170.
TEST(Enumeration, CountsQueensByBothRulesOfBranching) {
  const cover::Cover cover = queens_cover(10);
  for (const double handicap : {0.0, 1e9}) {
    Tuning forced = checked_defaults();
    forced.enumerate.first_column_handicap = handicap;
    const ScopedTuning tuned(forced);
    Context context({});
    EXPECT_EQ(cover::tally_by_search(cover, cover.orders[0], INT64_MAX, context)[0], 724);
    EXPECT_THROW(cover::tally_by_search(cover, cover.orders[0], 100, context), OverLimit);
  }
}

}  // namespace gridtally::test
