// Sums modulo the number of states, for one set of unknowns or for many side by side. The matrix of
// a system is found by trying each unit vector, and a lane holds one such try.
#pragma once

#include "base/base.hpp"

#include <algorithm>
#include <array>

namespace gridtally::lightsout {

struct OneLane {
  using Value = u32;
  u32 states;

  u32 add(u32 a, u32 b) const { return std::min(a + b, a + b - states); }
  u32 negate(u32 a) const { return a == 0 ? 0 : states - a; }
  // A light's state may be larger, since `states` may be one prime power of the game's.
  u32 from(u32 a) const { return a < states ? a : a % states; }
};

// For two states. Here and below, a value fills one line of the cache.
struct BitLanes {
  static constexpr Index kLanes = 512;
  using Value = std::array<u64, kLanes / 64>;

  static Value add(Value a, const Value& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] ^= b[i];
    return a;
  }
  static Value negate(const Value& a) { return a; }
  static Value unit(Index lane) {
    Value a{};
    a[lane / 64] = u64{1} << lane % 64;
    return a;
  }
  static u32 get(const Value& a, Index lane) { return a[lane / 64] >> lane % 64 & 1; }
};

struct ModularLanes {
  static constexpr Index kLanes = 32;
  using Value = std::array<std::int16_t, kLanes>;
  std::int16_t states;

  // Subtracts the modulus first, so that the sum fits 16 bits.
  Value add(Value a, const Value& b) const {
    for (Index i = 0; i < kLanes; ++i) {
      const auto less = static_cast<std::int16_t>(a[i] - states + b[i]);
      a[i] = static_cast<std::int16_t>(less + (less < 0 ? states : 0));
    }
    return a;
  }
  Value negate(Value a) const {
    for (std::int16_t& lane : a) lane = static_cast<std::int16_t>(lane == 0 ? 0 : states - lane);
    return a;
  }
  static Value unit(Index lane) {
    Value a{};
    a[lane] = 1;
    return a;
  }
  static u32 get(const Value& a, Index lane) { return a[lane]; }
};

}  // namespace gridtally::lightsout
