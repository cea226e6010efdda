// Each solver for the cheapest solution, against every set of options.
#include "solve/optimum/optimum.hpp"
#include "cover/random_cover.hpp"

#include <set>

namespace gridtally::test {
namespace {

// A random cover with costs, and as much of a hint about them as is true.
struct CostedCover {
  CostedCover() {
    const i64 factor = any_in(1, 3);
    const i64 highest = one_of({1, 1, 4, 30});
    for (Index option = 0; option < cover.options.size(); ++option)
      goal.of_option.push_back(static_cast<i32>(factor * any_in(0, highest)));
    for (const auto& entry : every_solution(cover)) {
      i64& cost = costs[entry.first];
      for (const u32 option : entry.first) cost += goal.of_option[option];
      least = std::min(least, cost);
      most = std::max(most, cost);
    }
    if (any_in(0, 1) == 0) goal.unit = factor;
    if (!costs.empty()) goal.least = goal.unit * any_in(0, least / goal.unit);
  }

  cover::Cover cover = RandomCover().cover;
  cover::Costs goal;
  std::map<cover::Solution, i64> costs;
  i64 least = INT64_MAX, most = 0;
};

// Most random covers have no solution, so each case takes a few.
constexpr int kCostedCoversPerCase = 6;

}  // namespace

RC_GTEST_PROP(CoverOptimum, EachSolverProvesTheLeastAndTheMost, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    for (const cover::Wants wants : {cover::Wants::kLeast, cover::Wants::kMost})
      for (const std::string_view name : {"sweep", "search", "cbc", ""}) {
        const cover::Attempt attempt{.only = name, .is_check = any_in(0, 1) == 0};
        const cover::Extremum found =
            cover::optimum({{random.cover, random.goal}}, wants, attempt, context);
        RC_ASSERT(found.solutions.has_value() == !random.costs.empty());
        RC_ASSERT(!found.rests_on_rounding || found.prover == "cbc");
        if (!found.solutions) continue;
        RC_ASSERT(found.value == (wants == cover::Wants::kLeast ? random.least : random.most));
        RC_ASSERT(random.costs.at(found.solutions->front()) == found.value);
        RC_ASSERT(found.bound == found.value);
      }
  }
}

// Large enough for the search to branch, and for relaxations that are not whole.
RC_GTEST_PROP(CoverOptimum, SolversAgreeOnCoverings, ()) {
  Context context({});
  cover::ValuedCover covering;
  cover::Order& order = covering.cover.orders.emplace_back();
  for (u32 item = 0, items = any_in(4, 12); item < items; ++item) {
    covering.cover.items.push_back(
        one_of<cover::Range>({{1, cover::kMany}, {1, cover::kMany}, {2, 4}, {1, 2}, {0, 1}}));
    order.push_back(item);
  }
  for (Index options = any_in(10, 30); options > 0; --options) {
    std::set<u32> met;
    for (Index left = any_in(2, 4); left > 0; --left) met.insert(any_in(0, std::ssize(order) - 1));
    covering.cover.add_option(std::vector(met.begin(), met.end()));
    covering.values.of_option.push_back(any_in(1, 3));
  }
  const auto least_by = [&](std::string_view name) {
    const cover::Extremum found = cover::optimum({covering}, cover::Wants::kLeast, {name}, context);
    return found.solutions ? found.value : -1;
  };
  const i64 least = least_by("sweep");
  for (const std::string_view name : {"search", "cbc", ""}) RC_ASSERT(least_by(name) == least);
}

RC_GTEST_PROP(CoverOptimum, PricesAccountForEverySolution, ()) {
  Context context({});
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    const cover::FlatCover flat(random.cover);
    for (const cover::Prices& prices :
         {cover::even_prices(flat, random.goal.of_option),
          cover::fitted_prices(flat, random.goal.of_option, any_in(1, 500), context)}) {
      for (const i64 excess : prices.excess) RC_ASSERT(excess >= 0);
      for (const auto& [options, cost] : random.costs) {
        i64 excess = 0;
        for (const u32 option : options) excess += prices.excess[option];
        RC_ASSERT(excess == prices.excess_at(cost));
      }
    }
  }
}

RC_GTEST_PROP(CoverOptimum, AnyGuessesGiveABound, ()) {
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    if (random.costs.empty()) continue;
    const cover::FlatCover flat(random.cover);
    std::vector<float> guesses(flat.size());
    for (float& guess : guesses) guess = any_in(-30, 30) / 7.0F;
    const cover::Prices raw({flat.options, flat.ranges, random.goal.of_option}, guesses);
    const cover::Prices levelled = cover::levelled_prices(flat, random.goal.of_option, guesses);
    RC_ASSERT(std::max(raw.bound(), levelled.bound()) <= random.least * cover::Prices::kScale);
  }
}

// From the dearest solution, in turns so short that most end before a proof.
RC_GTEST_PROP(CoverOptimum, EveryTurnLeavesASolutionAndASoundBound, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context({});
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    if (random.costs.empty()) continue;
    const auto dearest =
        std::ranges::max_element(random.costs, {}, [](const auto& entry) { return entry.second; });
    for (const auto make : {cover::repair_solver, cover::sweep_solver, cover::search_solver,
                            cover::program_solver, cover::relaxation_solver, cover::price_fitter}) {
      cover::Minimisation problem(random.cover, random.goal, false, context);
      problem.offer(dearest->first);
      const auto solver = make(problem);
      for (int turn = 0; turn < 14 && !problem.is_settled(); ++turn) {
        solver->work(std::ldexp(3e-8, turn));
        RC_ASSERT(random.costs.contains(problem.best().value()));
        RC_ASSERT(problem.bound() <= random.least);
      }
    }
  }
}

}  // namespace gridtally::test
