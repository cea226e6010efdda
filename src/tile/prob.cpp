// The ladder for probabilities, and the check that every answer gets.
#include "tile/cover_paths.hpp"
#include "tile/determinant.hpp"
#include "tile/dominoes.hpp"
#include "tile/shuffle.hpp"

namespace gridtally::tile {
namespace {

constexpr double kTolerance = 1e-9;

// Each open cell is covered with probability 1.
void check_coverage(const Probabilities& result) {
  const Board& board = result.layout.board;
  Grid<double> covered(board.rows(), board.columns());
  for (std::size_t i = 0; i < result.values.size(); ++i)
    for (const Cell cell : result.layout.cells(result.layout.placements[i]))
      covered(cell.row, cell.column) += result.values[i];
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c) && !(std::abs(covered(r, c) - 1) < kTolerance))
        fail<VerifyFailed>("the probabilities at {} do not sum to 1", describe({r, c}));
}

Probabilities prob_by_sweep(const Problem& problem, bool exact, Context& context) {
  require_plausible(problem, context);
  CoverPaths all(problem, context);
  if (all.paths().total() == 0) report_no_tiling("sweep");
  Probabilities result{problem.layout(all_placements(problem, context), "sweep")};
  const std::vector<Placement>& placements = result.layout.placements;
  result.fractions.resize(placements.size());
  const std::vector<mpz_class> used = all.paths().usage(all.cover().options.size());
  for (std::size_t option = 0; option < used.size(); ++option)
    result.fractions[std::ranges::lower_bound(placements, all.cover().placements[option]) -
                     placements.begin()] = mpq_class(used[option]) / all.paths().total();
  for (const mpq_class& fraction : result.fractions) result.values.push_back(fraction.get_d());
  if (!exact) result.fractions.clear();
  return result;
}

Probabilities prob_by(const std::string& method, const Problem& problem, bool exact,
                      Context& context) {
  if (method == "sweep") return prob_by_sweep(problem, exact, context);
  if (method == "shuffle") {
    const double order = problem.board.rows() / 2.0;
    context.admit(
        {method, 3e-9 * std::pow(order, 3) + weights_cost(problem).seconds, 250 * order * order});
    if (const auto biases = shuffle_biases(problem, context))
      return prob_by_shuffle(problem, *biases, context);
  }
  context.admit(determinant_prob_cost(problem, exact, context), "a smaller board would help");
  find_by_matching(problem, context);
  Probabilities result = prob_by_determinant(problem, exact, context);
  for (const mpq_class& fraction : result.fractions) result.values.push_back(fraction.get_d());
  return result;
}

Probabilities probabilities(const Board& board, const Options& options, bool exact,
                            const Run& run) {
  Context context(run);
  const Problem problem(board, options);
  require_known_method(options.method, {"shuffle", "determinant", "sweep"});
  if (options.distinct != Group::kNone) throw BadInput("--distinct is for counting and listing");
  const bool shuffles = can_shuffle(problem) && !exact;
  if (options.method == "shuffle" && !shuffles)
    throw BadInput(
        "method shuffle needs dominoes on an Aztec diamond, with no weight of 0, and is not exact");
  if (options.method == "determinant" && !problem.planar_dominoes())
    throw BadInput("method determinant needs dominoes alone, without wraps");
  const std::string method = !options.method.empty()     ? options.method
                             : shuffles                  ? "shuffle"
                             : problem.planar_dominoes() ? "determinant"
                                                         : "sweep";
  Probabilities result = prob_by(method, problem, exact, context);
  // Later digits are noise.
  for (double& value : result.values)
    value = std::abs(std::round(std::clamp(value, 0.0, 1.0) * 1e13) / 1e13);
  check_coverage(result);
  if (!run.verify) return result;

  constexpr double kPatience = 60;
  Route& route = result.layout.route;
  route.verified_by = "the sums at each cell";
  if (!can_shuffle(problem) || (route.method == "shuffle" &&
                                determinant_prob_cost(problem, false, context).seconds > kPatience))
    return result;
  const Probabilities second =
      prob_by(route.method == "shuffle" ? "determinant" : "shuffle", problem, false, context);
  if (second.layout.route.method != route.method) route.verified_by = second.layout.route.method;
  if (!std::ranges::equal(result.values, second.values,
                          [](double a, double b) { return std::abs(a - b) < kTolerance; }))
    fail<VerifyFailed>("{} disagrees with {}", route.verified_by, route.method);
  return result;
}

}  // namespace

Probabilities prob(const Board& board, const Options& options, const Run& run) {
  return probabilities(board, options, false, run);
}

Probabilities prob_exact(const Board& board, const Options& options, const Run& run) {
  return probabilities(board, options, true, run);
}

}  // namespace gridtally::tile
