// A state of a sweep of paths. The edges chosen so far form fragments, and each vertex of the
// frontier has a slot that says what it is to them (Knuth's "mates", TAOCP 7.1.4, exercise 225).
//
//     S - +   + - +         a   kLoose: the other end of its fragment is an end of the path
//         |   |   |         b   the mate c
//     .   a   b   c   .     c   the mate b.   The others are kBare.
//
// Flags and counters lie above the slots.
#pragma once

#include "model/automaton.hpp"

#include <bit>
#include <span>

namespace gridtally::path {

class Mates {
 public:
  using State = Automaton::State;
  // No edge yet; no more edges; one edge, and no mate. From kMate on, a value is a mate's slot.
  static constexpr u32 kBare = 0, kFull = 1, kLoose = 2, kMate = 3;

  explicit Mates(int slots)
      : width_(std::bit_width<u32>(slots + kMate - 1)),
        most_((1U << width_) - 1),
        bits_(slots * width_) {
    for (int slot = 0; slot < slots; ++slot) lowest_ |= State{1} << slot * width_;
  }

  int bits() const { return bits_; }
  u32 get(State state, u32 slot) const { return static_cast<u32>(state >> slot * width_) & most_; }
  void set(State& state, u32 slot, u32 value) const {
    state ^= State{get(state, slot) ^ value} << slot * width_;
  }
  bool has_fragments(State state) const { return (state & lowest_ * (most_ - 1)) != 0; }

  // For a footprint. A slot counts as two bits, which is about what it does to the states.
  State footprint_of(u32 slot) const { return State{3} << slot * width_; }
  // With these slots, and no others, moved to the first ones.
  State packed(State state, std::span<const u8> slots) const;
  // `alive` has the slots in use at the turn, in the order of their vertices.
  Automaton::Handover handover(const Automaton::Turn& turn, std::span<const u8> alive) const;

 private:
  State whole_slots(State footprint) const { return (footprint & lowest_) * most_; }

  int width_;
  u32 most_;
  int bits_;
  State lowest_ = 0;  // the lowest bit of each slot
};

}  // namespace gridtally::path
