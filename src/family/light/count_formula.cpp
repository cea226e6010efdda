// A rectangle is lit when every row has a lamp or every column has.
#include "arith/binomial.hpp"
#include "arith/modular.hpp"
#include "arith/recurrence.hpp"
#include "family/light/count.hpp"

namespace gridtally::light {
namespace {

// Calls visit(k, C(n, k)) for each k.
template <class Visit>
void for_each_binomial(Index n, Context& context, Visit visit) {
  mpz_class binomial = 1;
  for (Index k = 0; k <= n; ++k) {
    if (k % 64 == 0) context.check();
    visit(k, binomial);
    binomial *= n - k;
    binomial /= k + 1;
  }
}

int sign_of(Index k) { return k % 2 == 0 ? 1 : -1; }

// Rooks that keep apart: k of the m rows, and an ordered choice of k of the n columns.
Tally rooks(Index m, Index n, const CountOptions& options, bool by_lamps, Context& context) {
  Tally tally;
  mpz_class falling = 1;
  for_each_binomial(m, context, [&](Index k, const mpz_class& rows) {
    if (options.partial || k == m) tally[by_lamps ? k : 0] += reduced(rows, options.mod) * falling;
    falling = reduced(falling * (n - k), options.mod);
  });
  return tally;
}

// One lamp in each of the m rows; or, on a square, in each column.
Tally smallest_dominating_sets(Index m, Index n, Modulus mod, Context& context) {
  const mpz_class in_rows = power_of(n, m, mod);
  if (m < n) return {{m, in_rows}};
  return {{m, 2 * in_rows - rooks(m, n, {.mod = mod}, true, context)[m]}};
}

// A cell weighs p with a lamp, and q without.
mpz_class dominating_sets(Index m, Index n, const mpq_class& weight, Modulus mod,
                          Context& context) {
  const mpz_class &q = weight.get_den(), either = weight.get_num() + q;
  // Ways for each of `lines` lines of that length to have a lamp.
  const auto all_hit = [&](Index length, Index lines) {
    return power_of(power_of(either, length, mod) - power_of(q, length, mod), lines, mod);
  };
  // Every row; or every column, with some i rows empty.
  mpz_class total = all_hit(n, m);
  for_each_binomial(m, context, [&](Index i, const mpz_class& rows) {
    if (i > 0)
      total -=
          sign_of(i) * reduced(rows, mod) * all_hit(m - i, n) * power_of(q, mpz_class(i) * n, mod);
  });
  return total;
}

// The same sum as a polynomial in y = 1 + x, where x marks a lamp.
Tally dominating_sets_by_lamps(Index m, Index n, Context& context) {
  std::vector<mpz_class> in_y(m * n + 1);
  for_each_binomial(m, context, [&](Index i, const mpz_class& rows) {
    in_y[(m - i) * n] += sign_of(i) * rows;
    if (i > 0)
      for_each_binomial(n, context, [&](Index j, const mpz_class& columns) {
        in_y[(m - i) * (n - j)] -= sign_of(i + j) * rows * columns;
      });
  });
  Tally tally;
  for (mpz_class& count : shifted_by_one(in_y)) tally.emplace(std::ssize(tally), std::move(count));
  return without_zeros(std::move(tally));
}

Tally subsets(const Counting& question, Context& context) {
  const Modulus mod = question.options.mod;
  const mpz_class cells = count_open(question.board) - question.given();
  const mpq_class weight = question.weight();
  if (weight != 1) return {{0, power_of(weight.get_num() + weight.get_den(), cells, mod)}};
  if (!question.is_tallied()) return {{0, times_power_of_two(1, cells, mod)}};
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) return {};
  if (question.options.lamps) {
    BinomialProduct sets(mod, context);
    sets.multiply(cells, lamps->least);
    return {{*question.options.lamps, sets.value()}};
  }
  Tally tally;
  for_each_binomial(cells.get_si(), context, [&](Index k, const mpz_class& sets) {
    tally[k + question.given()] = reduced(sets, mod);
  });
  return tally;
}

double bits_of_a_cell(const Counting& question) {
  const mpq_class weight = question.weight();
  return bit_length(weight.get_num() + weight.get_den() - 1);
}

Cost subsets_cost(const Counting& question) {
  constexpr double kSecondsPerFactor = 6e-8;
  const auto& [board, options, by_lamps, detour, manner] = question;
  const double cells = count_open(board).get_d();
  if (options.lamps) {
    const double factors = std::clamp<double>(cells - *options.lamps, 0, *options.lamps);
    return options.mod ? Cost{kSecondsPerFactor * factors}
                       : cost_of_printing(std::min(cells, factors * std::log2(cells + 1)));
  }
  const Cost number =
      cost_of_printing(options.mod && !by_lamps ? 64 : cells * bits_of_a_cell(question));
  const double numbers = by_lamps ? cells : 1;
  return {number.seconds * numbers,
          number.bytes + numbers * (options.mod ? 100 : number.bytes / 10)};
}

// The given lamps alone, or a lamp on every cell.
Tally single_placement(const Counting& question, Context& context) {
  const Manner& manner = question.manner;
  if (question.keep() == sweep::Keep::kLeast) {
    const bool clashes =
        question.options.apart && question.given() > 1 &&
        !inspect(cells_of(question.board, context), manner.given, manner, context).clashing.empty();
    return clashes ? Tally() : Tally{{question.given(), 1}};
  }
  const mpz_class lamps = count_open(question.board);
  if (!lamps.fits_slong_p()) throw OverLimit("the number of lamps is limited to 2^63-1");
  if (manner.total && !question.options.partial) {
    const Cells cells = cells_of(question.board, context);
    const Grid<u32> light = lamps_lighting(cells, cells, manner, context);
    if (cells.size() - std::ranges::count(light.values(), 0) != lamps) return {};
  }
  return {{lamps.get_si(), 1}};
}

}  // namespace

