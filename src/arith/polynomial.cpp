#include "arith/polynomial.hpp"

#include <flint/flint.h>
#include <flint/nmod_poly.h>

namespace gridtally {
namespace {

class FlintPolynomial {
 public:
  explicit FlintPolynomial(u64 modulus, const Polynomial& from = {}) {
    nmod_poly_init2(value_, modulus, std::ssize(from));
    std::ranges::copy(from, value_->coeffs);
    value_->length = std::ssize(from);
  }
  FlintPolynomial(const FlintPolynomial&) = delete;
  ~FlintPolynomial() { nmod_poly_clear(value_); }

  operator nmod_poly_struct*() { return value_; }
  Polynomial coefficients() const { return {value_->coeffs, value_->coeffs + value_->length}; }

 private:
  nmod_poly_t value_;
};

Polynomial without_top_zeros(Polynomial a) {
  while (!a.empty() && a.back() == 0) a.pop_back();
  return a;
}

}  // namespace

Polynomials::Polynomials(u64 modulus, Polynomial divisor)
    : ring_(modulus), divisor_(std::move(divisor)) {
  if (divisor_.empty()) return;
  FlintPolynomial reversed(modulus, without_top_zeros({divisor_.rbegin(), divisor_.rend()})),
      inverse(modulus);
  nmod_poly_inv_series(inverse, reversed, std::ssize(divisor_));
  reversed_inverse_ = inverse.coefficients();
}

Polynomial Polynomials::reduced(Polynomial a) const {
  a = without_top_zeros(std::move(a));
  if (divisor_.empty() || a.size() < divisor_.size()) return a;
  const u64 m = ring_.modulus();
  FlintPolynomial rest(m);
  nmod_poly_rem(rest, FlintPolynomial(m, a), FlintPolynomial(m, divisor_));
  return rest.coefficients();
}

Polynomial Polynomials::add(Polynomial a, const Polynomial& b) const {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = ring_.add(a[i], b[i]);
  return without_top_zeros(std::move(a));
}

Polynomial Polynomials::subtract(Polynomial a, const Polynomial& b) const {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = ring_.subtract(a[i], b[i]);
  return without_top_zeros(std::move(a));
}

Polynomial Polynomials::multiply(const Polynomial& a, const Polynomial& b) const {
  const u64 m = ring_.modulus();
  FlintPolynomial x(m, a), y(m, b), product(m);
  if (divisor_.empty() || std::min(a.size(), b.size()) <= 2) {
    nmod_poly_mul(product, x, y);
    return reduced(product.coefficients());
  }
  nmod_poly_mulmod_preinv(product, x, y, FlintPolynomial(m, divisor_),
                          FlintPolynomial(m, reversed_inverse_));
  return product.coefficients();
}

u64 Polynomials::resultant(const Polynomial& a, const Polynomial& b) const {
  return nmod_poly_resultant(FlintPolynomial(ring_.modulus(), a),
                             FlintPolynomial(ring_.modulus(), b));
}

}  // namespace gridtally
