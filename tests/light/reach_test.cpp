// Every verb of the lamps against brute force, over random reaches, walls, wraps and given lamps.
#include "family/light/count.hpp"
#include "formats/write.hpp"
#include "light/any_scene.hpp"

#include <bit>

namespace gridtally::test {
namespace {

void assert_best_of(const std::map<i64, std::set<u64>>& wanted, const AnyScene& any,
                    const std::function<light::Placement()>& place) {
  if (wanted.empty()) {
    RC_ASSERT_THROWS_AS(place(), NoSolution);
    return;
  }
  const light::Placement found = place();
  RC_ASSERT(found.value == wanted.begin()->first);
  RC_ASSERT(found.bound == found.value);
  RC_ASSERT(wanted.begin()->second.contains(any.bits_of(found.lamps)));
}

}  // namespace

RC_GTEST_PROP(AnyReach, SumsTheLitCells, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any;
  light::SumOptions options{.mod = any_modulus_or_none(),
                            .method = one_of<std::string>({"", "histogram"})};
  if (any_in(0, 1) == 0) options.lamps = any_in(0, 6);
  mpz_class sum = 0;
  for (const auto& line : any.placements({.partial = true, .lamps = options.lamps}))
    for (const u64 lamps : line.second) sum += std::popcount(any.lit(lamps));
  RC_ASSERT(light::sum(any.scene, options, any_checked_run()).value == reduced(sum, options.mod));
}

RC_GTEST_PROP(AnyReach, SumsALargeRectangleAsItsCells, ()) {
  const light::Scene scene{Board::rectangle(any_in(1, 16), any_in(1, 16)),
                           {},
                           any_reach().reach,
                           any_wrap(),
                           any_in(0, 1) == 0};
  RC_ASSERT(light::sum(scene, {.method = "formula"}).value ==
            light::sum(scene, {.method = "histogram"}, {.verify = true}).value);
}

RC_GTEST_PROP(AnyReach, GivesEachCellsChance, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any(3, 3);
  const double p = one_of({0.0, 0.3, 1.0});
  const light::Coverage coverage = light::prob(any.scene, p, any_checked_run());
  std::vector<double> chances(any.cells.size());
  for (const auto& [number, all] : any.placements({.partial = true}))
    for (const u64 lamps : all) {
      const double chance = std::pow(p, number - std::ssize(any.scene.lamps)) *
                            std::pow(1 - p, std::ssize(any.cells) - number);
      for (std::size_t i = 0; i < chances.size(); ++i)
        chances[i] += chance * (any.lit(lamps) >> i & 1);
    }
  for (std::size_t i = 0; i < chances.size(); ++i)
    RC_ASSERT(std::abs(coverage.chance(any.cells[i].row, any.cells[i].column) - chances[i]) <
              1e-12);
  RC_ASSERT(std::abs(coverage.expected - std::reduce(chances.begin(), chances.end())) < 1e-11);
}

RC_GTEST_PROP(AnyReach, ChecksLampsAndAddsTheBest, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any(7, 8);
  const u64 given = any.given();
  const light::Inspection found = light::check(any.scene, any_checked_run());
  RC_ASSERT(found.lit == std::popcount(any.lit(given)));
  RC_ASSERT(any.bits_of(found.dark) == (any.all() & ~any.lit(given)));
  RC_ASSERT(any.bits_of(found.clashing) == (given & any.lit_by_others(given)));

  int most = std::popcount(any.lit(given));
  for (std::size_t i = 0; i < any.cells.size(); ++i)
    most = std::max(most, std::popcount(any.lit(given | u64{1} << i)));
  const light::Placement best = light::best(any.scene, any_checked_run());
  RC_ASSERT(best.value == most);
  RC_ASSERT(std::popcount(any.lit(any.bits_of(best.lamps))) == most);
}

RC_GTEST_PROP(AnyReach, CountsByEveryMethod, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any;
  light::CountOptions options = any_count_options();
  options.mod = any_modulus_or_none();
  Tally wanted;
  mpz_class total = 0;
  for (const auto& [number, all] : any.placements(options)) {
    total += all.size();
    wanted[number] = reduced(all.size(), options.mod);
  }
  for (const char* const method : {"", "sweep", "search"}) {
    options.method = method;
    RC_ASSERT(light::count_by_lamps(any.scene, options, any_checked_run()).counts == wanted);
    RC_ASSERT(light::count(any.scene, options, any_run()).value == reduced(total, options.mod));
  }
}

RC_GTEST_PROP(AnyReach, TheFormulasHoldUnderEveryOption, ()) {
  const light::Scene scene{Board::rectangle(any_in(1, 5), any_in(1, 5))};
  light::CountOptions options = any_count_options();
  options.mod = any_modulus_or_none();
  options.method = "formula";
  const Tally by_formula = light::count_by_lamps(scene, options, {.verify = true}).counts;
  options.method = "sweep";
  RC_ASSERT(by_formula == light::count_by_lamps(scene, options).counts);
}

// Past brute force, the two methods share only the network.
RC_GTEST_PROP(AnyReach, TheSweepAgreesWithTheSearchAndTheOptima, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any(4, 5);
  light::CountOptions options{.apart = true, .partial = any_in(0, 1) == 0, .method = "sweep"};
  const Tally swept = light::count_by_lamps(any.scene, options).counts;
  options.method = "search";
  RC_ASSERT(swept == light::count_by_lamps(any.scene, options).counts);
  if (swept.empty()) return;
  if (options.partial)
    RC_ASSERT(light::max(any.scene).value == swept.rbegin()->first);
  else
    RC_ASSERT(light::min(any.scene, {.apart = true}).value == swept.begin()->first);
}

RC_GTEST_PROP(AnyReach, PlacesTheFewestAndTheMost, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any;
  const Run run = any_checked_run();
  for (const bool apart : {false, true})
    assert_best_of(any.placements({.apart = apart, .only = Only::kFewest}), any,
                   [&] { return light::min(any.scene, {.apart = apart}, run); });
  assert_best_of(any.placements({.apart = true, .partial = true, .only = Only::kMost}), any,
                 [&] { return light::max(any.scene, run); });
}

RC_GTEST_PROP(AnyReach, SamplesUniformly, ()) {
  constexpr double kDrawsEach = 30;
  const ScopedTuning tuned(any_tuning());
  const AnyScene any(2, 3);
  light::CountOptions options = any_count_options();
  options.method = one_of<std::string>({"", "sweep"});
  std::map<u64, double> draws;
  for (const auto& line : any.placements(options))
    for (const u64 lamps : line.second) draws[lamps] = 0;
  if (draws.empty()) {
    RC_ASSERT_THROWS_AS(light::sample(any.scene, 1, options), NoSolution);
    return;
  }
  const Stream<light::Placement> stream = light::sample(any.scene, any_seed(), options);
  for (Index i = 0; i < kDrawsEach * std::ssize(draws); ++i)
    ++draws.at(any.bits_of(stream().value_or(light::Placement()).lamps));
  // Pearson's statistic, against a bound that chance passes less than once in a million.
  double spread = 0;
  for (const auto& each : draws) spread += std::pow(each.second - kDrawsEach, 2) / kDrawsEach;
  RC_ASSERT(spread < 30 + 2.0 * draws.size());
}

TEST(AnyReach, EachWayToSampleGivesEveryPlacement) {
  const auto distinct = [](const light::CountOptions& options) {
    const auto stream = light::sample({Board::rectangle(2, 3)}, 1, options);
    std::set<std::vector<Cell>> seen;
    for (int i = 0; i < 1000; ++i) seen.insert(stream().value_or(light::Placement()).lamps);
    return seen.size();
  };
  EXPECT_EQ(distinct({.method = "rejection"}), 51U);
  EXPECT_EQ(distinct({.apart = true, .partial = true, .method = "formula"}), 13U);
  EXPECT_EQ(distinct({.partial = true, .method = "formula", .lamps = 2}), 15U);
}

TEST(AnyReach, AStreamFindsLampsAnywhere) {
  const ScopedTuning tuned(checked_defaults());
  constexpr Index kRows = 2000, kColumns = 300;
  std::string rows;
  for (Index r = 0; r < kRows; ++r) rows += std::string(kColumns, '.') + '\n';
  rows.end()[-2] = '*';
  const auto sum = [&](u64 memory) {
    std::istringstream text(rows);
    return light::sum(Input{text}, {.mod = 1001}, {.max_memory = memory}).value;
  };
  const light::Scene scene{Board::rectangle(kRows, kColumns), {{kRows - 1, kColumns - 1}}};
  EXPECT_EQ(sum(0), light::sum(scene, {.mod = 1001}).value);
  EXPECT_NE(message_of<OverLimit>([&] { sum(2 << 20); }).find("with lamps"), std::string::npos);
}

}  // namespace gridtally::test
