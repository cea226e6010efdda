// Counting any pieces: by the sweep, or one tiling at a time.
#include "arith/modular.hpp"
#include "tile/cover_rule.hpp"
#include "tile/methods.hpp"
#include "tile/search.hpp"

namespace gridtally::tile {
namespace {

mpz_class total_of(const Tally& tally) { return tally.empty() ? 0 : tally.begin()->second; }

std::optional<Estimate> cost_of_sweep(const Problem& problem, Context& context) {
  return sweep_cost(problem, false, context);
}

// Nothing predicts a search.
std::optional<Estimate> cost_of_search(const Problem& problem, Context& /*context*/) {
  if (problem.weighted) return {};
  return Estimate{"", 86400, 200 * area(problem.board) * problem.shapes.size()};
}

}  // namespace

Tally tally_by_sweep(const Problem& problem, int symmetry, std::optional<u32> kind,
                     Context& context) {
  const CoverRule rule(problem, cover_of(problem, Direction::kNarrowest, context, symmetry), kind);
  sweep::Sweep sweep(rule.rule(), problem.mod, context);
  sweep.finish();
  Tally tally = rule.totals(sweep);
  for (auto& entry : tally) entry.second = reduced(entry.second, problem.mod);
  return tally;
}

Tally tally_by_search(const Problem& problem, int symmetry, std::optional<u32> kind,
                      Context& context) {
  Search search(problem, cover_of(problem, Direction::kNarrowest, context, symmetry), context);
  Tally tally;
  while (const auto* options = search.next()) {
    context.check();
    Index used = 0;
    for (const u32 option : *options)
      used += std::ranges::count(search.cover().charges[option], kind.value_or(UINT32_MAX));
    ++tally[used];
  }
  for (auto& entry : tally) entry.second = reduced(entry.second, problem.mod);
  return tally;
}

bool supply_explodes(const Problem& problem) {
  constexpr double kMostSupplyBits = 20;
  double bits = 0;
  for (const Kind& kind : problem.kinds) bits += std::log2(1.0 + kind.most.value_or(0));
  return bits > kMostSupplyBits;
}

const CountMethod kSweep{"sweep", "", cost_of_sweep, [](const Problem& problem, Context& context) {
                           return total_of(tally_by_sweep(problem, 0, {}, context));
                         }};
const CountMethod kSearch{"search", "pieces without weights", cost_of_search,
                          [](const Problem& problem, Context& context) {
                            return total_of(tally_by_search(problem, 0, {}, context));
                          }};

}  // namespace gridtally::tile
