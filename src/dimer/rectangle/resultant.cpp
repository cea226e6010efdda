// A modulus that the user chose seldom has the modes, but polynomials can stand in for them. Let
//
//     P(x) = the product of (x - y)  over the modes y  of the short side, m cells long,
//     Q(x) = the product of (x + y') over the modes y' of the long side, n cells long.
//
// Both have whole coefficients. A term is the product of Q over the roots of P, which is their
// resultant, and that depends only on Q modulo P. Q is a Chebyshev polynomial, so doubling finds it
// modulo P in O(log n) products of degree m/2.
//
// Time: those products and one fast Euclid, so near linear in m and logarithmic in n. Memory is
// linear in m. A prime power takes a determinant in place of Euclid: m^3 time and m^2 memory.
#include "dimer/rectangle/resultant.hpp"

#include "arith/dense.hpp"
#include "arith/polynomial.hpp"
#include "run/rounds.hpp"
#include "run/snapshot/pinned.hpp"
#include "run/unit.hpp"

namespace gridtally::dimer {
namespace {

// Arithmetic modulo P that a checkpoint can stop and resume.
//
// A doubling depends only on the products of the one before it. So the file need not know where the
// doubling loop is: it holds the number of products done, and the last few. A resumed run goes
// through the loop from the top, with 0 for each early product and the file's values for the last
// few, and by the end of those its variables are what they were.
class ResumableQuotient : public Polynomials {
 public:
  ResumableQuotient(u64 modulus, const Polynomial& divisor, Context& context)
      : Polynomials(modulus, divisor), context_(context), progress_(context) {
    progress_.restore([&](Reader& saved) {
      known_ = saved.word();
      for (Polynomial& product : recent_) saved.list(product);
    });
  }

  Polynomial multiply(const Polynomial& a, const Polynomial& b) const {
    Polynomial& product = recent_[done_ % pinned::kProductsKept];
    ++done_;
    context_.advance(1);
    if (done_ <= known_) return done_ + pinned::kProductsKept > known_ ? product : Polynomial();
    product = Polynomials::multiply(a, b);
    progress_.reached([&](Writer& out) {
      out.word(done_);
      for (const Polynomial& each : recent_) out.list(each);
    });
    return product;
  }

 private:
  Context& context_;
  mutable Resumable progress_;
  mutable std::array<Polynomial, pinned::kProductsKept> recent_;
  mutable u64 done_ = 0;
  u64 known_ = 0;  // the products that were done before the restart
};

u64 term_modulo(const Term& term, const PrimePower& modulus, bool last_steps_singly,
                Context& context) {
  constexpr double kProductsPerDoubling = 3.6;  // three, or four at a set bit; for progress
  const Index degree = term.few.modes();
  if (degree == 0) return 1;
  const Residues ring(modulus.value);
  const Polynomials free(modulus.value);
  const Polynomial t = free.reduced({ring.from(2), 1});  // x + 2

  // Changing every other sign turns the product of (x + y) into that of (x - y).
  Polynomial p = product_over_modes(free, term.few, t);
  for (Index i = degree - 1; i >= 0; i -= 2) p[i] = ring.negate(p[i]);

  const Polynomials quotient(modulus.value, p);
  context.expect(kProductsPerDoubling * std::log2(term.many.length));
  Polynomial q = product_over_modes(ResumableQuotient(modulus.value, p, context), term.many,
                                    quotient.reduced(t), last_steps_singly);
  if (modulus.exponent == 1) return free.resultant(p, q);

  // Euclid needs a field. The resultant is also the determinant of multiplying by Q modulo P, whose
  // rows are Q, x Q, x^2 Q and so on.
  Grid<u64> matrix(degree, degree);
  for (Index i = 0; i < degree; ++i) {
    std::ranges::copy(q, &matrix(i, 0));
    q.insert(q.begin(), 0);
    q = quotient.reduced(std::move(q));
  }
  return dense_determinant(std::move(matrix), modulus.value, context);
}

u64 formula_modulo(const Formula& formula, PrimePower modulus, bool last_steps_singly,
                   Context& context) {
  if (formula.even && modulus.value == 2) return 0;
  // To halve modulo a power of two, the sum must be known to one bit more.
  const bool needs_a_bit = formula.halved && modulus.prime == 2;
  if (needs_a_bit) modulus = {2, modulus.exponent + 1, 2 * modulus.value};
  const Residues ring(modulus.value);
  u64 sum = 0;
  for (std::size_t i = 0; i < formula.terms.size(); ++i) {
    const auto product = [&] {
      return term_modulo(formula.terms[i], modulus, last_steps_singly, context);
    };
    sum = ring.add(sum, count_once(pinned::resultant(i), context, product).get_ui());
  }
  if (needs_a_bit) return sum / 2;
  return formula.halved ? ring.halve(sum) : ring.multiply(sum, formula.factor);
}

}  // namespace

Cost resultant_cost(const Formula& formula, u64 modulus) {
  // A product of degree d takes d log d steps on each bit of a coefficient, and on some bits more.
  constexpr double kSecondsPerProductStep = 2e-9;
  constexpr double kBitsOfOverhead = 10;
  constexpr double kProductsInEuclid = 30;  // with making P, and Q up to the degree of P
  constexpr double kSecondsToStartATerm = 1e-5;
  constexpr double kSecondsPerCubedDegree = 4e-10;  // of the determinant
  constexpr double kBytesPerDegree = 1500;          // the products kept, and FLINT's own room

  const auto& [few, many] = formula.terms[0];
  const double terms = formula.terms.size();
  const double degree = few.modes();
  const double products = 2 * std::log2(many.length / (degree + 1) + 2) + kProductsInEuclid;
  Cost cost{0, kBytesPerDegree * degree};
  for (const PrimePower& power : factor(modulus)) {
    const double each = kSecondsPerProductStep * degree * std::log2(degree + 2) *
                        (std::log2(power.value) + kBitsOfOverhead);
    cost.seconds += terms * (kSecondsToStartATerm + each * products);
    if (power.exponent == 1) continue;
    cost.seconds += few.length > kLongestSideModuloPower
                        ? HUGE_VAL
                        : kSecondsPerCubedDegree * terms * std::pow(degree, 3);
    cost.bytes += sizeof(u64) * std::pow(std::min<double>(degree, kLongestSideModuloPower), 2);
  }
  return cost;
}

u64 count_by_resultants(const Formula& formula, u64 modulus, bool last_steps_singly,
                        Context& context) {
  return count_by_prime_powers(
      modulus,
      [&](const PrimePower& power) {
        return formula_modulo(formula, power, last_steps_singly, context);
      },
      context);
}

}  // namespace gridtally::dimer
