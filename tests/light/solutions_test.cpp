// Weights, symmetries and single placements against brute force, over random walls, reaches, wraps
// and lattices.
#include "light/any_scene.hpp"

namespace gridtally::test {
namespace {

AnyScene any_scene_on_any_lattice() {
  return any_in(0, 3) == 0 ? AnyScene(any_other_lattice()) : AnyScene(3, any_in(3, 4));
}

light::CountOptions any_weighted_options() {
  light::CountOptions options = any_count_options();
  options.weight = one_of<mpq_class>({1, 1, 1, 0, 2, 30, {1, 2}, {5, 3}});
  return options;
}

Group any_group(const AnyScene& any) {
  if (any.scene.wrap != Wrap::kNone) return Group::kNone;
  if (any.scene.board.lattice() != Lattice::kSquare) return one_of({Group::kNone, Group::kAll});
  return one_of({Group::kNone, Group::kAll, Group::kAll, Group::kRotations, Group::kRectangle});
}

// The least placement of each class, with its weight. One that weighs 0 is none.
std::map<u64, mpq_class> weighed(const AnyScene& any, light::CountOptions options) {
  std::map<u64, mpq_class> found;
  if (options.weight == 0 && options.lamps.value_or(0) != 0) return found;
  if (options.weight == 0) options.lamps = 0;
  for (const auto& [number, all] : any.placements(options)) {
    mpq_class weight = 1;
    for (i64 lamp = 0; lamp < number; ++lamp) weight *= options.weight;
    for (const u64 lamps : all) found[any.least_image(lamps, options.distinct)] = weight;
  }
  return found;
}

mpq_class total_of(const std::map<u64, mpq_class>& placements) {
  mpq_class total = 0;
  for (const auto& each : placements) total += each.second;
  return total;
}

}  // namespace

RC_GTEST_PROP(LightSolutions, CountsHaveTheirWeightsAndSymmetries, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any = any_scene_on_any_lattice();
  light::CountOptions options = any_weighted_options();
  options.distinct = any_group(any);
  const std::map<u64, mpq_class> all = weighed(any, options);
  const mpq_class total = total_of(all);
  std::map<i64, mpz_class> by_lamps;
  for (const auto& [lamps, weight] : all) by_lamps[std::popcount(lamps)] += weight.get_num();
  const u64 mod = any_modulus();
  for (const char* const method : {"", "sweep", "search"}) {
    options.method = method;
    options.mod = {};
    const Count count = light::count(any.scene, options, any_checked_run());
    RC_ASSERT(count.value == total.get_num() && count.denominator == total.get_den());
    const double logarithm = light::log_count(any.scene, options).value;
    RC_ASSERT(std::abs(std::exp(logarithm) - total.get_d()) <= 1e-11 * total.get_d());
    if (options.weight.get_den() == 1)
      RC_ASSERT(light::count_by_lamps(any.scene, options).counts == by_lamps);
    options.mod = mod;
    if (gcd(options.weight.get_den(), mpz_class(mod)) != 1)
      RC_ASSERT_THROWS_AS(light::count(any.scene, options), BadInput);
    else
      RC_ASSERT(reduced(light::count(any.scene, options, any_checked_run()).value * total.get_den(),
                        mod) == reduced(total.get_num(), mod));
  }
}

RC_GTEST_PROP(LightSolutions, TheFormulasTakeWeights, ()) {
  const light::Scene scene{Board::rectangle(any_in(1, 5), any_in(1, 5))};
  light::CountOptions options = any_weighted_options();
  options.mod = one_of<Modulus>({{}, {}, 49, 1000000007});
  options.method = "formula";
  const Count by_formula = light::count(scene, options, {.verify = true});
  options.method = "sweep";
  const Count swept = light::count(scene, options);
  RC_ASSERT(by_formula.value == swept.value && by_formula.denominator == swept.denominator);
}

RC_GTEST_PROP(LightSolutions, AListHasEachClassOnce, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any = any_scene_on_any_lattice();
  light::CountOptions options = any_weighted_options();
  options.distinct = any_group(any);
  const std::map<u64, mpq_class> all = weighed(any, options);
  RC_PRE(all.size() < 1500U);
  for (const char* const method : {"", "sweep", "search"}) {
    options.method = method;
    std::map<u64, mpq_class> missing = all;
    const Stream<light::Placement> stream = light::list(any.scene, options, any_checked_run());
    while (const auto found = stream())
      RC_ASSERT(missing.erase(any.least_image(any.bits_of(found->lamps), options.distinct)) == 1U);
    RC_ASSERT(missing.empty());
  }
}

RC_GTEST_PROP(LightSolutions, FindsOneAndGivesEachCellsShare, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any = any_scene_on_any_lattice();
  light::CountOptions options = any_weighted_options();
  options.seed = one_of<std::optional<u64>>({std::nullopt, std::nullopt, 1});
  const std::map<u64, mpq_class> all = weighed(any, options);
  for (const char* const method : {"", "sweep", "search"}) {
    options.method = method;
    if (all.empty()) {
      RC_ASSERT_THROWS_AS(light::find(any.scene, options), NoSolution);
      RC_ASSERT_THROWS_AS(light::sample(any.scene, 1, options), NoSolution);
      RC_ASSERT_THROWS_AS(light::prob_of_lamps(any.scene, options), NoSolution);
      continue;
    }
    RC_ASSERT(all.contains(any.bits_of(light::find(any.scene, options, any_run()).lamps)));
    const light::Coverage exact = light::prob_of_lamps_exact(any.scene, options, any_checked_run());
    const light::Coverage rough = light::prob_of_lamps(any.scene, options);
    double expected = 0;
    for (std::size_t i = 0; i < any.cells.size(); ++i) {
      mpq_class share = 0;
      for (const auto& [lamps, weight] : all)
        if ((lamps >> i & 1) != 0) share += weight;
      share /= total_of(all);
      const auto [row, column] = any.cells[i];
      RC_ASSERT(exact.fractions[row * any.scene.board.columns() + column] == share);
      RC_ASSERT(std::abs(rough.chance(row, column) - share.get_d()) < 1e-15);
      expected += share.get_d();
    }
    RC_ASSERT(std::abs(rough.expected - expected) < 1e-12);
  }
}

RC_GTEST_PROP(LightSolutions, SamplesGoInProportionToTheirWeight, ()) {
  const ScopedTuning tuned(any_tuning());
  const AnyScene any(2, 2);
  light::CountOptions options = any_count_options();
  options.weight = one_of<mpq_class>({2, {1, 2}, {3, 2}});
  options.method = one_of<std::string>({"", "", "sweep", "search"});
  const std::map<u64, mpq_class> all = weighed(any, options);
  RC_PRE(!all.empty());
  constexpr int kDraws = 1500;  // so the rarest is expected 18 times
  std::map<u64, double> draws;
  const Stream<light::Placement> stream = light::sample(any.scene, any_seed(), options);
  for (int i = 0; i < kDraws; ++i)
    ++draws[any.bits_of(stream().value_or(light::Placement()).lamps)];
  // Pearson's statistic, against a bound that chance passes less than once in a million.
  double spread = 0;
  for (const auto& [lamps, weight] : all) {
    const double expected = kDraws * mpq_class(weight / total_of(all)).get_d();
    spread += std::pow(draws[lamps] - expected, 2) / expected;
  }
  RC_ASSERT(draws.size() == all.size() && spread < 30 + 2.0 * all.size());
}

TEST(LightSolutions, TheFewestRooksAreDrawnFairly) {
  constexpr int kEach = 200, kTolerance = 71;  // five standard deviations
  for (const auto& [rows, columns, placements] : {std::array{3, 3, 48}, {2, 3, 9}, {3, 2, 9}}) {
    const Stream<light::Placement> stream =
        light::sample({Board::rectangle(rows, columns)}, 1,
                      {.method = "formula", .only = light::CountOptions::Only::kFewest});
    std::map<std::vector<Cell>, int> seen;
    for (int i = 0; i < placements * kEach; ++i)
      ++seen[stream().value_or(light::Placement()).lamps];
    EXPECT_EQ(std::ssize(seen), placements);
    for (const auto& [lamps, times] : seen) EXPECT_NEAR(times, kEach, kTolerance);
  }
}

TEST(LightSolutions, EachWayToSampleTakesAWeight) {
  const auto mean_lamps = [](light::CountOptions options) {
    constexpr int kDraws = 2000;
    options.weight = mpq_class(1, 3);
    const light::Scene scene{Board::rectangle(2, 3)};
    const Stream<light::Placement> stream = light::sample(scene, 1, options);
    double mean = 0;
    for (int i = 0; i < kDraws; ++i)
      mean += 1.0 * stream().value_or(light::Placement()).value / kDraws;
    options.method = "sweep";
    EXPECT_NEAR(mean, light::prob_of_lamps(scene, options).expected, 0.12);  // five deviations
  };
  mean_lamps({.method = "rejection"});
  mean_lamps({.partial = true, .method = "formula"});
  mean_lamps({.apart = true, .partial = true, .method = "formula"});
}

}  // namespace gridtally::test
