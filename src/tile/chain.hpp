// The domino count of a full rectangle, cylinder or torus is a product over pairs of modes, one
// from each side: the product of (y + y'). A side is a chain of n cells, with these modes y:
//
//   open      4 cos^2(pi j / (n+1))      a path
//   twisted   4 sin^2(pi (2j-1) / n)     a cycle of even length, with a change of sign
//   closed    4 sin^2(2 pi j / n)        a cycle
//
// for j = 1 to n/2, rounded down.
#pragma once

#include "run/base.hpp"

#include <bit>

namespace gridtally::tile {

struct Chain {
  enum Kind { kOpen, kTwisted, kClosed } kind;
  Index length;

  Index modes() const { return length / 2; }
};

// Chebyshev's S(k) and S(k-1), where S(0) = 1, S(1) = t and S(k+1) = t S(k) - S(k-1).
template <class Ring, class Value = typename Ring::Value>
[[gnu::always_inline]] inline std::pair<Value, Value> chebyshev(const Ring& ring, const Value& t,
                                                                u64 k, bool detour) {
  Value high = ring.from(1), low = ring.from(0);

  const u64 last_steps = detour ? std::min<u64>(k, 3) : 0;  // which changes every doubling before
  k -= last_steps;
  for (int bit = std::bit_width(k) - 1; bit >= 0; --bit) {
    const Value lucas = ring.subtract(ring.add(high, high), ring.multiply(t, low));
    high = ring.multiply(ring.subtract(high, low), ring.add(high, low));
    low = ring.multiply(low, lucas);
    if (k >> bit & 1) low = std::exchange(high, ring.subtract(ring.multiply(t, high), low));
  }
  for (u64 i = 0; i < last_steps; ++i)
    low = std::exchange(high, ring.subtract(ring.multiply(t, high), low));
  return {high, low};
}

// The product of (y + mode) over the chain's modes, given t = y + 2.
template <class Ring, class Value = typename Ring::Value>
[[gnu::always_inline]] inline Value product_over_modes(const Ring& ring, const Chain& chain,
                                                       const Value& t, bool detour = false) {
  const auto [high, low] = chebyshev(ring, t, chain.modes(), detour);
  const bool odd = chain.length % 2 == 1;
  if (chain.kind == Chain::kOpen) return odd ? high : ring.subtract(high, low);
  if (odd) return ring.add(high, low);
  const Value lucas = ring.subtract(ring.add(high, high), ring.multiply(t, low));
  return ring.add(lucas, ring.from(chain.kind == Chain::kTwisted ? 2 : -2));
}

}  // namespace gridtally::tile
