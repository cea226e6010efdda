// The dense sweep steps one half of the frontier while the other waits, but a fragment may have an
// end in each. In the half that waits, such an end is its own mate: it is "crossing". The half in
// hand has a stand-in for each, in the first of the other half's slots, so it knows how many there
// are and not where. It may join two of them, and the turn then puts the real ends in their places.
//
//     the whole state    ( . ( | . ) )        brackets are mates
//     the waiting half         | . x x        two crossing ends
//     the half in hand   ( . ( | ) ) .        their stand-ins
#include "family/path/mates.hpp"

#include <array>

namespace gridtally::path {
namespace {

using SlotMap = std::array<u8, 32>;

}  // namespace

Mates::State Mates::packed(State state, std::span<const u8> slots) const {
  SlotMap moved{};
  for (u32 place = 0; place < slots.size(); ++place) moved[slots[place]] = place;
  State result = state >> bits_ << bits_;
  for (const u8 slot : slots) {
    const u32 value = get(state, slot);
    set(result, moved[slot], value < kMate ? value : kMate + moved[value - kMate]);
  }
  return result;
}

Automaton::Handover Mates::handover(const Automaton::Turn& turn, std::span<const u8> alive) const {
  std::vector<u8> kept, waiting;
  u32 is_kept = 0, is_waiting = 0;  // a bit for each slot
  for (const u8 slot : alive) {
    if (get(turn.kept, slot) != 0) is_kept |= 1U << kept.emplace_back(slot);
    if (get(turn.waiting, slot) != 0) is_waiting |= 1U << waiting.emplace_back(slot);
  }
  const auto split = [*this, kept, is_kept, mask = whole_slots(turn.kept)](State word) {
    Automaton::Halves halves{word & mask, word & ~mask};
    auto stand_in = kept.begin();
    for (const u8 slot : kept) {
      const u32 value = get(word, slot);
      if (value < kMate || (is_kept >> (value - kMate) & 1) != 0) continue;
      set(halves.kept, slot, kMate + slot);
      set(halves.handed, *stand_in, value);
      set(halves.handed, value - kMate, kMate + *stand_in++);
    }
    return halves;
  };
  const auto join = [*this, waiting, is_waiting, mask = whole_slots(turn.waiting)](
                        State handed, State other) -> std::optional<State> {
    SlotMap real{};  // by stand-in
    std::size_t crossing = 0;
    for (const u8 slot : waiting)
      if (get(other, slot) == kMate + slot) real[waiting[crossing++]] = slot;
    if (crossing < waiting.size() && get(handed, waiting[crossing]) != kBare) return {};
    State word = (handed & ~mask) | other;
    for (const u8 stand_in : std::span(waiting).first(crossing)) {
      u32 value = get(handed, stand_in);
      if (value == kBare) return {};
      if (value >= kMate && (is_waiting >> (value - kMate) & 1) != 0)
        value = kMate + real[value - kMate];
      else if (value >= kMate)
        set(word, value - kMate, kMate + real[stand_in]);
      set(word, real[stand_in], value);
    }
    return word;
  };
  return {split, join};
}

}  // namespace gridtally::path
