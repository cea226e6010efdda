// The table of the methods that find a tiling.
#include "dimer/planar/matching.hpp"
#include "family/tile/find/portfolio.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/single/offers.hpp"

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

std::optional<Offer<Tiling>> find_soon(const Wanted& wanted, Context& context) {
  const auto work = [&] {
    const auto is_sweep_within = [&](double seconds) {
      return sweep_fits(wanted.problem, seconds, context);
    };
    return tiling_or_proof(find_by_portfolio(wanted.problem, is_sweep_within, context), "search");
  };
  constexpr double kBytesPerCell = 20;  // of a patchwork; the other methods ask for their own
  return Offer<Tiling>{{kUnknownTime, kBytesPerCell * area(wanted.problem.board)}, work};
}

std::optional<Offer<Tiling>> find_search(const Wanted& wanted, Context& context) {
  return Offer<Tiling>{search_cost(wanted.problem), [&] {
                         return tiling_or_proof(find_by_search(wanted.problem, context), "search");
                       }};
}

// With gaps, the sweep's first tiling is the bare board, so the fullest of a few samples is taken.
std::optional<Tiling> any_by_sweep(const Wanted& wanted, Context& context) {
  constexpr int kSamplesWithGaps = 32;
  const Problem& problem = wanted.problem;
  if (!problem.seed && !problem.has_gaps()) return tilings_by_sweep(wanted, context)();
  const std::shared_ptr<TilingPaths> all = sweep_whole(wanted, context);
  if (all->paths.total_weight() == 0) return {};
  const auto gaps_in = [&](const Tiling& tiling) {
    return std::ranges::count_if(tiling,
                                 [&](const Placement& piece) { return problem.is_gap(piece); });
  };
  Random random(problem.seed.value_or(0));
  Tiling best = all->lowered.tiling(all->paths.sample(random));
  for (int i = 1; i < kSamplesWithGaps && gaps_in(best) > 0; ++i) {
    context.check();
    Tiling other = all->lowered.tiling(all->paths.sample(random));
    if (gaps_in(other) < gaps_in(best)) best = std::move(other);
  }
  return best;
}

std::optional<Offer<Tiling>> find_sweep(const Wanted& wanted, Context& context) {
  return offer_paths<Tiling>(
      wanted, context, [&] { return tiling_or_proof(any_by_sweep(wanted, context), "sweep"); });
}

}  // namespace

const Ladder<Wanted, Tiling>& find_ladder() {
  static const Features any = any_cover_and({kWeights, kZeroWeight, kPieceWeights});
  static const Ladder<Wanted, Tiling> ladder{
      .methods = {{{"matching",
                    {kRectangle, kDiamond, kHexagon, kWalls, kTriangles, kHexagons, kWeights,
                     kZeroWeight}},
                   find_matching},
                  {{"search", any, {}, Use::kShortcut}, find_soon},
                  {{"search", any, {}, Use::kFallback}, find_search},
                  {{"sweep", any, {}, Use::kFallback}, find_sweep}},
      .features_of = features_wanted,
      .help = smaller_board};
  return ladder;
}

}  // namespace gridtally::tile
