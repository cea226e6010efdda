#include "cover/random_cover.hpp"
#include "engine/search/search.hpp"
#include "model/burnside.hpp"
#include "model/classes.hpp"
#include "model/colours.hpp"
#include "solve/count.hpp"
#include "solve/order/order.hpp"
#include "solve/solutions/kept_sweep.hpp"

#include <set>

namespace gridtally::test {
namespace {

Tally tally_of(const std::map<cover::Solution, Solved>& solutions) {
  Tally tally;
  for (const auto& [options, solved] : solutions) tally[solved.tallied] += solved.weight;
  return tally;
}

void assert_both_count(const cover::Cover& cover, const Tally& expected, Context& context) {
  const bool detour = any_in(0, 3) == 0;
  const cover::Order order = cover::narrowest_order(cover, detour, context);
  const Modulus mod = any_modulus_or_none();
  const cover::Rule rule(cover, order, {.is_on = !detour, .has_terms = any_in(0, 1) == 0});
  RC_ASSERT(reduced(cover::tally_by_sweep(rule, mod, context), mod) == reduced(expected, mod));
  RC_ASSERT(cover::tally_by_search(cover, order, INT64_MAX, context) == expected);
}

cover::Solution image_under(const cover::Symmetry& symmetry, cover::Solution options) {
  for (u32& option : options) option = symmetry.options[option];
  std::ranges::sort(options);
  return options;
}

// Most random covers have no solution, so each case takes a few.
constexpr int kCoversPerCase = 4;

}  // namespace

RC_GTEST_PROP(Cover, SweepAndSearchMatchEverySetOfOptions, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  for (int i = 0; i < kCoversPerCase; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    assert_both_count(cover, tally_of(every_solution(cover)), context);
  }
}

RC_GTEST_PROP(Cover, PathsListSampleAndWeighEverySolution, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  for (int i = 0; i < kCoversPerCase; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    const auto solutions = every_solution(cover);
    cover::KeptSweep paths(std::make_shared<const cover::Rule>(cover, cover.orders[0]), context);
    std::multiset<cover::Solution> listed, expected;
    while (const auto solution = paths.next()) listed.insert(*solution);
    std::vector<mpq_class> shares(cover.options.size());
    for (const auto& [options, solved] : solutions) {
      expected.insert(options);
      for (const u32 option : options)
        shares[option] += mpq_class(solved.weight) / paths.total_weight();
    }
    RC_ASSERT(listed == expected);
    if (solutions.empty()) continue;
    RC_ASSERT(paths.shares(cover.options.size(), true).fractions == shares);
    Random random(any_seed());
    RC_ASSERT(solutions.contains(paths.sample(random)));
  }
}

RC_GTEST_PROP(Cover, OrbitsGiveTheSolutionsThatASymmetryKeeps, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  for (int i = 0; i < kCoversPerCase; ++i) {
    const cover::Cover cover = RandomCover(RandomCover::kPerhapsColours).cover;
    auto kept = every_solution(cover);
    std::erase_if(kept, [&](const auto& entry) {
      return image_under(cover.symmetries[0], entry.first) != entry.first;
    });
    assert_both_count(cover::kept_by(cover, cover.symmetries[0], context), tally_of(kept), context);
  }
}

RC_GTEST_PROP(Cover, ClassesAreAsManyAsBurnsideSays, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  RandomCover random(RandomCover::kPerhapsColours);
  cover::Cover& cover = random.cover;
  cover.weight_of.clear();
  cover.tallied.reset();
  while (std::ssize(cover.symmetries) < random.period) {
    cover::Symmetry next = cover.symmetries.back();
    for (u32& item : next.items) item = cover.symmetries[0].items[item];
    for (u32& option : next.options) option = cover.symmetries[0].options[option];
    cover.symmetries.push_back(next);
  }
  Tally sums;
  for (const cover::Symmetry& symmetry : cover.symmetries) {
    const cover::Cover kept = cover::kept_by(cover, symmetry, context);
    sums[0] += cover::tally_by_search(kept, kept.orders[0], INT64_MAX, context)[0];
  }
  cover::Classes classes(cover.symmetries, context);
  const auto solutions = every_solution(cover);
  Index listed = 0;
  std::for_each(solutions.rbegin(), solutions.rend(),
                [&](const auto& entry) { listed += classes.meet(entry.first) ? 1 : 0; });
  RC_ASSERT(cover::mean_over(random.period, sums, {})[0] == listed);
}

RC_GTEST_PROP(Cover, HasTheSameSolutionsWithoutItsColours, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  cover::Cover cover = RandomCover(RandomCover::kWithColours).cover;
  cover.symmetries.clear();
  auto missing = every_solution(cover);
  const cover::Cover plain = cover::without_colours(cover);
  RC_ASSERT(!plain.has_colours());
  RC_ASSERT(cover::tally_by_search(plain, plain.orders[0], INT64_MAX, context) ==
            tally_of(missing));
  cover::Search search(plain, plain.orders[0], context);
  while (const std::vector<u32>* options = search.next()) {
    cover::Solution solution = *options;
    std::erase_if(solution, [&](u32 option) { return option >= cover.options.size(); });
    std::ranges::sort(solution);
    RC_ASSERT(missing.erase(solution) == 1U);
  }
  RC_ASSERT(missing.empty());
}

TEST(Cover, RefusesACoverThatHasLostItsColours) {
  cover::Cover cover{.items = {{}, cover::kColoured}};
  cover.add_option(std::vector<u32>{0, 1});
  Context context({});
  EXPECT_THROW(cover::Rule(cover, {0}), std::logic_error);
  EXPECT_THROW(cover::Search(cover, {0}, context), std::logic_error);
}

TEST(Cover, RefusesAnOrderThatMissesAnOption) {
  const ScopedTuning tuned(checked_defaults());
  cover::Cover cover{.items = {{}, {}}};
  cover.add_option(std::vector<u32>{1});
  EXPECT_THROW(cover::Rule(cover, {0}), std::logic_error);
}

}  // namespace gridtally::test
