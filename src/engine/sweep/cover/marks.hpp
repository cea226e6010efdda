// What a state of the sweep remembers of each item on the frontier: its mark.
//
//   range            mark
//   up to a number   how often it has been met; for 1..1 or 0..1 that is one bit
//   up to many       the same, but it stops at the least that is wanted
//   coloured         0 until it is met, and then one more than its colour, which may be kNoColour
//   a relay          never to be met, met, or promised
//
// A relay guesses at its first step whether it will ever be met, and a broken promise is dropped at
// its last. So a relayed item is judged at one step, and needs no mark of its own. A relay that is
// asked only after its last option has nothing to guess: its mark says whether it has been met.
#pragma once

#include "model/steps.hpp"

namespace gridtally::cover {

// A mark before and after a step. It is 0 before an item's first step, and after its last.
struct Change {
  i32 from = 0, to = 0;
  bool will_be_met = false;  // for a relay
};

inline i32 mark_of_colour(u32 colour) { return static_cast<i32>(colour) + 1; }

class Marks {
 public:
  // Both must outlive this.
  Marks(const Cover& cover, const Steps& steps);

  // The item's number in the sweep's rule, or kNone if it has no mark.
  u32 slot(u32 item) const { return slots_[item]; }
  const std::vector<u8>& bits_by_slot() const { return bits_; }
  bool is_relay(u32 item) const { return is_relay_[item]; }
  // Whether its mark is one bit that says "met, and so barred".
  bool is_flag(u32 item) const { return cover_.items[item].most == 1 && !is_relay(item); }
  // Whether its mark is one bit that says "met", and it may be met again.
  bool is_latch(u32 item) const {
    return cover_.items[item].least <= 1 && cover_.items[item].most == kMany && !is_relay(item);
  }
  // Whether its mark is how often it has been met, up to a bound above 1.
  bool is_bounded_count(u32 item) const {
    return cover_.items[item].most > 1 && cover_.items[item].most < kManyOfOneColour;
  }
  i32 highest_colour_mark(u32 item) const { return mark_of_colour(highest_colours_[item]); }

  // Replaces `changes` by the ways in which a step that meets the item so often can go.
  void list_changes(u32 item, i32 times, u32 step, std::vector<Change>& changes) const;
  // The same for a step that gives a coloured item this colour.
  void list_colour_changes(u32 item, u32 colour, u32 step, std::vector<Change>& changes) const;

 private:
  void list_relay_changes(u32 item, bool is_met, u32 step, std::vector<Change>& changes) const;

  const Cover& cover_;
  const Steps& steps_;
  std::vector<bool> is_relay_;
  std::vector<u32> highest_colours_;
  std::vector<u32> slots_;
  std::vector<u8> bits_;
};

}  // namespace gridtally::cover
