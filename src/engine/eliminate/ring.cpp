// The kernel that subtracts sums of products from rows.
//
// With 32-bit words, products are summed in 64 bits and reduced once, by Montgomery's method. For a
// sum s and odd m, take q = s / m modulo 2^32. Then s and q m have the same low half, so the
// difference of their high halves is s / 2^32 modulo m, which is why R is 2^32. A power of two
// needs only a mask. A vector multiplies its even lanes, so the odd ones are shifted down and
// summed apart.
#include "engine/eliminate/ring.hpp"

#include "base/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eliminate/ring.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridtally::eliminate::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The depth is such that the high half of a sum is below 4m.
#if HWY_TARGET == HWY_SCALAR
template <int kRows>
HWY_INLINE void update_rows(const Update<u32>& u, Index first_row, const Ring<u32>& ring) {
  const u64 m = ring.modulus();
  for (Index i = first_row; i < first_row + kRows; ++i)
    for (Index j = 0; j < u.columns; ++j) {
      u64 sum = 0;
      for (Index t = 0; t < u.depth; ++t)
        sum += u64{u.factor[t * u.factor_stride + i]} * u.source[t * u.source_stride + j];
      const u64 low = u64{static_cast<u32>(sum) * ring.inverse_of_modulus()} * m >> 32;
      u64 high = sum >> 32;
      high = std::min(high, high - 2 * m);
      u32& target = u.target[i * u.target_stride + j];
      target = ring.subtract(
          target, m % 2 == 0 ? sum & (m - 1) : ring.subtract(std::min(high, high - m), low));
    }
}
#else
template <int kRows>
HWY_INLINE void update_rows(const Update<u32>& u, Index first_row, const Ring<u32>& ring) {
  const hn::CappedTag<u32, kPad> d;
  const hn::Repartition<u64, decltype(d)> wide;
  const auto m = hn::Set(d, ring.modulus());
  const auto inverse = hn::Set(d, ring.inverse_of_modulus());
  const bool power_of_two = ring.modulus() % 2 == 0;
  const auto narrow = [&](auto v) HWY_ATTR { return hn::BitCast(d, v); };
  const auto high_halves = [&](auto even, auto odd) HWY_ATTR {
    return hn::OddEven(narrow(odd), narrow(hn::ShiftRight<32>(even)));
  };
  const auto minus = [&](auto a, auto b)
                         HWY_ATTR { return hn::Min(hn::Sub(a, b), hn::Add(hn::Sub(a, b), m)); };
  const auto multiple = [&](auto sum) HWY_ATTR {
    return hn::MulEven(narrow(hn::MulEven(narrow(sum), inverse)), m);
  };
  for (Index j = 0; j < u.columns; j += hn::Lanes(d)) {
    hn::Vec<decltype(wide)> even[kRows], odd[kRows];
    for (int i = 0; i < kRows; ++i) even[i] = odd[i] = hn::Zero(wide);
    const u32* source = u.source + j;
    const u32* factor = u.factor + first_row;
    for (Index t = 0; t < u.depth; ++t) {
      const auto values = hn::LoadU(d, source);
      const auto odd_values = narrow(hn::ShiftRight<32>(hn::BitCast(wide, values)));
      for (int i = 0; i < kRows; ++i) {
        even[i] = hn::Add(even[i], hn::MulEven(values, hn::Set(d, factor[i])));
        odd[i] = hn::Add(odd[i], hn::MulEven(odd_values, hn::Set(d, factor[i])));
      }
      source += u.source_stride;
      factor += u.factor_stride;
    }
    for (int i = 0; i < kRows; ++i) {
      auto sum = high_halves(even[i], odd[i]);
      if (power_of_two) {
        sum = hn::And(hn::OddEven(narrow(hn::ShiftLeft<32>(odd[i])), narrow(even[i])),
                      hn::Sub(m, hn::Set(d, 1)));
      } else {
        sum = hn::Min(sum, hn::Sub(sum, hn::Add(m, m)));
        sum =
            minus(hn::Min(sum, hn::Sub(sum, m)), high_halves(multiple(even[i]), multiple(odd[i])));
      }
      u32* const target = u.target + (first_row + i) * u.target_stride + j;
      hn::StoreU(minus(hn::LoadU(d, target), sum), d, target);
    }
  }
}
#endif

void update_narrow(const Update<u32>& whole, const Ring<u32>& ring) {
  // At two registers a row, their sums take half of the registers.
  constexpr int kRowsAtOnce = HWY_MAX_BYTES >= 64 ? 8 : 4;
  // So many products fit 64 bits.
  const Index deepest = ring.modulus() >> 30 == 0 ? 16 : 4;
  Update<u32> u = whole;
  for (Index done = 0; done < whole.depth; done += deepest) {
    u.depth = std::min(deepest, whole.depth - done);
    u.factor = whole.factor + done * u.factor_stride;
    u.source = whole.source + done * u.source_stride;
    Index i = 0;
    for (; i + kRowsAtOnce <= u.rows; i += kRowsAtOnce) update_rows<kRowsAtOnce>(u, i, ring);
    for (; i + 2 <= u.rows; i += 2) update_rows<2>(u, i, ring);
    if (i < u.rows) update_rows<1>(u, i, ring);
  }
}

}  // namespace gridtally::eliminate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::eliminate {
namespace {

// Two products are below m 2^64, so taking that off after every second one keeps the sum in 128
// bits.
void update_wide(const Update<u64>& u, const Ring<u64>& ring) {
  const u128 bound = u128{ring.modulus()} << 64;
  for (Index i = 0; i < u.rows; ++i)
    for (Index j = 0; j < u.columns; ++j) {
      u128 sum = 0;
      for (Index t = 0; t < u.depth; ++t) {
        sum += u128{u.factor[t * u.factor_stride + i]} * u.source[t * u.source_stride + j];
        if (t % 2 == 1) sum = std::min(sum, sum - bound);
      }
      u64& target = u.target[i * u.target_stride + j];
      if (sum != 0) target = ring.subtract(target, sum % ring.modulus());
    }
}

}  // namespace

template <class Word>
Ring<Word>::Ring(const PrimePower& modulus, unsigned vector_bits)
    : Residues(modulus.value),
      prime_(modulus.prime),
      exponent_(modulus.exponent),
      r_(sizeof(Word) == 4 && prime_ != 2 ? from(i64{1} << 32) : 1),
      r_squared_(multiply(r_, r_)),
      inverse_of_modulus_(inverse_modulo_word(modulus.value)) {
  if constexpr (sizeof(Word) == 4)
    kernel_ = GRIDTALLY_KERNEL(vector_bits, update_narrow);
  else
    kernel_ = update_wide;
}

template class Ring<u32>;
template class Ring<u64>;

}  // namespace gridtally::eliminate
#endif
