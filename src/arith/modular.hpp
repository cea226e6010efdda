// Arithmetic modulo one word.
#pragma once

#include <gridtally/count.hpp>

#include "base/base.hpp"
#include "base/cost.hpp"

#include <cmath>

namespace gridtally {

inline void require_valid(Modulus mod) {
  if (mod && (*mod == 0 || *mod > INT64_MAX))
    fail<BadInput>("the modulus must be from 1 to 2^63-1, not {}", *mod);
}

inline u64 residue(const mpz_class& value, u64 m) { return mpz_fdiv_ui(value.get_mpz_t(), m); }
inline mpz_class reduced(const mpz_class& value, Modulus mod) {
  return mod ? mpz_class(residue(value, *mod)) : value;
}
inline Index bit_length(const mpz_class& value) { return mpz_sizeinbase(value.get_mpz_t(), 2); }

// Of a base that is not negative. Throws OverLimit if GMP could not hold it.
inline mpz_class power_of(mpz_class base, const mpz_class& exponent, Modulus mod) {
  constexpr double kMostBits = 1e11;  // about what GMP can hold
  if (mod) {
    mpz_powm(base.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), mpz_class(*mod).get_mpz_t());
    return base;
  }
  if (base <= 1) return exponent == 0 ? 1 : base;
  if (exponent.get_d() * bit_length(base) > kMostBits)
    throw OverLimit("the total weight has too many digits; a modulus would help");
  mpz_pow_ui(base.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
  return base;
}
inline mpz_class times_power_of_two(const mpz_class& value, const mpz_class& exponent,
                                    Modulus mod) {
  if (!mod) return value << exponent.get_ui();
  return reduced(value * power_of(2, exponent, mod), mod);
}

// To 64 bits.
inline long double approximate(const mpz_class& value) {
  const Index dropped = std::max<Index>(bit_length(value) - 64, 0);
  return std::ldexp(static_cast<long double>(mpz_class(value >> dropped).get_ui()),
                    std::min<Index>(dropped, 1 << 20));
}

// Printing in decimal takes about ten copies of a number, and time a little over linear.
inline Cost cost_of_printing(double bits) {
  constexpr double kMostBits = 0x1p36;  // GMP aborts not far past this
  return {1e-10 * bits * std::pow(std::log2(bits + 2), 2),
          bits > kMostBits ? HUGE_VAL : bits * 1.25};
}

// For odd m, by Newton's method: each step doubles the correct bits.
constexpr u64 inverse_modulo_word(u64 m) {
  u64 inverse = m;
  for (int step = 0; step < 5; ++step) inverse *= 2 - m * inverse;
  return inverse;
}

// The integers modulo any m from 1 to 2^63.
class Residues {
 public:
  using Value = u64;
  explicit Residues(u64 modulus) : m_(modulus) {}

  u64 modulus() const { return m_; }
  u64 from(i64 a) const { return a < 0 ? negate(-static_cast<u64>(a) % m_) : a % m_; }
  u64 add(u64 a, u64 b) const { return std::min(a + b, a + b - m_); }
  u64 subtract(u64 a, u64 b) const { return std::min(a - b, a - b + m_); }
  u64 negate(u64 a) const { return subtract(0, a); }
  u64 multiply(u64 a, u64 b) const { return m_ >> 32 == 0 ? a * b % m_ : u128{a} * b % m_; }
  // For odd m.
  u64 halve(u64 a) const { return (a + (m_ & -(a & 1))) >> 1; }

  u64 power(u64 base, u64 exponent) const {
    u64 result = 1 % m_;
    for (; exponent != 0; exponent >>= 1, base = multiply(base, base))
      if (exponent & 1) result = multiply(result, base);
    return result;
  }

  // 0 if `a` has no inverse.
  u64 inverse(u64 a) const {
    if (a > m_ - a) return negate(inverse(m_ - a));  // -1 and -2 are as quick as 1 and 2
    return m_ >> 32 == 0 ? euclid<u32>(a) : euclid<u64>(a);
  }

 private:
  template <class Word>
  u64 euclid(u64 a) const {
    Word r0 = m_, r1 = a;
    u64 t0 = 0, t1 = 1;  // sizes of the cofactors, whose signs alternate
    bool negative = false;
    for (; r1 > 1; negative = !negative) {
      const Word quotient = r0 / r1;
      r0 = std::exchange(r1, r0 - quotient * r1);
      t0 = std::exchange(t1, t0 + quotient * t1);
    }
    return r1 == 0 ? 0 : negative ? m_ - t1 : t1;
  }

  u64 m_;
};

}  // namespace gridtally
