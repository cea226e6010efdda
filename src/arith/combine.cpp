// The number is the sum of r (P/p) ((P/p)^-1 mod p), modulo the product P. A tree of products gives
// each P/p modulo p on the way down, and the sum on the way up. FLINT's version uses one thread,
// and inverts large numbers.
#include "arith/combine.hpp"

#include "arith/modular.hpp"

namespace gridtally {
namespace {

class Tree {
 public:
  Tree(std::span<const u64> primes, std::span<const u64> residues, Context& context)
      : primes_(primes),
        residues_(residues),
        context_(context),
        products_(4 * (primes.size() / kLeaf + 1) + 4) {}

  mpz_class combine() {
    multiply(1, 0, std::ssize(primes_));
    return sum(1, 0, std::ssize(primes_), 1) % products_[1];
  }

 private:
  static constexpr Index kLeaf = 16;

  template <class First, class Second>
  void halves(Index size, First first, Second second) {
    if (size < 512) return first(), second();
    context_.check();
    context_.both(first, second);
  }

  void multiply(Index node, Index begin, Index end) {
    mpz_class& product = products_[node] = 1;
    if (end - begin <= kLeaf) {
      for (Index i = begin; i < end; ++i) product *= primes_[i];
      return;
    }
    const Index middle = (begin + end) / 2;
    halves(
        end - begin, [&] { multiply(2 * node, begin, middle); },
        [&] { multiply(2 * node + 1, middle, end); });
    product = products_[2 * node] * products_[2 * node + 1];
  }

  // `others` is the product of all primes outside the node, modulo those inside.
  mpz_class sum(Index node, Index begin, Index end, const mpz_class& others) {
    mpz_class first, second;
    if (end - begin <= kLeaf) {
      for (Index i = begin; i < end; ++i) {
        const Residues ring(primes_[i]);
        mpz_divexact_ui(second.get_mpz_t(), products_[node].get_mpz_t(), primes_[i]);
        const u64 cofactor =
            ring.multiply(residue(others, primes_[i]), residue(second, primes_[i]));
        first += second * ring.multiply(residues_[i], ring.inverse(cofactor));
      }
      return first;
    }
    const Index middle = (begin + end) / 2;
    const mpz_class &left = products_[2 * node], &right = products_[2 * node + 1];
    halves(
        end - begin,
        [&] { first = sum(2 * node, begin, middle, others % left * right % left) * right; },
        [&] { second = sum(2 * node + 1, middle, end, others % right * left % right) * left; });
    return first + second;
  }

  std::span<const u64> primes_, residues_;
  Context& context_;
  std::vector<mpz_class> products_;
};

}  // namespace

mpz_class combine_residues(std::span<const u64> primes, std::span<const u64> residues,
                           Context& context) {
  return Tree(primes, residues, context).combine();
}

}  // namespace gridtally
