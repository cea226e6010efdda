// The table of the methods for the logarithm of a count.
#include "solve/logarithm.hpp"
#include "arith/modular.hpp"
#include "base/tuning.hpp"
#include "dimer/hexagon/hexagon.hpp"
#include "dimer/planar/floating.hpp"
#include "dimer/rectangle/waves.hpp"
#include "family/tile/count/count.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/simplify.hpp"

#include <numbers>

namespace gridtally::tile {
namespace {

constexpr Feature kUpToSymmetry{"a count up to symmetry"};

struct LogQuestion {
  Problem asked;
  Problem plain;  // simplified
  bool detour = false;
};

using LogOffer = std::optional<Offer<double>>;

LogOffer offer_log_formula(const LogQuestion& question, Context& context) {
  constexpr double kSecondsPerWave = 3e-7;
  const Board& board = question.plain.board;
  if (board.is_aztec())
    return Offer<double>{{}, [&] { return count_open(board).get_d() / 4 * std::numbers::ln2; }};
  if (board.is_hexagon())
    return Offer<double>{dimer::macmahon_cost({.board = board, .mod = 2}),
                         [&] { return dimer::log_by_macmahon(board, context); }};
  if (count_open(board) % 2 != 0) return Offer<double>{{}, [] { return -HUGE_VAL; }};
  return Offer<double>{{kSecondsPerWave * std::min(board.rows(), board.columns())},
                       [&] { return dimer::log_by_waves(board, context); }};
}

LogOffer offer_log_floating(const LogQuestion& question, Context& context) {
  if (!has_a_matrix(question.plain)) return {};
  const auto work = [&] {
    Problem problem = question.plain;
    problem.detour = question.detour;
    if (!find_by_pairing(problem, context)) return -HUGE_VAL;
    // The weights were made whole.
    const long double offset =
        count_open(problem.board).get_d() *
        (log_of(question.asked.weights.denominator) / 2 + log_of(question.asked.cell_denominator));
    if (const auto value = dimer::log_in_floating_point(problem, offset, context)) return *value;
    context.note("floating point did not pass its check, so the exact route takes over");
    throw GiveWay("exact");
  };
  return Offer<double>{dimer::floating_cost(question.plain, context), work};
}

LogOffer offer_log_exact(const LogQuestion& question, Context& context) {
  return Offer<double>{CountJob(question.asked, "", context).cost(false),
                       [&] { return log_of(count_tilings(question.asked, "", context)); }};
}

const Ladder<LogQuestion, double>& log_ladder() {
  constexpr double kWorthPricing = 0.01;
  static const Ladder<LogQuestion, double> ladder{
      .methods = {{{"formula", {kRectangle, kDiamond, kHexagon, kTriangles}, {"waves"}},
                   offer_log_formula},
                  {{"floating", any_dimers_and({kDetour}), {"rounding"}}, offer_log_floating},
                  {{"exact",
                    any_cover_and({kWeights, kZeroWeight, kPieceWeights, kUpToSymmetry}),
                    {"counting"}},
                   offer_log_exact,
                   [](const LogQuestion& /*question*/) { return kWorthPricing; }}},
      .features_of =
          [](const LogQuestion& question) {
            Features features = features_of(question.plain);
            if (question.asked.distinct != Group::kNone) features.push_back(kUpToSymmetry);
            return features;
          },
      .agree =
          [](const LogQuestion& /*question*/, double first, double second) {
            return first == second || std::abs(first - second) <= 1e-9 * std::abs(first);
          },
      .help = [](const LogQuestion& /*question*/) { return "a smaller board would help"; }};
  return ladder;
}

}  // namespace

// Any other method is one that counts.
Logarithm log_count(const Board& board, const Options& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const auto is_named = [&](const auto& method) { return method.card.name == options.method; };
  if (options.method.empty() || std::ranges::any_of(log_ladder().methods, is_named)) {
    Run unsaved = run;
    unsaved.cluster = nullptr;
    Context context(unsaved);
    const Problem asked(board, options);
    Climb climb(log_ladder(), LogQuestion{asked, simplified(asked)}, options.method, context);
    if (climb.method() != "exact") {
      const auto [value, route] = climb.run();
      return {value, route};
    }
  }
  const auto& counts = count_ladder().methods;
  if (!options.method.empty() && options.method != "exact" &&
      std::ranges::none_of(counts, is_named))
    fail<BadInput>(
        "there is no method '{}' here; choose formula, floating, exact, or one that counts",
        options.method);
  Options counting = options;
  if (counting.method == "exact") counting.method.clear();
  const Count exact = count(board, counting, run);
  return {log_of(exact), exact.route};
}

}  // namespace gridtally::tile
