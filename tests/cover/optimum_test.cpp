// Each engine for the cheapest solution, against every set of options.
#include "cover/random_cover.hpp"
#include "solve/optimum/portfolio.hpp"

namespace gridtally::test {
namespace {

// A random cover with costs, and as much of a hint about them as is true.
struct CostedCover {
  CostedCover() {
    const i64 factor = any_in(1, 3);
    const i64 highest = one_of({1, 1, 4, 30});
    for (Index option = 0; option < cover.options.size(); ++option)
      goal.costs.push_back(static_cast<i32>(factor * any_in(0, highest)));
    for (const auto& entry : every_solution(cover)) {
      i64& cost = costs[entry.first];
      for (const u32 option : entry.first) cost += goal.costs[option];
      least = std::min(least, cost);
    }
    if (any_in(0, 1) == 0) goal.unit = factor;
    if (!costs.empty()) goal.least = goal.unit * any_in(0, least / goal.unit);
  }

  cover::Cover cover = RandomCover().cover;
  cover::Goal goal;
  std::map<cover::Solution, i64> costs;
  i64 least = INT64_MAX;
};

// Most random covers have no solution, so each case takes a few.
constexpr int kCostedCoversPerCase = 6;

}  // namespace

RC_GTEST_PROP(CoverOptimum, EachEngineProvesTheLeastCost, ()) {
  const ScopedTuning tuned(any_tuning());
  Context context(any_run());
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    for (const std::string_view name : {"sweep", "search", "cbc", ""}) {
      cover::Quest quest(random.cover, random.goal, any_in(0, 1) == 0, context);
      if (any_in(0, 1) == 0)
        quest.prices = cover::fitted_prices(quest.flat, quest.goal.costs, any_in(1, 200), context);
      std::vector<cover::Player> players = cover::all_players(quest);
      std::erase_if(players, [&](const auto& each) { return !name.empty() && each.name != name; });
      cover::play(quest, std::move(players));
      RC_ASSERT(quest.is_settled());
      RC_ASSERT(quest.best().has_value() == !random.costs.empty());
      if (!quest.best()) continue;
      RC_ASSERT(random.costs.at(*quest.best()) == random.least);
      RC_ASSERT(quest.bound() == random.least);
    }
  }
}

RC_GTEST_PROP(CoverOptimum, PricesAccountForEverySolution, ()) {
  Context context({});
  for (int i = 0; i < kCostedCoversPerCase; ++i) {
    const CostedCover random;
    const cover::Flat flat(random.cover);
    for (const cover::Prices& prices :
         {cover::even_prices(flat, random.goal.costs),
          cover::fitted_prices(flat, random.goal.costs, any_in(1, 500), context)}) {
      for (const i64 excess : prices.excess) RC_ASSERT(excess >= 0);
      for (const auto& [options, cost] : random.costs) {
        i64 excess = 0;
        for (const u32 option : options) excess += prices.excess[option];
        RC_ASSERT(excess == prices.excess_at(cost));
      }
    }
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
    for (const auto make :
         {cover::repair_engine, cover::sweep_engine, cover::search_engine, cover::program_engine}) {
      cover::Quest quest(random.cover, random.goal, false, context);
      quest.offer(dearest->first);
      const auto engine = make(quest);
      for (int turn = 0; turn < 14 && !quest.is_settled(); ++turn) {
        engine->work(std::ldexp(3e-8, turn));
        RC_ASSERT(random.costs.contains(quest.best().value()));
        RC_ASSERT(quest.bound() <= random.least);
      }
    }
  }
}

}  // namespace gridtally::test
