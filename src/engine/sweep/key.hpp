// A state as an integer of a fixed number of words. Sums and differences wrap round, so a move that
// lowers a key adds its two's complement. The order is that of unsigned numbers.
#pragma once

#include "base/base.hpp"

#include <array>
#include <bit>

namespace gridtally::sweep {

template <int kWords>
struct Key {
  std::array<u64, kWords> words{};  // lowest first

  static Key load(const u64* from, int count = kWords) {
    Key key;
    std::copy_n(from, count, key.words.begin());
    return key;
  }
  template <int kOther>
  Key<kOther> narrowed() const {
    return Key<kOther>::load(words.data());
  }
  bool negative() const { return words.back() >> 63 != 0; }

  friend bool operator==(const Key& a, const Key& b) {
    u64 difference = 0;
    for (int i = 0; i < kWords; ++i) difference |= a.words[i] ^ b.words[i];
    return difference == 0;
  }
  friend bool operator<(const Key& a, const Key& b) {
    bool less = false;
    for (int i = 0; i < kWords; ++i) less = a.words[i] < b.words[i] + u128{less};
    return less;
  }
  friend Key operator~(Key a) {
    for (u64& word : a.words) word = ~word;
    return a;
  }
  friend Key operator&(Key a, const Key& b) {
    for (int i = 0; i < kWords; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend Key operator+(Key a, const Key& b) {
    u128 carry = 0;
    for (int i = 0; i < kWords; ++i) {
      carry += u128{a.words[i]} + b.words[i];
      a.words[i] = static_cast<u64>(carry);
      carry >>= 64;
    }
    return a;
  }
  friend Key operator-(const Key& a, const Key& b) { return ~(~a + b); }

  // A mask of the top bits in which two keys agree.
  friend Key common_prefix(const Key& a, const Key& b) {
    Key mask;
    for (int i = kWords - 1; i >= 0; --i) {
      const u64 difference = a.words[i] ^ b.words[i];
      mask.words[i] = difference == 0 ? ~u64{0} : ~(~u64{0} >> std::countl_zero(difference));
      if (difference != 0) break;
    }
    return mask;
  }

  // Up by `bits`, or down if that is negative.
  Key shifted(int bits) const {
    const int whole = bits >> 6, part = bits & 63;
    const auto word = [&](int i) { return i >= 0 && i < kWords ? words[i] : 0; };
    // The lower word is shifted in two goes, since a shift by 64 is undefined.
    Key result;
    for (int i = 0; i < kWords; ++i)
      result.words[i] = word(i - whole) << part | word(i - whole - 1) >> 1 >> (63 - part);
    return result;
  }

  // Adds value * 2^place.
  void add_at(int place, i64 value) {
    i128 carry = i128{value} * (i128{1} << place % 64);
    for (int i = place / 64; i < kWords && carry != 0; ++i) {
      carry += words[i];
      words[i] = static_cast<u64>(carry);
      carry >>= 64;
    }
  }
  // The number in so many bits from `place` up. They may lie in two words.
  u32 field(int place, int bits) const {
    const u128 both =
        words[place / 64] | (place / 64 + 1 < kWords ? u128{words[place / 64 + 1]} << 64 : 0);
    return static_cast<u32>(both >> place % 64 & ((u64{1} << bits) - 1));
  }
};

constexpr int kMostWords = 16;
// Two bits are spare, so that sums and differences of keys keep their sign.
constexpr int kMostBits = 64 * kMostWords - 2;
using WideKey = Key<kMostWords>;

// Calls work(words) with the number as a type, for each width of key that is compiled.
template <class Work>
auto with_key_words(int words, Work work) {
  if (words == 1) return work(std::integral_constant<int, 1>());
  if (words == 2) return work(std::integral_constant<int, 2>());
  if (words == 4) return work(std::integral_constant<int, 4>());
  return work(std::integral_constant<int, kMostWords>());
}

}  // namespace gridtally::sweep
