// An order of items, as a row of decisions. An option is decided at the first of its items in the
// order. An item that can be met only once has one step, at which at most one option is taken. Any
// other item has a step for each of its options.
#pragma once

#include "model/cover.hpp"

namespace gridtally::cover {

struct Steps {
  Steps(const Cover& cover, const Order& order);

  Index size() const { return options.size(); }
  // Whether the step is its item's first, at which that item's relays are looked at.
  bool opens(Index step) const { return step == 0 || lead[step - 1] != lead[step]; }

  std::vector<u32> lead;  // by step: its item of the order
  Adjacency options;      // by step
  // By item: the first and the last step that concern it. kNone if none does.
  std::vector<u32> first, last;
  // By item: whether an option can still meet it once an item that it relays has been judged.
  std::vector<bool> is_asked_early;
};

}  // namespace gridtally::cover
