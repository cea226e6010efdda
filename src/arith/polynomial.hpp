// Polynomials modulo a word, through FLINT.
#pragma once

#include "arith/modular.hpp"

namespace gridtally {

// Coefficients from the constant up, with no zero on top.
using Polynomial = std::vector<u64>;

class Polynomials {
 public:
  using Value = Polynomial;
  // With a monic `divisor` of degree 1 or more, all results are remainders by it.
  explicit Polynomials(u64 modulus, Polynomial divisor = {});

  Polynomial from(i64 constant) const { return reduced({ring_.from(constant)}); }
  Polynomial reduced(Polynomial a) const;
  Polynomial add(Polynomial a, const Polynomial& b) const;
  Polynomial subtract(Polynomial a, const Polynomial& b) const;
  Polynomial multiply(const Polynomial& a, const Polynomial& b) const;

  // These need a prime modulus.
  u64 resultant(const Polynomial& a, const Polynomial& b) const;
  Polynomial gcd(const Polynomial& a, const Polynomial& b) const;
  Polynomial quotient(const Polynomial& a, const Polynomial& b) const;

 private:
  Residues ring_;
  Polynomial divisor_;
  Polynomial reversed_inverse_;
};

}  // namespace gridtally
