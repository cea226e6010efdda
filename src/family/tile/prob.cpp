// The methods for probabilities, and the check that every answer gets.
#include "family/tile/prob.hpp"

#include "base/tuning.hpp"
#include "dimer/aztec/shuffle.hpp"
#include "dimer/planar/determinant.hpp"
#include "dimer/planar/floating.hpp"
#include "dimer/rectangle/waves.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/single/offers.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

Layout every_placement(const Problem& problem, Context& context) {
  return problem.layout(all_placements(problem, context), "");
}

// Each open cell is covered with probability 1.
void check_coverage(const Probabilities& result, const Problem& problem) {
  const Board& board = result.layout.board;
  Grid<double> covered(board.rows(), board.columns());
  for (std::size_t i = 0; i < result.values.size(); ++i)
    for (const Placement& piece = result.layout.placements[i];
         const Cell offset : result.layout.shapes[piece.shape].cells) {
      const Cell cell = problem.wrapped(Cell{piece.row, piece.column} + offset);
      covered(cell.row, cell.column) += result.values[i];
    }
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c) && !(std::abs(covered(r, c) - 1) < cover::kShareTolerance))
        fail<VerifyFailed>("the probabilities at {} do not sum to 1", describe({r, c}, board));
}

using ProbOffer = std::optional<Offer<Probabilities>>;

ProbOffer offer_shuffle(const Odds& odds, Context& context) {
  const double order = odds.problem.board.rows() / 2.0;
  const Cost cost{3e-9 * std::pow(order, 3) + dimer::weights_cost(odds.problem).seconds,
                  250 * order * order};
  // Only the biases show whether shuffling can keep its error bound.
  auto biases =
      context.affords(cost) ? dimer::shuffle_biases(odds.problem, context) : dimer::Biases();
  if (!biases) return {};
  return Offer<Probabilities>{
      cost, [&, held = std::make_shared<dimer::Biases>(std::move(*biases))] {
        return dimer::prob_by_shuffle(odds.problem, every_placement(odds.problem, context), *held,
                                      context);
      }};
}

Probabilities of_dominoes(dimer::Shares shares, const Problem& problem, Context& context) {
  Probabilities result{every_placement(problem, context)};
  const std::vector<Placement>& placements = result.layout.placements;
  result.values.resize(placements.size());
  if (!shares.fractions.empty()) result.fractions.resize(placements.size());
  for (std::size_t i = 0; i < shares.dominoes.size(); ++i) {
    const Index place =
        std::ranges::lower_bound(placements, problem.from_domino(shares.dominoes[i])) -
        placements.begin();
    result.values[place] = shares.values.empty() ? shares.fractions[i].get_d() : shares.values[i];
    if (shares.values.empty()) result.fractions[place] = std::move(shares.fractions[i]);
  }
  return result;
}

ProbOffer offer_determinant(const Odds& odds, Context& context) {
  const Problem& problem = odds.problem;
  if (!has_a_matrix(problem)) return {};
  const auto work = [&] {
    require_pairing(problem, context);
    return of_dominoes(dimer::prob_by_determinant(problem, odds.exact, context), problem, context);
  };
  return Offer<Probabilities>{dimer::determinant_prob_cost(problem, odds.exact, context), work};
}

ProbOffer offer_floating(const Odds& odds, Context& context) {
  constexpr double kWithTheShares = 1.3;
  if (!has_a_matrix(odds.problem)) return {};
  const auto work = [&] {
    Problem problem = odds.problem;
    problem.detour = odds.detour;
    require_pairing(problem, context);
    std::optional<dimer::Shares> shares = dimer::prob_in_floating_point(problem, context);
    if (shares) return of_dominoes(std::move(*shares), problem, context);
    context.note("floating point did not pass its check, so the exact route takes over");
    throw GiveWay("determinant");
  };
  return Offer<Probabilities>{dimer::floating_cost(odds.problem, context).times(kWithTheShares),
                              work};
}

ProbOffer offer_waves(const Odds& odds, Context& context) {
  const Problem& problem = odds.problem;
  return Offer<Probabilities>{dimer::waves_cost(problem.board), [&] {
                                if (count_open(problem.board) % 2 != 0)
                                  require_pairing(problem, context);
                                return of_dominoes(dimer::prob_by_waves(problem.board, context),
                                                   problem, context);
                              }};
}

// On a small board, the exact route is at once, and has every digit right.
template <auto kOffer>
ProbOffer offer_if_large(const Odds& odds, Context& context) {
  if (count_open(odds.problem.board) < tuning().dimer.floating_cells) return {};
  return kOffer(odds, context);
}

