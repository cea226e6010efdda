// The verbs of `cover`, against every set of options.
#include "family/cover/words.hpp"
#include "support.hpp"

#include <set>

namespace gridtally::test {
namespace {

using OptionSet = std::vector<u32>;

cover::Instance any_instance() {
  cover::Instance instance;
  const Index kinds = any_in(1, 3);
  for (Index item = any_in(0, 7); item > 0; --item) {
    const Index kind = any_in(0, 3) == 0 ? 2 : any_in(0, kinds);
    const Index least = kind == 3 ? any_in(0, 2) : 1;
    instance.items.push_back(
        {std::to_string(item), least, least + (kind == 3 ? one_of({0, 1, 2, 99}) : 0), kind == 2});
  }
  const Index sparseness = any_in(1, 4);
  for (Index option = any_in(0, 11); option > 0; --option) {
    OptionSet& items = instance.options.emplace_back();
    for (u32 item = 0; item < instance.items.size(); ++item)
      if (any_in(0, sparseness) == 0) items.push_back(item);
    Random(any_seed()).shuffle(items);
  }
  if (any_in(0, 1) == 0) return instance;
  for (const OptionSet& items : instance.options) {
    std::vector<std::string>& colours = instance.colours.emplace_back();
    for (const u32 item : items)
      colours.emplace_back(instance.items[item].is_secondary ? one_of({"", "red", "red", "blue"})
                                                             : "");
  }
  return instance;
}

std::set<OptionSet> all_solutions_of(const cover::Instance& instance) {
  const auto is_secondary = [&](u32 item) { return instance.items[item].is_secondary; };
  std::set<OptionSet> solutions;
  for (u32 subset = 0; subset < 1U << instance.options.size(); ++subset) {
    OptionSet taken;
    std::vector<Index> times(instance.items.size());
    std::set<std::pair<u32, std::string_view>> given;
    bool is_solution = true;
    for (u32 option = 0; option < instance.options.size(); ++option) {
      if ((subset >> option & 1) == 0) continue;
      taken.push_back(option);
      for (std::size_t place = 0; place < instance.options[option].size(); ++place) {
        const u32 item = instance.options[option][place];
        const std::string_view colour = instance.colour(option, place);
        if (colour.empty() || given.emplace(item, colour).second) ++times[item];
      }
      is_solution &= !std::ranges::all_of(instance.options[option], is_secondary);
    }
    for (u32 place = 0; place < times.size(); ++place) {
      const cover::Item& item = instance.items[place];
      is_solution &= times[place] <= item.most && (item.is_secondary || times[place] >= item.least);
    }
    if (is_solution) solutions.insert(taken);
  }
  return solutions;
}

RC_GTEST_PROP(Instance, EveryVerbAgreesWithBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Instance instance = any_instance();
  const std::set<OptionSet> expected = all_solutions_of(instance);
  const gridtally::Run run = any_run();
  for (const char* method : {"", "sweep", "search"}) {
    const cover::Options options{.mod = any_modulus_or_none(),
                                 .method = method,
                                 .seed = one_of<std::optional<u64>>({std::nullopt, 1, 2})};
    const Count count = cover::count(instance, options, {.verify = true});
    RC_ASSERT(count.value == expected.size() % options.mod.value_or(UINT64_MAX));
    RC_ASSERT(!count.route.verified_by.empty());

    std::multiset<OptionSet> listed;
    const Stream<cover::Selection> stream = cover::list(instance, options, run);
    while (const auto solution = stream()) listed.insert(solution->options);
    RC_ASSERT(std::ranges::equal(listed, expected));
    if (expected.empty()) {
      RC_ASSERT_THROWS_AS(cover::find(instance, options, run), NoSolution);
      RC_ASSERT_THROWS_AS(cover::sample(instance, 1, options, run), NoSolution);
    } else {
      RC_ASSERT(expected.contains(cover::find(instance, options, run).options));
      const auto drawn = cover::sample(instance, any_seed(), options, run)();
      RC_ASSERT(drawn && expected.contains(drawn->options));
    }
  }
}

RC_GTEST_PROP(Instance, SharesAndCountsByOptionsAgreeWithBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Instance instance = any_instance();
  const std::set<OptionSet> all = all_solutions_of(instance);
  std::map<i64, mpz_class> by_options;
  std::vector<mpq_class> shares(instance.options.size());
  for (const OptionSet& solution : all) {
    ++by_options[std::ssize(solution)];
    for (const u32 option : solution) shares[option] += mpq_class(1) / all.size();
  }
  for (const char* method : {"", "sweep", "search"}) {
    const cover::Options options{.method = method};
    RC_ASSERT(cover::count_by_options(instance, options, {.verify = true}).counts == by_options);
    const double logarithm = cover::log_count(instance, options).value;
    RC_ASSERT(std::abs(std::exp(logarithm) - all.size()) < 1e-9);
    if (all.empty()) {
      RC_ASSERT_THROWS_AS(cover::prob(instance, options), NoSolution);
      continue;
    }
    const cover::Probabilities exact = cover::prob_exact(instance, options, {.verify = true});
    RC_ASSERT(exact.fractions == shares && !exact.route.verified_by.empty());
    const std::vector<double> values = cover::prob(instance, options).values;
    for (std::size_t option = 0; option < shares.size(); ++option)
      RC_ASSERT(std::abs(values.at(option) - shares[option].get_d()) < 1e-15);
  }
}

RC_GTEST_PROP(Instance, WeightsAgreeWithBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const cover::Instance instance = any_instance();
  cover::Options options{.method = one_of<std::string>({"", "sweep", "search"}),
                         .weight = one_of<mpq_class>({2, {1, 2}, {5, 3}})};
  const std::set<OptionSet> all = all_solutions_of(instance);
  mpq_class total = 0;
  std::vector<mpq_class> shares(instance.options.size());
  for (const OptionSet& solution : all) {
    mpq_class weight = 1;
    for (std::size_t i = 0; i < solution.size(); ++i) weight *= options.weight;
    total += weight;
    for (const u32 option : solution) shares[option] += weight;
  }
  const Count count = cover::count(instance, options);
  RC_ASSERT(count.value == total.get_num() && count.denominator == total.get_den());
  if (!all.empty()) {
    for (mpq_class& share : shares) share /= total;
    RC_ASSERT(cover::prob_exact(instance, options).fractions == shares);
    RC_ASSERT(
        all.contains(cover::sample(instance, 1, options)().value_or(cover::Selection()).options));
  }
  options.mod = 7;
  RC_ASSERT((cover::count(instance, options).value * total.get_den() - total.get_num()) % 7 == 0);
}

RC_GTEST_PROP(Instance, TheCheckPassesJustTheSolutions, ()) {
  const cover::Instance instance = any_instance();
  const std::set<OptionSet> all = all_solutions_of(instance);
  for (u32 subset = 0; subset < 1U << instance.options.size(); ++subset) {
    OptionSet taken;
    std::vector<cover::Words> given;
    for (u32 option = 0; option < instance.options.size(); ++option)
      if ((subset >> option & 1) != 0) taken.push_back(option);
    if (!all.contains(taken) && subset % 13 != 0) continue;
    for (const u32 option : taken)
      std::ranges::reverse(given.emplace_back(cover::words_of(instance, option)));
    RC_ASSERT(cover::check(instance, given).empty() == all.contains(taken));
  }
}

// The 15 partitions of a set of four.
TEST(Instance, SamplesFairly) {
  constexpr int kEach = 400, kTolerance = 100;  // five standard deviations
  cover::Instance instance{{{"a"}, {"b"}, {"c"}, {"d"}}, {}};
  for (u32 subset = 1; subset < 16; ++subset) {
    instance.options.emplace_back();
    for (u32 item = 0; item < 4; ++item)
      if ((subset >> item & 1) != 0) instance.options.back().push_back(item);
  }
  for (const char* method : {"sweep", "search"}) {
    const Stream<cover::Selection> samples = cover::sample(instance, 1, {.method = method});
    std::map<OptionSet, int> seen;
    for (int i = 0; i < 15 * kEach; ++i) ++seen[samples().value_or(cover::Selection()).options];
    EXPECT_EQ(seen.size(), 15U);
    for (const auto& [solution, times] : seen) EXPECT_NEAR(times, kEach, kTolerance);
  }
}

TEST(Instance, RefusesWhatIsNotSound) {
  EXPECT_THROW(cover::count({{{"a"}}, {{1}}}), BadInput);
  EXPECT_THROW(cover::count({{{"a"}}, {{0, 0}}}), BadInput);
  EXPECT_THROW(cover::count({{{"a", 2, 1}}, {}}), BadInput);
  const std::vector<cover::Item> items{{"a"}, {.name = "x", .is_secondary = true}};
  EXPECT_THROW(cover::count({items, {{0, 1}}, {{"red", ""}}}), BadInput);
  EXPECT_THROW(cover::count({items, {{0, 1}}, {{"red"}}}), BadInput);
  EXPECT_THROW(cover::count({items, {{0, 1}, {0}}, {{"", "red"}}}), BadInput);
}

}  // namespace
}  // namespace gridtally::test
