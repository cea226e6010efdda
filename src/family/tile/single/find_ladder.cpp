// The table of the methods that find a tiling.
#include "dimer/planar/matching.hpp"
#include "family/tile/find/portfolio.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/single/offers.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

Tiling tiling_or_proof(std::optional<Tiling> tiling, std::string_view method) {
  if (!tiling) report_no_tiling(method);
  return std::move(*tiling);
}

std::optional<Offer<Tiling>> find_matching(const Wanted& wanted, Context& context) {
  return Offer<Tiling>{
      over_the_board({.seconds = 2e-7, .bytes = 50}, wanted),
      [&problem = wanted.problem, &context] {
        if (problem.chequered_dominoes())
          return problem.from_dominoes(dimer::find_by_matching(problem, context, problem.seed));
        return tiling_or_proof(find_by_pairing(problem, context), "matching");
      }};
}

// Infinite unless it fits.
double seconds_of_sweep(const Problem& problem, Context& context) {
  constexpr double kMargin = 4;  // for the error of the estimate
  if (supply_explodes(problem)) return HUGE_VAL;
  try {
    const Cost cost = sweep_cost(problem, {.keeps_all = true}, context);
    return context.has_room(kMargin * cost.bytes) ? cost.seconds : HUGE_VAL;
  } catch (const OverLimit&) {
    context.check();
    return HUGE_VAL;
  }
}

std::optional<Offer<Tiling>> find_soon(const Wanted& wanted, Context& context) {
  const auto work = [&] {
    std::optional<double> sweep_seconds;
    const auto is_sweep_within = [&](double seconds) {
      if (!sweep_seconds) sweep_seconds = seconds_of_sweep(wanted.problem, context);
      return *sweep_seconds < seconds;
    };
    return tiling_or_proof(find_by_portfolio(wanted.problem, is_sweep_within, context), "search");
  };
  constexpr double kBytesPerCell = 20;  // of a patchwork; the other methods ask for their own
  return Offer<Tiling>{{kUnknownTime, kBytesPerCell * area(wanted.problem.board)}, work};
}

// With gaps, the sweep's first tiling is the bare board, so the fullest of a few samples is taken.
Tiling fullest_sample(const cover::Sampler& sampler, std::span<const Placement> placements,
                      const Problem& problem) {
  constexpr int kSamples = 32;
  if (!sampler) report_no_tiling(cover::kBySweep);
  const auto gaps_in = [&](const Tiling& tiling) {
    return std::ranges::count_if(tiling,
                                 [&](const Placement& piece) { return problem.is_gap(piece); });
  };
  Random random(problem.seed.value_or(0));
  Tiling best = tiling_of(sampler(random), placements);
  for (int i = 1; i < kSamples && gaps_in(best) > 0; ++i)
    if (Tiling other = tiling_of(sampler(random), placements); gaps_in(other) < gaps_in(best))
      best = std::move(other);
  return best;
}

Planned<Tiling> find_any(const Wanted& wanted, const cover::Asking& asking, Context& context) {
  return unless_too_large(
      wanted.problem, asking, context, [&problem = wanted.problem, asking, &context] {
        TilingCover all(problem, {}, asking.detour, context);
        if (problem.has_gaps() && asking.method == cover::kBySweep)
          return cover::converted(
              cover::offer_sample({std::move(all.part)}, 1, asking, context),
              [&problem, placements = all.placements](const cover::Sampler& sampler) {
                return fullest_sample(sampler, *placements, problem);
              });
        auto planned = cover::offer_find(std::move(all.part), asking, context);
        const auto convert = [placements = all.placements, method = planned.method](
                                 const std::optional<cover::Solution>& found) {
          if (!found) report_no_tiling(method);
          return tiling_of(*found, *placements);
        };
        return cover::converted(std::move(planned), convert);
      });
}

}  // namespace

const Ladder<Wanted, Tiling>& find_ladder() {
  static const auto ladder = cover::with_engines<Wanted, Tiling>(
      {.methods = {{{"matching",
                     {kRectangle, kDiamond, kHexagon, kWalls, kTriangles, kHexagons, kWeights,
                      kZeroWeight}},
                    find_matching},
                   {{"search", any_tiling_and({}), {}, Use::kShortcut}, find_soon}},
       .features_of = features_wanted,
       .help = smaller_board,
       .plans_last = true},
      any_tiling_and({}), find_any);
  return ladder;
}

}  // namespace gridtally::tile
