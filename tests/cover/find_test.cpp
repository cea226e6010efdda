#include "engine/search/find.hpp"

#include "cover/random_cover.hpp"

#include <set>

namespace gridtally::test {

RC_GTEST_PROP(FindOne, FindsASolutionExactlyIfThereIsOne, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  for (int i = 0; i < 4; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    const auto solutions = every_solution(cover);
    const auto seed = any_in(0, 1) == 0 ? std::optional(any_seed()) : std::nullopt;
    const auto found = cover::find_one(cover, cover.orders[0], seed, context);
    RC_ASSERT((found ? solutions.contains(*found) : solutions.empty()));

    cover::Restarts restarts(cover::Search(cover, cover.orders[0], context), Random(any_seed()));
    cover::Outcome<cover::Solution> outcome;
    while (!outcome.is_settled()) outcome = restarts(1);
    RC_ASSERT((outcome.found ? solutions.contains(*outcome.found) : solutions.empty()));
  }
}

RC_GTEST_PROP(FindOne, EveryOrderingMeetsEverySolutionOnce, ()) {
  using Ordering = cover::Search::Ordering;
  const ScopedTuning tuned(any_tuning());
  Context context({});
  for (int i = 0; i < 4; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    cover::Search search(cover, cover.orders[0], context);
    search.next(any_in(0, 5));
    search.restart(one_of({Ordering::kUrgent, Ordering::kSnug, Ordering::kAny}),
                   Random(any_seed()));
    auto missing = every_solution(cover);
    while (const std::vector<u32>* options = search.next()) {
      cover::Solution solution = *options;
      std::ranges::sort(solution);
      RC_ASSERT(missing.erase(solution) == 1U);
    }
    RC_ASSERT(missing.empty());
  }
}

RC_GTEST_PROP(FindOne, BeginsAtAGivenSolutionAndMeetsAllTheOthers, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  for (int i = 0; i < 4; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    auto missing = every_solution(cover);
    if (missing.empty()) continue;
    const cover::Solution first =
        std::next(missing.begin(), any_in(0, std::ssize(missing) - 1))->first;
    cover::Search search(cover, cover.orders[0], context);
    search.begin_at(first);
    while (const std::vector<u32>* options = search.next()) {
      cover::Solution solution = *options;
      std::ranges::sort(solution);
      RC_ASSERT(missing.erase(solution) == 1U);
      RC_ASSERT(!missing.contains(first));
    }
    RC_ASSERT(missing.empty());
  }
}

// More options than a word has bits, and more items than are looked at once one has a single
// option.
TEST(FindOne, MeetsEverySolutionOfALongCover) {
  const u32 items = 300;
  cover::Cover cover{.items = std::vector<cover::Range>(items), .orders = {{}}};
  for (u32 item = 0; item < items; ++item) {
    cover.orders[0].push_back(item);
    cover.add_option(std::vector{item});
  }
  cover.add_option(std::vector<u32>{0, 1});
  cover.add_option(std::vector{items - 2, items - 1});
  Context context({});
  cover::Search search(cover, cover.orders[0], context);
  int solutions = 0;
  while (search.next() != nullptr) ++solutions;
  EXPECT_EQ(solutions, 4);
}

TEST(FindOne, DependsOnTheSeedAndNotOnTheThreads) {
  const cover::Cover cover = queens_cover(40);
  Context alone({.threads = 1});
  Context together({.threads = 3});
  std::set<cover::Solution> found;
  for (u64 seed = 0; seed < 5; ++seed) {
    const auto solution = cover::find_one(cover, cover.orders[0], seed, alone);
    EXPECT_EQ(solution, cover::find_one(cover, cover.orders[0], seed, together));
    EXPECT_EQ(solution.value().size(), 40U);
    found.insert(solution.value());
  }
  EXPECT_EQ(found.size(), 5U);
}

TEST(FindOne, RestartsGrowAsLubySays) {
  std::vector<i64> lengths(15);
  for (u64 place = 0; place < lengths.size(); ++place)
    lengths[place] = cover::restart_length(place);
  EXPECT_EQ(lengths, (std::vector<i64>{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8}));
}

}  // namespace gridtally::test
