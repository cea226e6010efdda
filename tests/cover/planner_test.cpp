#include "solve/planner.hpp"
#include "cover/random_cover.hpp"
#include "engine/search/enumeration.hpp"
#include "solve/count.hpp"
#include "solve/parts.hpp"
#include "solve/planner/forecast.hpp"
#include "solve/planner/primes.hpp"

#include <set>

namespace gridtally::test {
namespace {

// Most random covers have no solution, so each case takes a few.
constexpr int kCoversForEachCase = 4;

Tally tally_by_definition(const cover::Cover& cover) {
  Tally tally;
  for (const auto& [options, solved] : every_solution(cover))
    tally[solved.tallied] += solved.weight;
  return tally;
}

// With any method, modulus and check. It may ask for the least or the most, if the cover allows.
cover::Task any_task_for(cover::Cover cover) {
  cover::Task task{.method = one_of<std::string>({"", "", "sweep", "dense", "search", "primes"})};
  if (task.method != "primes") task.mod = any_modulus_or_none();
  if (cover.tallied && cover.supplies.size() == 1 && any_in(0, 1) == 0) {
    cover.supplies[0].range = {0, cover::kMany};
    task.keep = one_of({sweep::Keep::kLeast, sweep::Keep::kMost});
  }
  task.cover = std::move(cover);
  return task;
}

void assert_counts(const cover::Task& task, const Tally& all) {
  Run run = any_run();
  run.verify = any_in(0, 1) == 0;
  Context context(run);
  const Tally expected = task.cover.tallied ? cover::kept_of(all, task.keep) : as_one_line(all);
  RC_ASSERT(cover::count(task, context).result == reduced(expected, task.mod));
}

// Two queens' boards that share nothing.
cover::Cover queens_twice(u32 side) {
  const cover::Cover one = queens_cover(side);
  cover::Cover two = one;
  const u32 shift = one.size();
  two.items.insert(two.items.end(), one.items.begin(), one.items.end());
  for (const u32 item : one.orders[0]) two.orders[0].push_back(shift + item);
  for (u32 option = 0; option < one.options.size(); ++option) {
    std::vector<u32> items;
    for (const u32 item : one.options[option]) items.push_back(shift + item);
    two.add_option(items);
  }
  return two;
}

}  // namespace

RC_GTEST_PROP(Planner, EveryMethodCountsEverySolution, ()) {
  const ScopedTuning tuned(any_tuning());
  for (int i = 0; i < kCoversForEachCase; ++i) {
    cover::Task task = any_task_for(RandomCover(RandomCover::kPerhapsColours).cover);
    task.cover.symmetries.clear();
    assert_counts(task, tally_by_definition(task.cover));
  }
}

RC_GTEST_PROP(Planner, EveryMethodCountsTheClasses, ()) {
  const ScopedTuning tuned(any_tuning());
  for (int i = 0; i < kCoversForEachCase; ++i) {
    RandomCover random(RandomCover::kPerhapsColours);
    random.cover.weight_of.clear();
    std::vector<cover::Symmetry>& group = random.cover.symmetries;
    while (std::ssize(group) < random.period) {
      cover::Symmetry next = group.back();
      for (u32& item : next.items) item = group[0].items[item];
      for (u32& option : next.options) option = group[0].options[option];
      group.push_back(next);
    }
    std::ranges::reverse(group);
    const cover::Task task = any_task_for(random.cover);
    Tally classes;
    for (const auto& [options, solved] : every_solution(task.cover)) {
      std::set<cover::Solution> images;
      for (const cover::Symmetry& symmetry : group) {
        cover::Solution image = options;
        for (u32& option : image) option = symmetry.options[option];
        std::ranges::sort(image);
        images.insert(image);
      }
      if (*images.begin() == options) ++classes[solved.tallied];
    }
    assert_counts(task, classes);
  }
}

RC_GTEST_PROP(Planner, PartsMultiplyToTheWhole, ()) {
  Context context({});
  for (int i = 0; i < 4 * kCoversForEachCase; ++i) {
    cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    for (cover::Supply& supply : cover.supplies) supply.range = {0, cover::kMany};
    std::vector<Tally> factors;
    for (const cover::Cover& part : cover::parts_of(cover, any_in(1, 2)))
      factors.push_back(tally_by_definition(part));
    if (factors.empty()) continue;
    RC_ASSERT(cover::product_of(factors, cover::kMany, {}, context) == tally_by_definition(cover));
  }
}

RC_GTEST_PROP(Planner, BranchingOnNeedyItemsMeetsEverySolutionOnce, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  cover::Cover cover{.supplies = {{.range = {any_in(0, 2), any_in(2, 6)}, .ceiling = 10}},
                     .tallied = 0,
                     .orders = {{}}};
  const u32 sites = any_in(1, 10);
  cover.items.assign(sites, {0, 1});
  for (Index count = any_in(1, 5); count > 0; --count)
    cover.items.push_back({any_in(1, 2), one_of<Index>({2, 3, cover::kMany})});
  for (u32 site = 0; site < sites; ++site) {
    cover.orders[0].push_back(site);
    std::vector<u32> items{site};
    for (u32 item = sites; item < cover.size(); ++item)
      if (any_in(0, 1) == 0) items.push_back(item);
    cover.add_option(items, std::array<u32, 1>{});
  }
  cover::Enumeration search(cover, cover.orders[0], context, /*tries_needy=*/true);
  RC_ASSERT(search.tally() == tally_by_definition(cover));
}

RC_GTEST_PROP(Planner, ThePrimesExceedTheCount, ()) {
  cover::Cover cover = RandomCover().cover;
  for (mpz_class& weight : cover.weights) weight <<= any_in(0, 300);
  const Index primes = cover::primes_for(cover, cover.orders[0]);
  for (const auto& [drawn, total] : tally_by_definition(cover))
    RC_ASSERT(total < (mpz_class(1) << (61 * primes)));
}

TEST(Planner, APlanIsTheSameWithAnyThreads) {
  for (const cover::Goal goal : {cover::Goal::kCount, cover::Goal::kFind, cover::Goal::kSample})
    for (const u32 side : {6, 10}) {
      Context one({.threads = 1}), many({.threads = 4});
      const cover::Task task{.cover = queens_cover(side), .goal = goal};
      const cover::Plan first = cover::plan(task, one), second = cover::plan(task, many);
      EXPECT_EQ(first.method, second.method);
      EXPECT_EQ(first.order, second.order);
      EXPECT_EQ(first.found, second.found);
    }
}

// A search of the whole would meet 724^2 solutions. OEIS A000170.
TEST(Planner, PartsAreSearchedOneByOne) {
  Context context({});
  EXPECT_EQ(cover::parts_of(queens_twice(10), 1).size(), 2U);
  EXPECT_EQ(cover::count({.cover = queens_twice(10), .method = "search"}, context).result.at(0),
            724 * 724);
}

TEST(Planner, AForecastIsFirmOnlyOnceTheStatesHaveSettled) {
  const std::vector<int> widths(1000, 10);
  const std::vector<double> growing{1, 2, 4, 8, 16, 32}, settled(100, 50);
  EXPECT_FALSE(cover::forecast_from_start(growing, widths, 10).is_firm);
  const cover::Forecast forecast = cover::forecast_from_start(settled, widths, 10);
  EXPECT_TRUE(forecast.is_firm);
  EXPECT_NEAR(forecast.likely.states, 50'000, 1);
}

}  // namespace gridtally::test
