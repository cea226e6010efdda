// Residues are doubles between about -p and p, and a fused multiply-add recovers the low half of a
// product. Sums are not reduced: with 46-bit primes the few that occur stay exact.
#include "tile/mode_product.hpp"

#include "arith/modular.hpp"
#include "run/vectors.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tile/mode_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridtally::tile::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Many residues at once, so that their multiplications overlap.
struct Batch {
  static constexpr int kSize = 32;
  using Value = std::array<double, kSize>;
  double prime;

  static Value from(i64 small) {
    Value all;
    for (double& value : all) value = static_cast<double>(small);
    return all;
  }
  static Value add(Value a, const Value& b) {
    for (int i = 0; i < kSize; ++i) a[i] += b[i];
    return a;
  }
  static Value subtract(Value a, const Value& b) {
    for (int i = 0; i < kSize; ++i) a[i] -= b[i];
    return a;
  }
  Value multiply(Value a, const Value& b) const {
#if HWY_NATIVE_FMA
    const hn::CappedTag<double, kSize> d;
    const auto p = hn::Set(d, prime), reciprocal = hn::Set(d, 1 / prime),
               rounder = hn::Set(d, 0x1.8p52);
    for (int i = 0; i < kSize; i += hn::Lanes(d)) {
      const auto x = hn::LoadU(d, &a[i]), y = hn::LoadU(d, &b[i]), high = hn::Mul(x, y);
      const auto quotient = hn::Sub(hn::MulAdd(high, reciprocal, rounder), rounder);
      hn::StoreU(hn::Add(hn::NegMulAdd(quotient, p, high), hn::MulSub(x, y, high)), d, &a[i]);
    }
#else
    for (int i = 0; i < kSize; ++i) {
      const u64 quotient = static_cast<i64>(a[i] * b[i] / prime + 0x1.8p52 - 0x1.8p52);
      const u64 product =
          static_cast<u64>(static_cast<i64>(a[i])) * static_cast<u64>(static_cast<i64>(b[i]));
      a[i] = static_cast<double>(static_cast<i64>(product - quotient * static_cast<u64>(prime)));
    }
#endif
    return a;
  }
};

// product_over_modes as a fraction in Lucas's V(k) = S(k) - S(k-2), whose doubling takes two
// products where Chebyshev's takes three or four.
HWY_INLINE std::pair<Batch::Value, Batch::Value> fraction_over_modes(const Batch& batch,
                                                                     const Chain& chain,
                                                                     const Batch::Value& t) {
  const Batch::Value two = Batch::from(2), one = Batch::from(1);
  Batch::Value low = two, high = t;  // V(k) and V(k+1)
  for (int bit = std::bit_width<u64>(chain.modes()) - 1; bit >= 0; --bit) {
    const Batch::Value middle = Batch::subtract(batch.multiply(low, high), t);
    if (chain.modes() >> bit & 1)
      high = Batch::subtract(batch.multiply(high, high), two), low = middle;
    else
      low = Batch::subtract(batch.multiply(low, low), two), high = middle;
  }
  if (chain.length % 2 == 1 && chain.kind == Chain::kOpen)
    return {Batch::subtract(batch.multiply(t, high), Batch::add(low, low)),
            batch.multiply(Batch::add(t, two), Batch::subtract(t, two))};
  if (chain.length % 2 == 1) return {Batch::subtract(high, low), Batch::subtract(t, two)};
  if (chain.kind == Chain::kOpen) return {Batch::add(high, low), Batch::add(t, two)};
  return {chain.kind == Chain::kTwisted ? Batch::add(low, two) : Batch::subtract(low, two), one};
}

HWY_INLINE i64 product_of_lanes(const Batch& batch, Batch::Value product) {
  for (int half = Batch::kSize / 2; half > 0; half /= 2) {
    Batch::Value other = Batch::from(1);
    std::copy_n(&product[half], half, other.begin());
    product = batch.multiply(product, other);
  }
  return static_cast<i64>(product[0]);
}

HWY_FLATTEN std::optional<u64> multiply_modes(const Chain& few, const Chain& many, u64 first,
                                              u64 prime) {
  const Residues ring(prime);
  const Batch batch{static_cast<double>(prime)};
  // c(i) = z^i + z^-i obeys c(i + s) = c(s) c(i) - c(i - s), for the stride of one mode or of a
  // batch.
  const u64 stride =
      few.kind == Chain::kOpen ? first : ring.subtract(ring.multiply(first, first), 2);
  const u64 start = few.kind == Chain::kTwisted ? first : stride,
            back = few.kind == Chain::kTwisted ? first : 2;
  Batch::Value now, before;
  u64 leap = stride;
  for (int size = 1; size < Batch::kSize; size *= 2)
    leap = ring.subtract(ring.multiply(leap, leap), 2);
  for (u64 i = 0, c = start, last = back; i < Batch::kSize; ++i) {
    now[i] = static_cast<double>(c);
    last = std::exchange(c, ring.subtract(ring.multiply(stride, c), last));
  }
  for (int i = 0, shift = few.kind == Chain::kTwisted ? 1 : 2; i < Batch::kSize;
       ++i)  // c(-i) = c(i)
    before[i] = Batch::kSize - shift - i < 0 ? 2 : now[Batch::kSize - shift - i];

  const Batch::Value one = Batch::from(1), four = Batch::from(4), leaps = Batch::from(leap);
  Batch::Value above = one, below = one;
  for (Index done = 0; done < few.modes(); done += Batch::kSize) {
    auto [tops, bottoms] = fraction_over_modes(
        batch, many, few.kind == Chain::kOpen ? Batch::add(four, now) : Batch::subtract(four, now));
    for (Index i = few.modes() - done; i < Batch::kSize; ++i) tops[i] = bottoms[i] = 1;
    above = batch.multiply(above, tops), below = batch.multiply(below, bottoms);
    before = std::exchange(
        now, batch.multiply(Batch::subtract(batch.multiply(leaps, now), before), one));
  }
  const u64 inverse = ring.inverse(ring.from(product_of_lanes(batch, below)));
  if (inverse == 0) return {};
  return ring.multiply(ring.from(product_of_lanes(batch, above)), inverse);
}

}  // namespace gridtally::tile::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::tile {

std::optional<u64> product_by_roots(const Chain& few, const Chain& many, u64 first, u64 prime,
                                    unsigned vector_bits) {
  return GRIDTALLY_KERNEL(vector_bits, multiply_modes)(few, many, first, prime);
}

}  // namespace gridtally::tile
#endif
