// The table of the methods that sample tilings.
#include "base/tuning.hpp"
#include "dimer/aztec/shuffle.hpp"
#include "dimer/hexagon/hexagon.hpp"
#include "dimer/planar/determinant.hpp"
#include "dimer/planar/floating.hpp"
#include "dimer/planar/matching.hpp"
#include "dimer/rectangle/spanning_tree.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/single/offers.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

// To check and print the tilings that are wanted.
Cost output_cost(const Wanted& wanted) {
  constexpr double kSecondsPerCell = 5e-8;
  return {kSecondsPerCell * area(wanted.problem.board) * wanted.tilings};
}

std::optional<Offer<Draw>> sample_tree(const Wanted& wanted, Context& context) {
  const Board& board = wanted.problem.board;
  const auto work = [&]() -> Draw {
    if (board.rows() % 2 == 1 && board.columns() % 2 == 1)
      dimer::find_by_matching(wanted.problem, context);
    return [&](u64 seed) {
      return dimer::sample_by_spanning_tree(board.rows(), board.columns(), seed, context);
    };
  };
  const Cost each = over_the_board({.seconds = 5e-8, .bytes = 12}, wanted);
  return Offer<Draw>{each.times(wanted.tilings).then(output_cost(wanted)), work};
}

std::optional<Offer<Draw>> sample_paths(const Wanted& wanted, Context& context) {
  constexpr double kSecondsPerStep = 1e-8;
  const Problem& problem = wanted.problem;
  if (problem.weighted) return {};
  const auto [paths, rights, lefts] = problem.board.sides();
  const Cost each = over_the_board({.seconds = 5e-8, .bytes = 20}, wanted)
                        .then({kSecondsPerStep * paths * rights * (rights + lefts)});
  return Offer<Draw>{
      each.times(wanted.tilings).then(output_cost(wanted)), [&]() -> Draw {
        return [&](u64 seed) {
          return problem.from_dominoes(dimer::sample_hexagon(problem.board, seed, context));
        };
      }};
}

std::optional<Offer<Draw>> sample_shuffle(const Wanted& wanted, Context& context) {
  const Problem& problem = wanted.problem;
  if (problem.board.is_hexagon()) return sample_paths(wanted, context);
  const Index order = problem.board.rows() / 2;
  constexpr double kSecondsPerCube = 2e-11, kWithWeights = 25, kBytesPerCell = 6;
  const Cost each{std::pow(order, 3) * kSecondsPerCube * (problem.weighted ? kWithWeights : 1),
                  kBytesPerCell * area(problem.board)};
  const Cost cost = each.times(wanted.tilings).then(output_cost(wanted));
  // Only the biases show whether shuffling can keep its error bound.
  const bool needs_biases = problem.weighted && context.affords(cost);
  auto biases = needs_biases ? dimer::shuffle_biases(problem, context) : dimer::Biases();
  if (!biases) return {};
  const auto held = std::make_shared<const dimer::Biases>(std::move(*biases));
  return Offer<Draw>{cost, [order, held, &context]() -> Draw {
                       return [order, held, &context](u64 seed) {
                         return dimer::sample_by_shuffle(order, *held, seed, context);
                       };
                     }};
}

std::optional<Offer<Draw>> sample_floating(const Wanted& wanted, Context& context) {
  constexpr double kFactorsPerSample = 0.7;
  const Problem& problem = wanted.problem;
  if (!problem.is_chequered()) return {};
  const auto work = [&]() -> Draw {
    require_pairing(problem, context);
    return [&, draw = dimer::samples_in_floating_point(problem, context)](u64 seed) {
      if (auto dominoes = draw(seed)) return problem.from_dominoes(std::move(*dominoes));
      context.note("floating point did not pass its check, so this sample is drawn exactly");
      context.require("determinant", dimer::determinant_sample_cost(problem, context),
                      smaller_board(wanted));
      return problem.from_dominoes(dimer::sample_by_determinant(problem, seed, context));
    };
  };
  const Cost factors = dimer::floating_cost(problem, context);
  return Offer<Draw>{
      factors.times(1 + kFactorsPerSample * wanted.tilings).then(output_cost(wanted)), work};
}

