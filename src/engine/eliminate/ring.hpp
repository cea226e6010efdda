// Dense arithmetic modulo a prime power: the inner loop of elimination.
#pragma once

#include "arith/modular.hpp"
#include "arith/primes.hpp"

namespace gridtally::eliminate {

// Rows are padded to a multiple of this, and an update may overwrite the padding.
constexpr Index kPad = 16;

// An odd multiple of the padding, so that the values of a column spread over the cache's sets.
constexpr Index stride_for(Index columns) { return round_up(columns, kPad) | kPad; }

// target[i][j] -= sum over t < depth of factor[t][i] * source[t][j] / R
template <class Word>
struct Update {
  Word* target;
  Index target_stride = 0;  // from one i to the next
  Index rows = 0;
  Index columns = 0;
  const Word* factor;
  Index factor_stride = 0;  // from one t to the next
  const Word* source;
  Index source_stride = 0;  // likewise
  Index depth = 0;
};

// With u32, the modulus is below 2^31, the work is in vectors, and R is 2^32 if the modulus is odd.
// Otherwise R is 1. One side of each product is scaled by R beforehand.
template <class Word>
class Ring : public Residues {
 public:
  Ring(const PrimePower& modulus, unsigned vector_bits);

  int exponent() const { return exponent_; }
  bool is_unit(Word a) const { return exponent_ == 1 ? a != 0 : a % prime_ != 0; }
  Word times_r(u64 a) const { return multiply(a, r_); }
  void subtract_products(const Update<Word>& update) const { kernel_(update, *this); }
  // to = from * by * R
  void scale(Word* to, const Word* from, Index size, u64 by) const {
    const Word factor = by == 1 ? negate(r_squared_) : multiply(negate(by), r_squared_);
    std::fill_n(to, round_up(size, kPad), 0);
    subtract_products(
        {.target = to, .rows = 1, .columns = size, .factor = &factor, .source = from, .depth = 1});
  }

  u32 inverse_of_modulus() const { return inverse_of_modulus_; }  // modulo 2^32

 private:
  u64 prime_;
  int exponent_;
  u64 r_, r_squared_;
  u32 inverse_of_modulus_;
  void (*kernel_)(const Update<Word>&, const Ring&);
};

}  // namespace gridtally::eliminate
