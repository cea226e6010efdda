// What the sweep engine is told. A state gives a small number to each item; every item starts at 0.
// An item is on the frontier from the first step that names it to the last, and that step must
// bring it back to 0. No move may take an item below 0 or past its bits, since the sweep adds to
// whole keys, and the carry would go into another item. engine/sweep/checks.hpp checks this
// contract.
#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <functional>

namespace gridtally {
struct Automaton;
}

namespace gridtally::sweep {

struct Term {
  u32 item;
  i32 value;
};
// Holds if each of its items has that value. It names an item only once.
using Pattern = std::vector<Term>;

struct Move {
  Pattern needs;
  std::vector<Term> adds;
  // The move is barred where one of these holds. They do not keep an item on the frontier.
  std::vector<Pattern> unless = {};
  const mpz_class* weight = nullptr;  // not negative; 1 if there is none
  u32 tag = 0;                        // the rule's own name for the move
  // These go to 0 before anything is added, whatever they were. None of them is in `needs`. One
  // such move stands for a move for each of their values, and costs a sort.
  std::vector<u32> forgets = {};
  u32 tally = 0;  // if the rule has terms: the move multiplies by x to this power
};

// Which to keep, of the states that differ only in the last counter.
enum class Keep { kAll, kLeast, kMost };

struct Rule {
  std::vector<u8> item_bits;  // from 1 to 32
  // So many of the last items are counters, which stay on the frontier to the end.
  Index counters = 0;
  Index steps = 0;
  // With `prune`, the frontier is large, and it pays to bar moves that lead nowhere. The
  // frontier is laid out without it, so it must bring in no other item.
  std::function<std::vector<Move>(Index step, bool prune)> moves;
  // Unless all are kept, no move may look at the last counter. The outcome in which it is least, or
  // most, then has its true count. Any other outcome means nothing.
  Keep keep = Keep::kAll;
  // Whether a count is a polynomial in x. Such a sweep keeps no history, and has one rank.
  bool has_terms = false;
  // If it is set, its transitions stand in for the moves: see engine/sweep/mapping.hpp.
  const Automaton* automaton = nullptr;
};

}  // namespace gridtally::sweep
