// The nullity of a full board, from a gcd of polynomials.
//
// The game's matrix is 1 + A + B, where A and B are the adjacency matrices of the two sides, each
// acting along its own direction. So a quiet pattern is where A acts as some x and B as -1 - x. For
// two paths, of m and n cells, the nullity is the degree of
//
//     gcd(S(m) at x, S(n) at -1 - x),
//
// where S is Chebyshev's polynomial (arith/chebyshev.hpp). OEIS A159257 has this for squares.
//
// In general it is a sum over the invariant factors f of A, of the nullity of 1 + x + B over the
// polynomials modulo f. A path has the one factor S(n). A cycle has the two of
//
//     [[x, -1], [1, 0]]^n - 1,
//
// which says that a pattern comes back to itself after n cells. The first is the gcd of that
// matrix's entries, and the product of both is its determinant.
//
// Time: the long side is only ever needed modulo f, so it takes log(long side) products of
// polynomials of the short side's degree, and a few gcds. Memory: a few such polynomials.
#include "family/lightsout/polynomial.hpp"

#include "arith/chebyshev.hpp"
#include "arith/polynomial.hpp"

namespace gridtally::lightsout {
namespace {

struct Side {
  Index length;
  bool wraps;
};

// A side as a 2x2 matrix of polynomials with the same invariant factors. A path's is 1 and S(n).
struct Presentation {
  std::vector<Polynomial> entries;  // enough of them to give the gcd of all
  Polynomial determinant;
};

Presentation present(const Polynomials& ring, const Polynomial& x, const Side& side) {
  const auto [high, low] = chebyshev(ring, x, side.length);
  if (!side.wraps) return {{ring.from(1)}, high};
  const Polynomial trace = ring.subtract(ring.add(high, high), ring.multiply(x, low));
  return {{ring.subtract(high, ring.from(1)), low}, ring.subtract(trace, ring.from(2))};
}

}  // namespace

Cost polynomial_cost(const Board& board) {
  constexpr double kSecondsPerProduct = 2e-8;  // over n log n, for degree n
  constexpr double kProductsInGcds = 10;
  constexpr double kBytesPerDegree = 1000;  // with FLINT's own room
  const double side = std::min(board.rows(), board.columns());
  const double doublings = std::log2(std::max(board.rows(), board.columns()) / side);
  return {kSecondsPerProduct * side * std::log2(side + 1) * (kProductsInGcds + doublings),
          kBytesPerDegree * side};
}

Index nullity_by_polynomials(const Board& board, Wrap wrap, u64 prime, Context& context) {
  // On a side of 1 or 2 a wrap reaches nothing new.
  Side narrow{board.columns(), wrap != Wrap::kNone && board.columns() > 2};
  Side wide{board.rows(), wrap == Wrap::kTorus && board.rows() > 2};
  if (narrow.length > wide.length) std::swap(narrow, wide);
  const Polynomials free(prime);
  const auto gcd_with_entries = [&](Polynomial common, const Presentation& matrix) {
    for (const Polynomial& entry : matrix.entries) common = free.gcd(common, entry);
    return common;
  };
  const Polynomial x{0, 1};
  const Polynomial minus_one_minus_x{prime - 1, prime - 1};
  const Presentation own = present(free, x, narrow);
  const Polynomial first = gcd_with_entries({}, own);
  Index nullity = 0;
  for (const Polynomial& factor : {first, free.quotient(own.determinant, first)}) {
    if (factor.size() <= 1) continue;
    context.check();
    // The kernel's dimension is the degree of the gcd of the 2x2 minors of the other side's matrix
    // beside f times the identity: f^2, f times each entry, and the determinant.
    const Polynomials quotient(prime, wide.wraps ? free.multiply(factor, factor) : factor);
    const Presentation other = present(quotient, quotient.reduced(minus_one_minus_x), wide);
    const Polynomial minors =
        free.gcd(free.multiply(factor, gcd_with_entries(factor, other)), other.determinant);
    nullity += std::ssize(minors) - 1;
  }
  return nullity;
}

}  // namespace gridtally::lightsout
