// The table of the methods that count tilings.
#include "arith/modular.hpp"
#include "dimer/aztec/shuffle.hpp"
#include "dimer/planar/determinant.hpp"
#include "dimer/profile/diagonals.hpp"
#include "dimer/profile/profile.hpp"
#include "dimer/profile/rows.hpp"
#include "dimer/rectangle/formula.hpp"
#include "family/tile/count/count.hpp"
#include "family/tile/count/fault_lines.hpp"
#include "family/tile/count/strip.hpp"
#include "family/tile/obstacle.hpp"
#include "family/tile/sweep_cost.hpp"
#include "family/tile/task.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/count.hpp"

namespace gridtally::tile {
namespace {

using CountOffer = std::optional<Offer<Tally>>;

// `Asked` is the problem, or the part of it that the method looks at.
template <class Asked>
auto counting(std::optional<Cost> (*price)(const Asked&, Context&),
              mpz_class (*count)(const Asked&, Context&)) {
  return offering(price, [count](const Asked& problem, Context& context) {
    return Tally{{0, count(problem, context)}};
  });
}

CountOffer offer_profile(const Problem& problem, Context& context) {
  const bool monominoes = problem.has_just_dominoes(true);
  const std::optional<Cost> cost = dimer::profile_cost(problem, monominoes, context);
  if (!cost) return {};
  return Offer<Tally>{*cost, [&problem, monominoes, &context] {
                        return Tally{{0, dimer::count_by_profile(problem, monominoes, context)}};
                      }};
}

CountOffer offer_diagonals(const Problem& problem, Context& context) {
  if (!problem.has_just_dominoes(true)) return {};
  return Offer<Tally>{dimer::diagonals_cost(problem, context), [&] {
                        return Tally{{0, dimer::count_by_diagonals(problem, context)}};
                      }};
}

// By the sweep, the search or the primes, or by the planner's choice if the method is empty.
Planned<Tally> offer_cover(const Problem& problem, std::string_view method, double rival_seconds,
                           Context& context) {
  cover::Task task = task_to_count(problem, method, context);
  task.rival_seconds = rival_seconds;
  Planned<Tally> planned = cover::offer_count(std::move(task), context);
  if (planned.method != cover::kBySearch) return planned;
  // It is a unit of its own, since a sweep that gave way may have left a state in the outer one.
  planned.offer.work = [work = std::move(planned.offer.work), &context] {
    return tally_once(pinned::kSearch, context, work);
  };
  return planned;
}

// The placements of a huge board are not listed just to refuse it, or to pass it over. Few large
// pieces may yet be searched.
Planned<Tally> offer_any_cover(const Problem& problem, std::string_view method,
                               double rival_seconds, Context& context) {
  if (method != cover::kBySearch && method != cover::kByDenseSweep && !problem.limited() &&
      is_priced_by_a_smaller_board(problem)) {
    const Cost cost = sweep_cost(problem, {}, context);
    if (!context.affords(cost.least()) || cost.seconds > rival_seconds)
      return {cover::kBySweep,
              {cost, [&problem, &context] {
                 return offer_cover(problem, cover::kBySweep, HUGE_VAL, context).offer.work();
               }}};
  }
  return offer_cover(problem, method, rival_seconds, context);
}

auto offering_cover(std::string_view method) {
  return [method](const Problem& problem, Context& context) -> CountOffer {
    return offer_any_cover(problem, method, HUGE_VAL, context).offer;
  };
}

CountOffer offer_short_search(const Problem& problem, Context& context) {
  constexpr double kSmallArea = 64;
  if (area(problem.board) > kSmallArea) return {};
  return cover::offer_short_search(task_to_count(problem, cover::kBySearch, context), context);
}

// Without a limit on the pieces, a sweep in another order is a far quicker check.
double least_search_seconds(const Problem& problem) {
  constexpr double kSecondsPerPlacement = 1e-4;  // to set it up and to probe it, with a margin
  if (!problem.limited()) return HUGE_VAL;
  return kSecondsPerPlacement * area(problem.board) * problem.shapes.size();
}

// It is never quicker than one exact sweep, so it is a check only on a long count.
double least_primes_seconds(const Problem& problem) {
  constexpr double kLong = 60;
  return std::max(least_sweep_seconds(problem), kLong);
}

CountOffer offer_area(const Problem& problem, Context& /*context*/) {
  if (problem.only_dominoes() || !problem.area_fault(count_open(problem.board))) return {};
  return Offer<Tally>{{}, [] { return Tally(); }};
}

double least_obstacle_seconds(const Problem& problem) {
  constexpr double kSecondsPerCell = 3e-8;  // to find the parts of a board
  return is_drawn(problem.board) ? kSecondsPerCell * area(problem.board) : 0;
}

// Dominoes on a plain shape have their formula.
CountOffer offer_obstacle(const Problem& problem, Context& context) {
  if (problem.only_dominoes() && !is_drawn(problem.board)) return {};
  if (!obstacle(problem, context)) return {};
  return Offer<Tally>{{}, [] { return Tally(); }};
}

// Its cost grows with the width alone, however long the board. It sweeps twice as many rows as
// there are frontiers, and so more than a short board has.
double least_recurrence_seconds(const Problem& problem) {
  constexpr Index kSidesLong = 4;
  Problem square = problem;
  const Index side = std::min(problem.board.rows(), problem.board.columns());
  if (std::max(problem.board.rows(), problem.board.columns()) / kSidesLong < side) return HUGE_VAL;
  square.board = Board::rectangle(side, side);
  return least_sweep_seconds(square);
}

Features count_features(const Problem& problem) {
  Features features = features_of(problem);
  features.push_back(problem.mod ? kModulus : kExact);
  return features;
}

std::optional<Problem> modulo_prime(Problem problem) {
  if (problem.mod) return {};
  problem.mod = kCheckPrime;
  return problem;
}

Tally kept(const Problem& problem, std::string_view method, bool is_check,
           const std::function<Tally()>& work, Context& context) {
  const bool is_part = problem.symmetry != 0 || problem.tallied;
  const std::string name =
      pinned::tiling_count(method, is_part ? std::optional(problem.symmetry) : std::nullopt,
                           problem.mod.value_or(0), is_check);
  const Tally tally = tally_once(name, context, work);
  return reduced(problem.tallied ? tally : as_one_line(tally), problem.mod);
}

}  // namespace

const Ladder<Problem, Tally>& count_ladder() {
  static const Ladder<Problem, Tally> ladder{
      .methods =
          {
              {{"formula",
                {kRectangle, kDiamond, kHexagon, kTriangles, kCylinder, kTorus, kExact, kModulus,
                 kDetour},
                {"closed forms", "remaindering"}},
               counting(dimer::formula_cost, dimer::count_by_formula)},
              {{"shuffle",
                {kDiamond, kWeights, kExact, kModulus, kDetour},
                {"shuffling", "remaindering"}},
               counting(dimer::shuffle_cost, dimer::count_by_shuffle)},
              {{"profile",
                {kRectangle, kDiamond, kWalls, kMonominoes, kExact, kModulus, kDetour},
                {"butterflies", "remaindering"}},
               offer_profile},
              {{"determinant",
                any_dimers_and({kExact, kModulus, kDetour}),
                {"elimination", "remaindering"}},
               counting(dimer::determinant_cost, dimer::count_by_determinant)},
              {{"recurrence",
                {kRectangle, kCylinder, kMonominoes, kOtherPieces, kWeights, kPieceWeights, kTatami,
                 kFaultFree, kMaximal, kModulus, kDetour},
                {"placements", "sweep", "pruning"}},
               counting(recurrence_cost, count_by_recurrence),
               least_recurrence_seconds},
              {{"sweep",
                any_cover_and({kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact,
                               kModulus, kDetour}),
                {"placements", "sweep", "pruning"},
                Use::kFallback},
               offering_cover(cover::kBySweep),
               least_sweep_seconds},
              {{"search",
                any_cover_and({kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact,
                               kModulus, kDetour}),
                {"placements", "search"},
                Use::kFallback},
               offering_cover(cover::kBySearch),
               least_search_seconds},
              {{"area",
                any_cover_and(
                    {kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact, kModulus}),
                {"area"},
                Use::kShortcut},
               offer_area},
              {{"search",
                any_cover_and(
                    {kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact, kModulus}),
                {"placements", "search"},
                Use::kCheck},
               offer_short_search},
              {{"obstacle",
                any_cover_and(
                    {kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact, kModulus}),
                {"area"},
                Use::kShortcut},
               offer_obstacle,
               least_obstacle_seconds},
              {{"rows", {kRectangle, kDiamond, kWalls, kExact, kModulus}, {"rows"}, Use::kFallback},
               counting(dimer::rows_cost, dimer::count_by_rows)},
              {{"bands",
                {kRectangle, kMonominoes, kOtherPieces, kPieceWeights, kFaultFree, kExact,
                 kModulus},
                {"fault lines", "sweep"}},
               counting(fault_lines_cost, count_by_fault_lines)},
              {{"primes",
                any_cover_and(
                    {kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact, kDetour}),
                {"placements", "sweep", "pruning"},
                Use::kFallback},
               offering_cover(cover::kByPrimes),
               least_primes_seconds},
              {{"diagonals",
                {kRectangle, kMonominoes, kExact, kModulus},
                {"butterflies", "remaindering"}},
               offer_diagonals},
              {{"dense",
                any_cover_and({kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact,
                               kModulus, kDetour}),
                {"placements", "dense"},
                Use::kFallback},
               offering_cover(cover::kByDenseSweep)},
          },
      .features_of = count_features,
      .agree = [](const Problem& problem, const Tally& first,
                  const Tally& second) { return reduced(first, problem.mod) == second; },
      .modulo_prime = modulo_prime,
      .help =
          [](const Problem& problem) {
            return problem.mod ? "a narrower board would help"
                               : "a modulus or a narrower board would help";
          },
      .keep = kept,
      .plan =
          [](const Problem& problem, double rival_seconds, Context& context) {
            return offer_any_cover(problem, "", rival_seconds, context);
          }};
  return ladder;
}

}  // namespace gridtally::tile
