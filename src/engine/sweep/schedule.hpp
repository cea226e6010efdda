// Lays a rule's items out in the bits of a key, step by step.
//
// Take dominoes on a board four cells wide, with a step for each cell in reading order. An item is
// a cell, and it is 1 if a domino from an earlier step covers it. At the step of cell a:
//
//     . . . .      . is done with               the key    a b c d e     a is the top bit
//     . a b c      a to e are the frontier
//     d e f        f and on have yet to join    next step  b c d e f
//
//     move            needs           adds to the key
//     a is covered    a = 1           -10000
//     lay a-b         a = 0, b = 0    +01000
//     lay a-e         a = 0, e = 0    +00001
//
// The item that leaves first is at the top. So a move adds a constant to the keys that it applies
// to, dropping an item drops zeros at the top, and admitting one inserts zeros. All three keep the
// keys in order, which is what engine/sweep/step.cpp rests on.
#pragma once

#include "engine/sweep/key.hpp"
#include "engine/sweep/rule.hpp"
#include "run/context.hpp"

namespace gridtally::sweep {

// A Pattern, as bits of a key.
template <class K>
struct Test {
  K mask, match;
  bool holds(const K& key) const { return (key & mask) == match; }
};

// A Move, as bits of a key.
template <class K>
struct KeyMove {
  Test<K> needs;
  K delta;
  std::vector<Test<K>> unless;
  const mpz_class* weight;
  u32 tag;
  K forgotten;  // a mask
  u32 tally;

  bool forgets() const { return !(forgotten == K()); }
  K after(const K& key) const { return (key & ~forgotten) + delta; }
  bool applies(const K& key) const {
    return needs.holds(key) &&
           std::ranges::none_of(unless, [&](const Test<K>& test) { return test.holds(key); });
  }
};

// Bits that move together from this step's layout to the next one's.
template <class K>
struct Slide {
  K mask;
  int shift;
};

// A transition of an automaton, which cannot be undone by subtracting, and so is kept.
struct MappedArc {
  u128 to;
  u32 chunk, place;  // of the state that it leaves
  u32 move;
};

template <class K>
struct KeyStep {
  std::vector<KeyMove<K>> moves;
  std::vector<Slide<K>> slides;
  std::vector<MappedArc> arcs = {};  // by the key that they lead to

  // The key in the next step's layout.
  K relaid(const K& key) const {
    K result;
    for (const Slide<K>& slide : slides) result = result + (key & slide.mask).shifted(slide.shift);
    return result;
  }
};
using Step = KeyStep<WideKey>;

class Schedule {
 public:
  struct Slot {
    u32 item;
    int place;  // of its lowest bit
    friend bool operator==(const Slot&, const Slot&) = default;
  };

  Schedule(const Rule& rule, Context& context);

  // The bits on the frontier at each step.
  const std::vector<int>& widths() const { return widths_; }
  int widest() const { return widths_.empty() ? 0 : std::ranges::max(widths_); }
  Index position() const { return position_; }
  // The last step that names the item. For a counter, the number of steps.
  Index last_step(u32 item) const { return last_[item]; }
  // The layout before the step at `position`, from the lowest bit up.
  const std::vector<Slot>& slots() const { return slots_; }

  // Compiles the step at `position`, and goes on to the next.
  Step next(bool prune);
  // Goes on without compiling.
  void skip();

 private:
  // Brings the layout up to `position`, and returns how the bits that stay have moved.
  std::vector<Slide<WideKey>> admit();
  // False if the pattern cannot hold.
  bool compile(const Pattern& pattern, Test<WideKey>& test) const;

  const Rule& rule_;
  std::vector<Index> first_, last_;  // by item: the steps that name it
  std::vector<u32> arrivals_;        // by first step
  std::size_t arrived_ = 0;
  std::vector<int> widths_;
  Index position_ = 0;
  std::vector<Slot> slots_;
  std::vector<int> place_;  // by item; -1 off the frontier
};

}  // namespace gridtally::sweep
