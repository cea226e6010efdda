// The inner loop of the exact formula.
#pragma once

#include "tile/chain.hpp"

#include <optional>

namespace gridtally::tile {

constexpr int kModePrimeBits = 46;

// With z of this order, t = y + 2 is 4 + (z^j + z^-j) on a path, and 4 - (z^i + z^-i) on a cycle.
inline u64 order_of_modes(const Chain& chain) {
  return chain.length + (chain.kind == Chain::kOpen ? 1 : 0);
}

// The product over the modes of both chains, modulo a prime in which z + 1/z is `first`.
// Nothing for the rare prime that divides a denominator.
std::optional<u64> product_by_roots(const Chain& few, const Chain& many, u64 first, u64 prime,
                                    unsigned vector_bits);

}  // namespace gridtally::tile
