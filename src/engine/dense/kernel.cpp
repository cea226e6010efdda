#include "engine/dense/kernel.hpp"

#include "base/vectors.hpp"

#include <array>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridtally::dense::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// `to` may be `kept`, or lie at or above `added`.
template <class Number>
HWY_INLINE void add_line(Number* to, const Number* kept, const Number* added, Number modulus) {
  const hn::CappedTag<Number, kLine<Number>> d;
  const hn::RebindToSigned<decltype(d)> signs;
  constexpr Index kLanes = hn::MaxLanes(d);
  for (Index at = kLine<Number> - kLanes; at >= 0; at -= kLanes) {
    const auto sum = hn::Add(hn::Load(d, kept + at), hn::LoadU(d, added + at));
    const auto excess = hn::Sub(sum, hn::Set(d, modulus));
    const auto is_over = hn::Gt(hn::BitCast(signs, excess), hn::Zero(signs));
    hn::Store(hn::IfThenElse(hn::RebindMask(d, is_over), excess, sum), d, to + at);
  }
}

// The compiler makes vectors of this, where there is an instruction for the high half of a product.
template <class Number>
HWY_INLINE void multiply_line(Number* __restrict to, const Number* __restrict from,
                              Multiplier<Number> by, Number modulus) {
  using Wide = std::conditional_t<sizeof(Number) == sizeof(u32), u64, u128>;
#pragma GCC unroll 1
  for (Index i = 0; i < kLine<Number>; ++i) {
    const auto quotient = static_cast<Number>(Wide{from[i]} * by.quotient >> 8 * sizeof(Number));
    const Number product = from[i] * by.weight - quotient * modulus;  // below twice the modulus
    const Number zero = from[i] == 0 ? 0 : modulus;
    to[i] = product > modulus ? product - modulus : product == 0 ? zero : product;
  }
}

// The terms are taken from the top, so that a register can be shifted onto itself.
template <class Number, bool kIsOneLine>
HWY_INLINE void run_all(std::span<const Instruction> instructions,
                        const Multiplier<Number>* multipliers, Number modulus,
                        Registers<Number> registers) {
  if (kIsOneLine) registers.width = registers.stride = kLine<Number>;
  for (const Instruction each : instructions) {
    Number* const to = registers[each.to];
    const Number *const kept = registers[each.kept], *added = registers[each.added];
    const Multiplier<Number>& by = multipliers[each.factor];
    if (!kIsOneLine) added -= by.tally;
    const bool weighs = each.factor != 0 && by.weight != 1;
    for (Index at = registers.width - kLine<Number>; at >= 0; at -= kLine<Number>) {
      if (HWY_UNLIKELY(weighs)) {
        std::array<Number, kLine<Number>> product;
        multiply_line(product.data(), added + at, by, modulus);
        add_line(to + at, kept + at, product.data(), modulus);
      } else {
        add_line(to + at, kept + at, added + at, modulus);
      }
    }
  }
}

template <class Number>
void run(std::span<const Instruction> instructions, const Multiplier<Number>* multipliers,
         Number modulus, Registers<Number> registers) {
  if (registers.stride == kLine<Number>)
    run_all<Number, true>(instructions, multipliers, modulus, registers);
  else
    run_all<Number, false>(instructions, multipliers, modulus, registers);
}

// Taking the even lanes and then the odd ones turns the bits of an entry's place by one. As many
// rounds as a lane's number has bits thus swap its row and its column.
template <class Tag, class Vector, std::size_t kSide>
HWY_INLINE void transpose_square([[maybe_unused]] Tag d, [[maybe_unused]] Vector (&rows)[kSide]) {
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (std::size_t round = 1; round < kSide; round *= 2) {
    Vector sorted[kSide];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSide / 2; ++i) {
      sorted[i] = hn::ConcatEven(d, rows[2 * i + 1], rows[2 * i]);
      sorted[kSide / 2 + i] = hn::ConcatOdd(d, rows[2 * i + 1], rows[2 * i]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i) rows[i] = sorted[i];
  }
#endif
}

template <class Number>
void transpose(const Number* registers, std::span<const u32> names, Index rows, Number* to,
               Index stride, bool streams) {
  constexpr Index kSide = kLine<Number>;
  const hn::CappedTag<Number, kSide> d;
  constexpr Index kLanes = hn::MaxLanes(d);
  alignas(64) std::array<Number, kSide * kSide> tile;
  for (; !names.empty(); names = names.subspan(kSide), to += stride) {
    for (Index column = 0; column < kSide; column += kLanes)
      for (Index row = 0; row < kSide; row += kLanes) {
        hn::Vec<decltype(d)> square[kLanes];
#pragma GCC unroll 16
        for (Index i = 0; i < kLanes; ++i)
          square[i] = hn::Load(d, registers + names[column + i] * kSide + row);
        transpose_square(d, square);
#pragma GCC unroll 16
        for (Index i = 0; i < kLanes; ++i)
          hn::Store(square[i], d, &tile[(row + i) * kSide + column]);
      }
    for (Index at = 0; at < rows * kSide; at += kLanes) {
      if (streams)
        hn::Stream(hn::Load(d, &tile[at]), d, to + at);
      else
        hn::Store(hn::Load(d, &tile[at]), d, to + at);
    }
  }
  if (streams) hwy::FlushStream();
}

template <class Number>
Kernels<Number> own_kernels() {
  return {run<Number>, transpose<Number>};
}

}  // namespace gridtally::dense::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::dense {

template <class Number>
Kernels<Number> kernels_for(unsigned vector_bits) {
  return GRIDTALLY_KERNEL(vector_bits, own_kernels<Number>)();
}

template Kernels<u32> kernels_for(unsigned vector_bits);
template Kernels<u64> kernels_for(unsigned vector_bits);

}  // namespace gridtally::dense
#endif