std::optional<Cost> formula_cost(const Counting& question, Context& /*context*/) {
  const auto& [board, options, by_lamps, detour, manner] = question;
  if (question.is_single()) return Cost();
  if (question.is_free()) return subsets_cost(question);
  const double m = std::min(board.rows(), board.columns()),
               n = std::max(board.rows(), board.columns());
  const bool has_few_lamps = options.apart || question.keep() == sweep::Keep::kLeast;
  const bool is_short = has_few_lamps && question.weight().get_den() == 1;
  const double bits = bits_of_a_cell(question) * (is_short ? m * std::log2(2 * n) : m * n);
  const bool whole_polynomial = question.is_tallied() && !has_few_lamps;
  const Cost number = cost_of_printing(options.mod && !whole_polynomial ? m : bits);
  if (whole_polynomial) return Cost{bits * number.seconds, bits * number.bytes};
  return Cost{m * number.seconds / 20,
              number.bytes * (question.is_tallied() && !options.mod ? m / 10 : 1)};
}

Tally tally_by_formula(const Counting& question, Context& context) {
  const auto& [board, options, by_lamps, detour, manner] = question;
  if (question.is_single()) return single_placement(question, context);
  if (question.is_free()) return subsets(question, context);
  const Index m = std::min(board.rows(), board.columns()),
              n = std::max(board.rows(), board.columns());
  if (options.apart && question.weight() != 1)
    return {{0, weighed(rooks(m, n, options, true, context), question)}};
  if (options.apart) return rooks(m, n, options, question.is_tallied(), context);
  if (question.keep() == sweep::Keep::kLeast)
    return smallest_dominating_sets(m, n, options.mod, context);
  return question.is_tallied()
             ? dominating_sets_by_lamps(m, n, context)
             : Tally{{0, dominating_sets(m, n, question.weight(), options.mod, context)}};
}

}  // namespace gridtally::light
