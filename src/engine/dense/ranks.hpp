#pragma once

#include "model/automaton.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace gridtally::dense {

using Word = Automaton::State;

// Numbers words from 0, in the order in which they are first seen. A hash table with linear
// probing.
class Ranks {
 public:
  explicit Ranks(std::size_t expected = 0) {
    words_.reserve(2 * expected);
    make_room(expected);
  }

  u32 operator[](Word word) {
    u32& slot = slot_of(word);
    if (slot != 0) return slot - 1;
    words_.push_back(word);
    slot = words_.size();
    if (2 * words_.size() > slots_.size()) make_room(words_.size());
    return words_.size() - 1;
  }
  const std::vector<Word>& words() const { return words_; }
  Index size() const { return std::ssize(words_); }

 private:
  u32& slot_of(Word word) {
    constexpr u64 kLow = 0x9E3779B97F4A7C15, kHigh = 0xC2B2AE3D27D4EB4F;
    const u64 mixed = static_cast<u64>(word) + static_cast<u64>(word >> 64) * kHigh;
    std::size_t place = (mixed ^ mixed >> 32) * kLow >> shift_;
    while (slots_[place] != 0 && words_[slots_[place] - 1] != word)
      place = (place + 1) & (slots_.size() - 1);
    return slots_[place];
  }

  void make_room(std::size_t words) {
    slots_.assign(std::bit_ceil(4 * words + 4), 0);
    shift_ = 64 - std::countr_zero(slots_.size());
    for (u32 rank = 0; rank < words_.size(); ++rank) slot_of(words_[rank]) = rank + 1;
  }

  std::vector<Word> words_;
  std::vector<u32> slots_;  // one more than a rank, or 0
  int shift_ = 0;
};

}  // namespace gridtally::dense
