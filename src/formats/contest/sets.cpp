// Which tests make a set. Each is drawn until it is unlike those before it, and then they are put
// in order of size, so that the first test that a wrong solution fails is a small one.
#include "formats/contest/tests.hpp"

#include <array>
#include <map>
#include <set>

namespace gridtally::contest {
namespace {

// A mix goes round this, so five tests have every kind, and twenty have eight extreme ones.
constexpr std::array kMix{Kind::kTiny,   Kind::kLargest, Kind::kExtreme, Kind::kThin,
                          Kind::kRandom, Kind::kExtreme, Kind::kTiny,    Kind::kExtreme,
                          Kind::kTiny,   Kind::kExtreme};
// The random tests of a mix go round these longest sides. Left alone, nearly all would be huge.
constexpr std::array<Index, 3> kMixedSides{30, 300, INT64_MAX};
// For estimates. A test is made to be compared, to be solved and to be written.
constexpr double kSecondsPerTest = 1e-3;
constexpr double kSecondsPerTestCell = 3e-8;
constexpr double kBytesPerTestCell = 4;

Kind kind_at(Index place, const SetOptions& options) {
  return options.kind.value_or(options.tests ? kMix[place % kMix.size()] : Kind::kRandom);
}

double bulk_of(const Test& test) {
  double bulk = 0;
  for (const Case& each : test) bulk += each.bulk();
  return bulk;
}

Cost cost_of_tests(const SetOptions& options, const Format& format) {
  const double side = format.layout == Layout::kSides ? 1 : format.longest;
  const double most_cells = side * side * format.cases.value_or(1);
  Cost cost{.bytes = kBytesPerTestCell * most_cells};
  for (Index i = 0; i < options.tests.value_or(1); ++i) {
    const Kind kind = kind_at(i, options);
    const bool is_small = kind == Kind::kTiny || kind == Kind::kThin;
    const double mean_cells = is_small ? 0 : kind == Kind::kLargest ? most_cells : most_cells / 4;
    cost.seconds += kSecondsPerTest + kSecondsPerTestCell * mean_cells;
  }
  return cost;
}

class TestSet {
 public:
  TestSet(const Setter& setter, bool is_mix, u64 seed, Context& context)
      : setter_(setter),
        longest_(setter.format.longest),
        is_mix_(is_mix),
        seed_(seed),
        // A mix starts with the cases that matter most. Otherwise any seed may give any case.
        first_turn_(is_mix ? 0 : scramble(seed) >> 1),
        context_(context) {}

  void add(Kind kind) {
    if (add_new(kind) || (is_mix_ && add_new(Kind::kRandom))) return;
    const Recipe again = next_recipe(kind);
    tests_.emplace_back(bulk_of(setter_.make(again)), again);
  }

  Index different() const { return std::ssize(hashes_); }

  std::vector<Recipe> smallest_first() {
    std::ranges::stable_sort(tests_, {}, &std::pair<double, Recipe>::first);
    std::vector<Recipe> recipes;
    recipes.reserve(tests_.size());
    for (const auto& [bulk, recipe] : tests_) recipes.push_back(recipe);
    return recipes;
  }

 private:
  Recipe next_recipe(Kind kind) {
    const u64 turn = first_turn_ + turns_[kind]++;
    const bool is_held_down = is_mix_ && kind == Kind::kRandom;
    const Index longest = is_held_down ? kMixedSides[turn % kMixedSides.size()] : longest_;
    return {kind, std::min(longest, longest_), turn, Random(seed_, draws_++)};
  }

  // Two tests with one hash cost only another draw.
  bool add_new(Kind kind) {
    if (used_up_.contains(kind)) return false;
    for (Index draw = 0; draw < setter_.draws_for_a_new_test; ++draw) {
      context_.check();
      Recipe recipe = next_recipe(kind);
      recipe.is_redrawn = draw > 0;
      const Test test = setter_.make(recipe);
      if (!hashes_.insert(std::hash<std::string>()(text_of(test, setter_.format))).second) continue;
      tests_.emplace_back(bulk_of(test), recipe);
      return true;
    }
    used_up_.insert(kind);
    return false;
  }

  const Setter& setter_;
  Index longest_;
  bool is_mix_;
  u64 seed_;
  u64 first_turn_;
  Context& context_;
  u64 draws_ = 0;
  std::map<Kind, u64> turns_;
  std::set<Kind> used_up_;
  std::set<std::size_t> hashes_;
  std::vector<std::pair<double, Recipe>> tests_;  // each with its bulk
};

}  // namespace

Test Setter::make(Recipe recipe) const {
  Test test{make_case(recipe)};
  while (std::ssize(test) < format.cases.value_or(1)) {
    ++recipe.turn;
    recipe.random = Random(recipe.random.next(), test.size());
    test.push_back(make_case(recipe));
  }
  return test;
}

std::vector<Recipe> plan_tests(const Setter& setter, const SetOptions& options, u64 seed,
                               Context& context) {
  const Index wanted = options.tests.value_or(1);
  context.admit("random", cost_of_tests(options, setter.format));
  context.expect(wanted);
  TestSet set(setter, options.tests && !options.kind, seed, context);
  for (Index i = 0; i < wanted; ++i) {
    set.add(kind_at(i, options));
    context.advance(1);
  }
  if (set.different() < wanted)
    context.note(fmt::format("only {} of the {} tests differ: no more of this {} were found",
                             set.different(), wanted, options.kind ? "kind and size" : "size"));
  return set.smallest_first();
}

}  // namespace gridtally::contest
