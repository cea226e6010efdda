// A cover in which everything that limits a solution is a plain item with a range. The cover's
// items keep their numbers, and its supplies follow them. A relayed item is met by every option
// that meets one of its relays.
#pragma once

#include "model/cover.hpp"

namespace gridtally::cover {

struct Flat {
  explicit Flat(const Cover& cover);

  Index size() const { return std::ssize(ranges); }
  bool is_exact(u32 item) const { return item < first_supply && ranges[item].is_exactly_once(); }
  bool is_usable(u32 option) const { return !is_too_much[option]; }

  u32 first_supply;
  std::vector<Range> ranges;
  std::vector<bool>
      is_too_much;    // by option: it goes over a range by itself, and has no items here
  Adjacency options;  // ascending, without the items that any number may meet
  Adjacency meeting;  // by item: its options, each as often as it meets it
};

// A set of options that goes over no range.
class Partial {
 public:
  explicit Partial(const Flat& flat) : flat_(flat), met_(flat.size()) {}

  bool fits(u32 option) const;
  void take(u32 option);
  void drop(u32 option);

  // How often further options must and may meet the item.
  Range still_wanted(u32 item) const;
  bool is_short(u32 item) const { return met_[item] < flat_.ranges[item].least; }
  bool is_solution() const;

 private:
  const Flat& flat_;
  std::vector<Index> met_;
};

}  // namespace gridtally::cover
