// With the width fixed, each row maps the frontiers at its start to those at its end by one matrix.
// So the counts obey a linear recurrence whose order is at most the number d of those frontiers,
// and 2d terms prove it. A far term is then a power of x modulo the recurrence's polynomial.
//
// The terms take a sweep of 2d rows, and the term for length n takes log n products of degree d.
#include "family/tile/count/strip.hpp"

#include "arith/primes.hpp"
#include "arith/recurrence.hpp"
#include "family/tile/features.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/sweep_cost.hpp"
#include "solve/count.hpp"

#include <set>

namespace gridtally::tile {
namespace {

// The number of frontiers at the end of a row, unless it is above `most_order`. Once a row brings
// no new one, none can. Pruning drops only frontiers from which no length can be finished, so those
// that matter are all seen, in the row that first reaches them.
//
// Under a rule, the rows near either end have other items than the rest. The frontiers are then
// taken from past the first of those, and the lengths too short to have both ends add to the order.
std::optional<Index> order_bound(Problem problem, Index width, Index most_order, Context& context) {
  const Index reach = tallest_shape(problem);
  const Index end_rows = has_cells_alone(problem) ? 0 : 2 * reach + 2;
  problem.mod = 2;
  for (Index rows = 16 + end_rows;; rows *= 2) {
    // The far end must not be felt.
    problem.board = Board::rectangle(rows + 3 * reach + end_rows, width);
    Strip strip(problem, context);
    std::set<std::vector<u32>> seen;
    for (Index row = end_rows; row <= rows; ++row) {
      const std::size_t before = seen.size();
      strip.sweep_to(row);
      strip.for_each_frontier([&](std::vector<u32> frontier) {
        if (std::ssize(seen) <= most_order) seen.insert(std::move(frontier));
      });
      if (std::ssize(seen) > most_order) return {};
      if (seen.size() != before) continue;
      // The matrix of a row depends on its place in the period of the weights.
      const WholeWeights& weights = problem.weights;
      const Index order = std::lcm(weights.horizontal.rows(), weights.vertical.rows()) *
                          (std::ssize(seen) + 2 * end_rows);
      return order <= most_order ? std::optional(order) : std::nullopt;
    }
  }
}

Index bound_on_order(const Problem& problem, Index width, Index most_order, Context& context) {
  const std::optional<Index> bound = order_bound(problem, width, most_order, context);
  if (!bound)
    fail<OverLimit>(
        "the bound on the order of the recurrence is past the limit of {}; a narrower board would "
        "help",
        most_order);
  return *bound;
}

// So many counts, for the lengths from `first` on.
std::vector<mpz_class> strip_terms(Problem problem, Index width, Index first, Index count,
                                   Context& context) {
  std::vector<mpz_class> terms(count);
  if (!has_cells_alone(problem)) {
    for (Index i = 0; i < count; ++i) {
      const Index length = first + i;
      problem.board = length == 0 ? Board(Cells(1, 1)) : Board::rectangle(length, width);
      terms[i] = cover::tally_by_sweep(rule_by_rows(problem, context), problem.mod, context)[0];
    }
    return terms;
  }
  problem.board = Board::rectangle(first + std::ssize(terms), width);
  Strip strip(problem, context);
  context.expect(terms.size());
  for (Index i = 0; i < std::ssize(terms); ++i) {
    terms[i] = strip.count(first + i);
    context.advance(1);
  }
  return terms;
}

// With the long side as its rows.
Problem upright(const Problem& problem) {
  return problem.wrap == Wrap::kNone && problem.board.rows() < problem.board.columns()
             ? transposed_pieces(problem)
             : problem;
}

Index most_order_for(const Problem& problem) {
  constexpr Index kMostModularOrder = 50'000;
  return is_prime(problem.mod.value_or(1)) ? kMostModularOrder : kMostExactOrder;
}

}  // namespace

// The terms take a sweep of twice as many rows as the order. That is guessed, unless the choice of
// method hangs on it and it is cheap to find.
std::optional<Cost> recurrence_cost(const Problem& problem, Context& context) {
  constexpr Index kRows = 24, kLongBoard = 100;
  constexpr double kCheapSeconds = 5;
  Problem strip = upright(problem);
  const Index length = strip.board.rows(), width = strip.board.columns();
  strip.board = Board::rectangle(kRows, width);
  const Cost cost = sweep_cost(strip, {}, context);
  double order = std::min(std::exp2(0.8 * width * (tallest_shape(strip) - 1)), 1e5);
  if (length > kLongBoard && cost.seconds < kCheapSeconds && context.affords(cost)) {
    const std::optional<Index> bound = order_bound(strip, width, most_order_for(problem), context);
    order = bound ? *bound : 10.0 * length;  // past the limit, the plain sweep must win
  }
  // With a composite modulus the terms are exact.
  const double words = is_prime(problem.mod.value_or(1)) ? 1 : 1 + order * width / 400;
  // Under a rule each term takes a sweep of its own.
  const double rows = 2 * order * (has_cells_alone(problem) ? 1 : order);
  return Cost{cost.seconds * (1 + rows * words / kRows), cost.bytes};
}

mpz_class count_by_recurrence(const Problem& problem, Context& context) {
  Problem strip = upright(problem);
  const u64 modulus = problem.mod.value_or(1);
  const bool prime = is_prime(modulus);
  if (!prime) strip.mod.reset();
  const Index first = problem.detour ? std::min<Index>(strip.board.rows(), 3) : 0;
  const Index width = strip.board.columns();
  const Index order = bound_on_order(strip, width, most_order_for(problem), context);
  const auto terms = strip_terms(strip, width, first, 2 * order, context);
  const auto residues_of = [&](const std::vector<mpz_class>& values) {
    std::vector<u64> residues(values.size());
    std::ranges::transform(values, residues.begin(),
                           [&](const mpz_class& value) { return residue(value, modulus); });
    return residues;
  };
  const Polynomial least = prime ? least_polynomial(residues_of(terms), modulus)
                                 : residues_of(least_polynomial(terms, context));
  return far_term(residues_of(terms), least, strip.board.rows() - first, modulus, context);
}

Strip::Strip(Problem problem, Context& context, int course)
    : problem_(std::move(problem)),
      has_cells_alone_(has_cells_alone(problem_)),
      slice_(cells_in_slice(problem_, course)),
      rule_(rule_by_slices(problem_, course, context)),
      sweep_(rule_.for_sweep(), problem_.mod, context) {}

void Strip::sweep_to(Index length) {
  if (has_cells_alone_) {
    while (sweep_.position() < std::min(length * slice_, rule_.for_sweep().steps)) sweep_.step();
    return;
  }
  const Index columns = problem_.board.columns();
  // The cells are the first items, and any others have their steps after a cell of their row.
  const auto is_later_cell = [&](Index item) {
    return item >= length * columns && item < problem_.board.rows() * columns;
  };
  while (sweep_.position() < rule_.for_sweep().steps &&
         !is_later_cell(rule_.lead(sweep_.position())))
    sweep_.step();
}

mpz_class Strip::count(Index length) {
  sweep_to(length);
  return reduced(rule_.totals(sweep_)[0], problem_.mod);
}

// A cell goes by its distance from the row's start. The items of a rule have no such numbers, but
// away from the ends they lie alike in the keys of every row.
void Strip::for_each_frontier(const std::function<void(std::vector<u32>)>& visit) const {
  std::map<u32, u32> places;
  for (const auto& slot : sweep_.slots())
    places[slot.item] = has_cells_alone_ ? slot.item - sweep_.position() : slot.place;
  sweep_.for_each_state([&](const sweep::Pattern& state) {
    std::vector<u32> frontier;
    for (const sweep::Term& term : state)
      frontier.insert(frontier.end(), term.value, places.at(term.item));
    visit(std::move(frontier));
  });
}

Problem transposed_pieces(Problem problem) {
  problem.board = Board::rectangle(problem.board.columns(), problem.board.rows());
  // Only dominoes have weights by place, and they are their own images.
  if (problem.weighted) {
    problem.weights = problem.weights.transposed();
    return problem;
  }
  for (Kind& kind : problem.kinds)
    for (Form& form : kind.forms) form = image_of(square_geometry(), form, kTranspose);
  problem.set_kinds(problem.kinds);
  return problem;
}

}  // namespace gridtally::tile
