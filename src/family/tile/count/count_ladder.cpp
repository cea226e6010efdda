// The table of the methods that count tilings.
#include "arith/modular.hpp"
#include "dimer/aztec/shuffle.hpp"
#include "dimer/planar/determinant.hpp"
#include "dimer/profile/diagonals.hpp"
#include "dimer/profile/profile.hpp"
#include "dimer/profile/rows.hpp"
#include "dimer/rectangle/formula.hpp"
#include "family/tile/count/by_search.hpp"
#include "family/tile/count/by_sweep.hpp"
#include "family/tile/count/count.hpp"
#include "family/tile/count/fault_lines.hpp"
#include "family/tile/count/strip.hpp"
#include "family/tile/obstacle.hpp"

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

CountOffer offer_sweep(const Problem& problem, Context& context) {
  return Offer<Tally>{counting_sweep_cost(problem, false, context),
                      [&] { return count_by_sweep(problem, context); },
                      [&] { return counting_sweep_cost(problem, true, context); }};
}

// It is never quicker than one exact sweep, so it is priced only if that is long or does not fit.
double least_primes_seconds(const Problem& problem) {
  constexpr double kLong = 60;
  return std::max(least_sweep_seconds(problem), kLong);
}

// Pricing the sweep of a puzzle takes longer than many a search for its solutions.
double least_counting_sweep_seconds(const Problem& problem) {
  constexpr double kWorthPricing = 0.1;
  return std::max(least_sweep_seconds(problem), is_a_puzzle(problem) ? kWorthPricing : 0);
}

CountOffer offer_area(const Problem& problem, Context& /*context*/) {
  if (problem.only_dominoes() || !problem.area_fault(count_open(problem.board))) return {};
  return Offer<Tally>{{}, [] { return Tally(); }};
}

double least_obstacle_seconds(const Problem& problem) {
  constexpr double kSecondsPerCell = 3e-8;  // to find the parts of a board
  return is_drawn(problem.board) ? kSecondsPerCell * area(problem.board) : 0;
}

// Dominoes on a plain shape have their formula, and the search that a large supply takes begins
// with the colours by itself.
CountOffer offer_obstacle(const Problem& problem, Context& context) {
  if (problem.only_dominoes() && !is_drawn(problem.board)) return {};
  if (supply_explodes(problem) || !obstacle(problem, context)) return {};
  return Offer<Tally>{{}, [] { return Tally(); }};
}

// Its cost grows with the width alone, however long the board.
double least_recurrence_seconds(const Problem& problem) {
  Problem square = problem;
  const Index side = std::min(problem.board.rows(), problem.board.columns());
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

// These names are part of the checkpoint format. Under its old name, a snapshot may hold a result
// of the recurrence that pruning spoiled.
Tally kept(const Problem& problem, std::string_view method, bool is_check,
           const std::function<Tally()>& work, Context& context) {
  const bool is_part = problem.symmetry != 0 || problem.tallied;
  std::string name = is_part                  ? fmt::format("symmetry {}", problem.symmetry)
                     : method == "recurrence" ? "recurrence 2"
                                              : std::string(method);
  name += fmt::format(" mod {}", problem.mod.value_or(0));
  if (is_check) name += fmt::format(", checked by {}", method);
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
                {kRectangle, kCylinder, kMonominoes, kOtherPieces, kPieceWeights, kTatami,
                 kFaultFree, kMaximal, kModulus, kDetour},
                {"placements", "sweep", "pruning"}},
               counting(recurrence_cost, count_by_recurrence),
               least_recurrence_seconds},
              {{"sweep",
                any_cover_and({kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact,
                               kModulus, kDetour}),
                {"placements", "sweep", "pruning"}},
               offer_sweep,
               least_counting_sweep_seconds},
              {{"search",
                any_cover_and({kWeights, kZeroWeight, kPieceWeights, kSymmetry, kTally, kExact,
                               kModulus, kDetour}),
                {"placements", "search"}},
               offer_search,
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
                {"placements", "sweep", "pruning"}},
               offering(prime_by_prime_cost, count_prime_by_prime),
               least_primes_seconds},
              {{"diagonals",
                {kRectangle, kMonominoes, kExact, kModulus},
                {"butterflies", "remaindering"}},
               offer_diagonals},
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
      .keep = kept};
  return ladder;
}

}  // namespace gridtally::tile
