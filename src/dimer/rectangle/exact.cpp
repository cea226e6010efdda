// The modes are irrational, but each is made from a root of unity, and a prime that is 1 modulo the
// root's order has such a root too. So the product can be taken modulo many such primes, with no
// rounding, and put together by the Chinese remainder theorem. There are two ways, and the cheaper
// is taken. For an m by n board with m <= n:
//
//   by primes   Only the short side's modes need exist. For each of them, the product over the long
//               side is a Chebyshev polynomial, found by doubling. That is O(m log n) products for
//               each of O(m n) primes, and memory is a few times the size of the count.
//   by orbits   Both sides' modes exist, and the product falls into whole numbers that need few
//               primes each. It wins where the sides are related, as on a square: see orbits.cpp.
#include "dimer/rectangle/exact.hpp"

#include "arith/modular.hpp"
#include "dimer/rectangle/mode_product.hpp"
#include "dimer/rectangle/orbits.hpp"
#include "run/rounds.hpp"
#include "run/snapshot/pinned.hpp"
#include "run/unit.hpp"

namespace gridtally::dimer {
namespace {

mpz_class sum_by_primes(const Formula& formula, Context& context) {
  const u64 order = order_of_modes(formula.terms[0].few);
  const RootsOfUnity roots(order);
  const PrimeJob job{
      .count_bits = bound_in_bits(formula), .prime_bits = kModePrimeBits, .prime_step = order};
  const auto sum_modulo = [&](u64 prime) -> std::optional<u64> {
    const Residues ring(prime);
    const u64 first = roots.plus_inverse(order, prime);
    u64 total = 0;
    for (const auto& [few, many] : formula.terms) {
      const auto product = product_by_roots(few, many, first, prime, context.vector_bits());
      if (!product) return {};
      total = ring.add(total, *product);
    }
    context.advance(1);
    return total;
  };
  context.expect(job.primes());
  return count_by_primes(job, sum_modulo, context);
}

mpz_class sum_by_orbits(const Formula& formula, Context& context) {
  mpz_class sum;
  for (std::size_t i = 0; i < formula.terms.size(); ++i) {
    const Term& term = formula.terms[i];
    sum += count_once(pinned::orbits(i), context,
                      [&] { return product_by_orbits(term.few, term.many, context); });
  }
  return sum;
}

struct ExactPlan {
  Cost cost;
  bool by_orbits;
};

// Arithmetic on numbers as long as the count is priced in multiples of printing it.
ExactPlan exact_plan(const Formula& formula, const Context& context) {
  constexpr double kSecondsToFindAPrime = 5e-6;  // and its root of unity
  constexpr double kSecondsPerDoubling = 8e-10;  // of one mode, in its lane of a vector
  constexpr double kPrintingsToRemainder = 8;
  constexpr double kPrintingRoomToRemainder = 10;
  const auto& [few, many] = formula.terms[0];
  const double bits = bound_in_bits(formula);
  const double terms = formula.terms.size();
  const Cost printing = cost_of_printing(bits);

  const double each = kSecondsToFindAPrime +
                      kSecondsPerDoubling * terms * few.modes() * std::log2(many.length + 1.0);
  const Cost primes{
      kPrintingsToRemainder * printing.seconds + bits / kModePrimeBits * each / context.threads(),
      kPrintingRoomToRemainder * printing.bytes};

  // Multiplying a term's orbits together takes half as long as printing.
  Cost orbits = cost_by_orbits(few, many, context);
  orbits.seconds = (1 + terms / 2) * printing.seconds + terms * orbits.seconds;
  orbits.bytes += 2 * printing.bytes;

  const bool by_orbits =
      orbits.seconds < primes.seconds && (orbits.bytes < primes.bytes || context.affords(orbits));
  return {by_orbits ? orbits : primes, by_orbits};
}

}  // namespace

Cost exact_cost(const Formula& formula, const Context& context) {
  return exact_plan(formula, context).cost;
}

mpz_class exact_count(const Formula& formula, Context& context) {
  const bool by_orbits = choose_once(pinned::by_orbits(context.units().path), context,
                                     exact_plan(formula, context).by_orbits) != 0;
  const mpz_class sum =
      by_orbits ? sum_by_orbits(formula, context) : sum_by_primes(formula, context);
  return sum * formula.factor / (formula.halved ? 2 : 1);
}

}  // namespace gridtally::dimer
