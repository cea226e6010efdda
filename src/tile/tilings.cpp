// The ladders for single tilings: find and sample.
#include "tile/determinant.hpp"
#include "tile/dominoes.hpp"
#include "tile/shuffle.hpp"

namespace gridtally::tile {
namespace {

using Draw = std::function<std::vector<Placement>(u64 seed)>;

Estimate linear_cost(const std::string& method, const Board& board) {
  return {method, 2e-7 * area(board), 50 * area(board)};
}

Layout checked(const Problem& problem, std::vector<Placement> placements, const std::string& method,
               const Context& context) {
  Layout tiling = problem.layout(std::move(placements), method);
  check_tiling(tiling, problem);
  if (context.run().verify) tiling.route.verified_by = "covering the board";
  return tiling;
}

std::string sampling_method(const Problem& problem, const std::string& asked) {
  require_known_method(asked, {"tree", "shuffle", "determinant"});
  const bool by_tree =
      problem.planar_dominoes() && problem.board.is_rectangle() && !problem.weighted;
  if (asked == "tree" && !by_tree)
    throw BadInput("method tree needs dominoes without weights, on a full rectangle");
  if (asked == "shuffle" && !can_shuffle(problem))
    throw BadInput("method shuffle needs dominoes on an Aztec diamond, with no weight of 0");
  if (!problem.planar_dominoes()) throw BadInput("sampling needs dominoes alone, without wraps");
  return !asked.empty()         ? asked
         : by_tree              ? "tree"
         : can_shuffle(problem) ? "shuffle"
                                : "determinant";
}

// May change the method, if shuffling cannot keep its error bound.
Draw prepare_draw(const Problem& problem, std::string& method, Context& context) {
  const Board& board = problem.board;
  if (method == "tree") {
    context.admit({method, 5e-8 * area(board), 12 * area(board)});
    if (board.rows() % 2 == 1 && board.columns() % 2 == 1) find_by_matching(problem, context);
    return [&](u64 seed) {
      return sample_by_spanning_tree(board.rows(), board.columns(), seed, context);
    };
  }
  if (method == "shuffle") {
    const Index order = board.rows() / 2;
    context.admit({method,
                   std::pow(order, 3) * (problem.weighted ? 5e-10 : 2e-11) + 1e-8 * area(board),
                   6 * area(board)});
    if (auto biases = problem.weighted ? shuffle_biases(problem, context) : Biases())
      return [order, &context, biases = std::move(*biases)](u64 seed) {
        return sample_by_shuffle(order, biases, seed, context);
      };
    method = "determinant";
  }
  context.admit(determinant_sample_cost(problem, context), "a smaller board would help");
  find_by_matching(problem, context);
  return [&](u64 seed) { return sample_by_determinant(problem, seed, context); };
}

}  // namespace

Layout find(const Board& board, const Options& options, const Run& run) {
  Context context(run);
  const Problem problem(board, options);
  require_known_method(options.method, {"matching"});
  if (!problem.planar_dominoes()) throw BadInput("finding needs dominoes alone, without wraps");
  context.admit(linear_cost("matching", board));
  return checked(problem, find_by_matching(problem, context), "matching", context);
}

Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run) {
  const auto context = std::make_shared<Context>(run);
  const auto problem = std::make_shared<const Problem>(board, options);
  std::string method = sampling_method(*problem, options.method);
  const Draw draw = prepare_draw(*problem, method, *context);
  return [=, random = Random(seed)]() mutable {
    return checked(*problem, draw(random.next()), method, *context);
  };
}

}  // namespace gridtally::tile
