#include "family/tile/count/by_sweep.hpp"

#include "arith/modular.hpp"
#include "arith/primes.hpp"
#include "arith/remainders.hpp"
#include "base/tuning.hpp"
#include "engine/sweep/cover/fold.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/sweep_cost.hpp"
#include "family/tile/symmetry.hpp"
#include "lattice/directions.hpp"
#include "run/ladder.hpp"
#include "solve/count.hpp"
#include "solve/order/order.hpp"

namespace gridtally::tile {
namespace {

constexpr int kSweptPrimeBits = 62;

// The symmetry that sends each point to its opposite, if it keeps the question. A check must not
// share the fold, and a snapshot of format 1 has none.
std::optional<int> half_turn_of(Problem problem, const Context& context) {
  if (problem.detour || context.resumes_format_1() || problem.symmetry != 0 || problem.tallied ||
      problem.limited() || problem.weighted || problem.has_rules() || problem.wrap != Wrap::kNone)
    return {};
  problem.distinct = Group::kAll;
  const Point point{1, 2, problem.is_on_squares() ? 0 : -3};
  for (const int symmetry : symmetries_of(problem))
    if (problem.geometry->image(point, symmetry) == Point{-point[0], -point[1], -point[2]})
      return symmetry;
  return {};
}

// For a rectangle, along its length.
std::optional<cover::Fold> fold_along(const cover::Cover& cover, const Board& board,
                                      bool is_diagonal) {
  std::vector<Cell> cells(board.rows() * board.columns());
  for (Index i = 0; i < std::ssize(cells); ++i)
    cells[i] = {i / board.columns(), i % board.columns()};
  const Direction direction{board.rows() < board.columns() ? 1 : 0, is_diagonal};
  return cover::Fold::of(cover, order_along(cells, direction), cover.symmetries[0]);
}

// A diagonal frontier is wider than a row, but it is at its widest only briefly. Which counts for
// more depends on the pieces, so both are swept on a smaller board of the same proportions.
bool diagonals_are_quicker(Problem problem, int turn, Context& context) {
  constexpr double kWorthwhileShare = 0.7;  // it tends to rise with the side
  const Index side = std::min(problem.board.rows(), problem.board.columns());
  const Index length = std::max(problem.board.rows(), problem.board.columns());
  if (!problem.board.is_rectangle() || problem.laid || length > 2 * side) return false;
  for (Index smaller = tallest_shape(problem); smaller < side; ++smaller) {
    problem.board = Board::rectangle(smaller * length / side, smaller);
    const cover::Cover cover = lower(problem, {&turn, 1}, context).cover;
    const auto states = [&](bool is_diagonal, double most) {
      const auto fold = fold_along(cover, problem.board, is_diagonal);
      return fold ? fold->work(most, context) : HUGE_VAL;
    };
    if (const double by_rows = states(false, HUGE_VAL); by_rows >= tuning().sweep.probe_states)
      return states(true, by_rows) < kWorthwhileShare * by_rows;
  }
  return false;
}

// A tiling is a list of the ways in which the first bare cell is covered. If x^cells times the
// weight sums to at most 1 over those ways, Kraft's inequality puts the count below x^-area.
double bound_on_bits(const Problem& problem) {
  const auto bits_of = [](const mpz_class& weight) {
    return weight <= 1 ? 0 : bit_length(weight - 1);
  };
  const auto sum_at = [&](double bits_per_cell) {
    const Index by_place = bits_of(std::ranges::max(problem.weights.values));
    double sum = 0;
    for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
      const double cells = std::ssize(problem.shapes[shape].cells);
      const mpz_class weight = problem.whole_weight(problem.kinds[problem.kind_of[shape]]);
      const double bits = by_place + bits_of(weight) - bits_per_cell * cells;
      sum += (problem.wrap == Wrap::kNone ? 1 : cells) * std::exp2(bits);
    }
    return sum;
  };
  constexpr double kBelowOne = 0.999, kStride = 1.02;  // far more room than rounding takes
  double bits_per_cell = 0.01;
  while (sum_at(bits_per_cell) > kBelowOne) bits_per_cell *= kStride;
  return bits_per_cell * count_open(problem.board).get_d();
}

Index primes_for(const Problem& problem) {
  constexpr double kMostPrimes = 1e9;
  return 1 +
         static_cast<Index>(std::min(bound_on_bits(problem) / (kSweptPrimeBits - 1), kMostPrimes));
}

}  // namespace

Cost counting_sweep_cost(const Problem& problem, bool closely, Context& context) {
  const bool folds = half_turn_of(problem, context).has_value();
  return sweep_cost(problem, {.closely = closely, .folds = folds}, context);
}

Tally count_by_sweep(const Problem& problem, Context& context) {
  const std::optional<int> turn = half_turn_of(problem, context);
  if (!turn) return cover::tally_by_sweep(rule_to_count(problem, context), problem.mod, context);

  cover::Cover cover = lower(problem, {&*turn, 1}, context).cover;
  const cover::Order order = cover::narrowest_order(cover, false, context);
  const long double states = cover::load_of(cover, order).states;
  std::optional<cover::Fold> fold;
  if (states >= tuning().sweep.probed_states && diagonals_are_quicker(problem, *turn, context))
    fold = fold_along(cover, problem.board, true);
  else if (states >= tuning().sweep.folded_states)
    fold = cover::Fold::of(cover, order, cover.symmetries[0]);
  if (!fold) return cover::tally_by_sweep({std::move(cover), order}, problem.mod, context);
  return {{0, count_once("folded", context, [&] { return fold->count(problem.mod, context); })}};
}

std::optional<Cost> prime_by_prime_cost(const Problem& problem, Context& context) {
  const Index primes = primes_for(problem);
  if (primes == 1) return {};
  Problem modular = problem;
  modular.mod = kCheckPrime;
  Cost cost = counting_sweep_cost(modular, false, context);
  cost.seconds *= primes;
  return cost;
}

Tally count_prime_by_prime(const Problem& problem, Context& context) {
  const std::vector<u64> primes = Primes(kSweptPrimeBits).next(primes_for(problem), context);
  std::map<i64, std::vector<u64>> residues;
  Problem modular = problem;
  for (std::size_t i = 0; i < primes.size(); ++i) {
    modular.mod = primes[i];
    const auto work = [&] { return count_by_sweep(modular, context); };
    for (const auto& [key, count] : tally_once(fmt::format("p{}", primes[i]), context, work))
      residues.try_emplace(key, primes.size()).first->second[i] = residue(count, primes[i]);
  }
  const Remainders remainders(primes, context);
  Tally tally;
  for (const auto& [key, own] : residues) tally[key] = remainders.combine(own);
  return tally;
}

}  // namespace gridtally::tile