// Some placements are in no cover, such as those that are banned.
Planned<Probabilities> offer_any_shares(const Odds& odds, const cover::Asking& asking,
                                        Context& context) {
  return unless_too_large(odds.problem, asking, context, [&odds, asking, &context] {
    TilingCover all(odds.problem, {}, asking.detour, context);
    Layout layout = every_placement(odds.problem, context);
    for (u32& choice : all.part.choices)
      choice = std::ranges::lower_bound(layout.placements, (*all.placements)[choice]) -
               layout.placements.begin();
    auto planned = cover::offer_shares({std::move(all.part)}, std::ssize(layout.placements),
                                       odds.exact, asking, context);
    const auto convert = [layout = std::move(layout),
                          method = planned.method](std::optional<cover::Shares> shares) {
      if (!shares) report_no_tiling(method);
      return Probabilities{layout, std::move(shares->values), std::move(shares->fractions)};
    };
    return cover::converted(std::move(planned), convert);
  });
}

// A placement of a piece that no tiling can use has the share 0.
Probabilities as_asked(Probabilities plain, const Problem& problem, const Problem& asked,
                       Context& context) {
  const std::vector<u32> shapes = shapes_as_asked(problem, asked);
  if (shapes.size() == asked.shapes.size() && std::ranges::is_sorted(shapes)) return plain;
  Probabilities result{every_placement(asked, context)};
  const std::vector<Placement>& placements = result.layout.placements;
  result.values.resize(placements.size());
  if (!plain.fractions.empty()) result.fractions.resize(placements.size());
  for (std::size_t i = 0; i < plain.values.size(); ++i) {
    Placement piece = plain.layout.placements[i];
    piece.shape = shapes[piece.shape];
    const Index place = std::ranges::lower_bound(placements, piece) - placements.begin();
    result.values[place] = plain.values[i];
    if (!plain.fractions.empty()) result.fractions[place] = std::move(plain.fractions[i]);
  }
  return result;
}

Probabilities without_shares_of_gaps(Probabilities all, const Problem& problem) {
  if (!problem.has_gaps()) return all;
  Probabilities result{without_gaps(all.layout, problem)};
  for (std::size_t i = 0; i < all.values.size(); ++i) {
    if (problem.is_gap(all.layout.placements[i])) continue;
    result.values.push_back(all.values[i]);
    if (!all.fractions.empty()) result.fractions.push_back(std::move(all.fractions[i]));
  }
  return result;
}

Probabilities probabilities(const Board& board, const Options& options, bool exact,
                            const Run& run) {
  Context context(run);
  const Problem asked(board, options), problem = simplified(asked);
  prob_ladder().require_known(options.method);
  if (options.distinct != Group::kNone) throw BadInput("only counts and lists go up to symmetry");
  if (!problem.chequered_dominoes()) require_plausible(problem, context);
  auto [plain, route] = Climb(prob_ladder(), Odds{problem, exact}, options.method, context).run();
  Probabilities result = as_asked(std::move(plain), problem, asked, context);
  result.layout.route = route;
  // Later digits are noise.
  for (double& value : result.values)
    value = std::abs(std::round(std::clamp(value, 0.0, 1.0) * 1e13) / 1e13);
  check_coverage(result, asked);
  return without_shares_of_gaps(std::move(result), asked);
}

}  // namespace

const Ladder<Odds, Probabilities>& prob_ladder() {
  static const auto ladder = cover::with_engines<Odds, Probabilities>(
      {.methods =
           {{{"shuffle", {kDiamond, kWeights}, {"shuffling"}}, offer_shuffle},
            {{"formula", {kRectangle}, {"waves"}, Use::kShortcut}, offer_if_large<offer_waves>},
            {{"floating", any_dimers_and({}), {"elimination", "rounding"}, Use::kShortcut},
             offer_if_large<offer_floating>,
             [](const Odds& /*odds*/) { return HUGE_VAL; }},
            {{"determinant", any_dimers_and({kFractions}), {"elimination"}, Use::kFallback},
             offer_determinant},
            {{"formula", {kRectangle}, {"waves"}, Use::kFallback}, offer_waves},
            {{"floating", any_dimers_and({kDetour}), {"elimination", "rounding"}, Use::kFallback},
             offer_floating}},
       .features_of =
           [](const Odds& odds) {
             Features features = features_of(odds.problem);
             if (odds.exact) features.push_back(kFractions);
             return features;
           },
       .agree = [](const Odds& /*odds*/, const Probabilities& first,
                   const Probabilities& second) { return cover::shares_agree(first, second); },
       .help = [](const Odds& /*odds*/) { return "a smaller board would help"; },
       .plans_last = true},
      any_tiling_and({kFractions}), offer_any_shares,
      [](const Odds& odds) { return least_sweep_seconds(odds.problem); });
  return ladder;
}

Probabilities prob(const Board& board, const Options& options, const Run& run) {
  return probabilities(board, options, false, run);
}

Probabilities prob_exact(const Board& board, const Options& options, const Run& run) {
  return probabilities(board, options, true, run);
}

}  // namespace gridtally::tile