// The sweep keeps every state of every step, and a wrap along its way doubles the frontier.
bool is_narrow_wrap(const Problem& problem) {
  constexpr double kMostStates = 1 << 22;
  const Board& board = problem.board;
  const Index side = std::min(board.rows(), board.columns());
  if (problem.wrap == Wrap::kNone || side > tuning().dimer.swept_wrap_side) return false;
  const bool wraps_along = problem.wrap == Wrap::kTorus || board.columns() > side;
  return !problem.is_chequered() ||
         area(board) * std::exp2(wraps_along ? 2 * side : side) <= kMostStates;
}

// The exact route takes a count for each cell along a torus.
std::optional<Offer<Draw>> sample_large(const Wanted& wanted, Context& context) {
  const Problem& problem = wanted.problem;
  const bool is_large =
      problem.wrap == Wrap::kTorus || count_open(problem.board) >= tuning().dimer.floating_cells;
  return is_large ? sample_floating(wanted, context) : std::nullopt;
}

std::optional<Offer<Draw>> sample_determinant(const Wanted& wanted, Context& context) {
  const Problem& problem = wanted.problem;
  if (!has_a_matrix(problem)) return {};
  const auto work = [&]() -> Draw {
    require_pairing(problem, context);
    return [&](u64 seed) {
      return problem.from_dominoes(dimer::sample_by_determinant(problem, seed, context));
    };
  };
  const Cost each = dimer::determinant_sample_cost(wanted.problem, context);
  return Offer<Draw>{each.times(wanted.tilings).then(output_cost(wanted)), work};
}

Planned<Draw> sample_any(const Wanted& wanted, const cover::Asking& asking, Context& context) {
  return unless_too_large(wanted.problem, asking, context, [&wanted, asking, &context] {
    TilingCover all(wanted.problem, {}, asking.detour, context);
    auto planned = cover::offer_sample({std::move(all.part)}, wanted.tilings, asking, context);
    const auto convert = [placements = all.placements,
                          method = planned.method](const cover::Sampler& sampler) -> Draw {
      if (!sampler) report_no_tiling(method);
      return [placements, sampler](u64 seed) {
        Random random(seed);
        return tiling_of(sampler(random), *placements);
      };
    };
    return cover::converted(std::move(planned), convert);
  });
}

std::optional<Offer<Draw>> sample_narrow(const Wanted& wanted, Context& context) {
  if (!is_narrow_wrap(wanted.problem)) return {};
  return sample_any(wanted, {cover::kBySweep}, context).offer;
}

double in_its_turn(const Wanted& /*wanted*/) { return HUGE_VAL; }

}  // namespace

// A seed's tilings depend on the method, so the first that applies is taken, whatever the machine.
const Ladder<Wanted, Draw>& sample_ladder() {
  static const auto ladder = cover::with_engines<Wanted, Draw>(
      {.methods = {{{"tree", {kRectangle}}, sample_tree},
                   {{"shuffle", {kDiamond, kHexagon, kTriangles, kWeights}}, sample_shuffle},
                   {{"sweep", any_dimers_and({}), {}, Use::kShortcut}, sample_narrow, in_its_turn},
                   {{"floating", any_dimers_and({}), {}, Use::kShortcut},
                    sample_large,
                    in_its_turn},
                   {{"determinant", any_dimers_and({}), {}, Use::kFallback}, sample_determinant},
                   {{"floating", any_dimers_and({}), {}, Use::kFallback}, sample_floating}},
       .features_of = features_wanted,
       .help = smaller_board,
       .plans_last = true},
      any_tiling_and({}), sample_any);
  return ladder;
}

}  // namespace gridtally::tile
