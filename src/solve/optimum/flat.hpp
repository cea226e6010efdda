// A cover in which everything that limits a solution is a plain item with a range. The cover's
// items keep their numbers, and its supplies follow them. A relayed item is met by every option
// that meets one of its relays.
#pragma once

#include "model/cover.hpp"

#include <vector>

namespace gridtally::cover {

struct FlatCover {
  explicit FlatCover(const Cover& cover);

  Index size() const { return std::ssize(ranges); }
  bool is_exact(u32 item) const { return item < first_supply && ranges[item].is_exactly_once(); }
  // Whether some items must be met, and none of them exactly once, as in set covering.
  bool is_covering() const { return is_covering_; }
  bool is_usable(u32 option) const { return !is_too_much[option]; }

  u32 first_supply;
  std::vector<Range> ranges;  // no end but kMany is more than one past the item's options
  // By option: it goes over a range by itself, and has no items here.
  std::vector<bool> is_too_much;
  Adjacency options;  // ascending, without the items that any number may meet
  Adjacency meeting;  // by item: its options, each as often as it meets it

 private:
  bool is_covering_;
};

// A set of options that goes over no range.
class Partial {
 public:
  explicit Partial(const FlatCover& flat) : flat_(flat), met_(flat.size()) {}

  bool fits(u32 option) const;
  void take(u32 option);
  void drop(u32 option);

  // How often further options must and may meet the item.
  Range still_wanted(u32 item) const;
  bool is_short(u32 item) const { return met_[item] < flat_.ranges[item].least; }
  bool is_solution() const;

 private:
  const FlatCover& flat_;
  std::vector<Index> met_;
};

}  // namespace gridtally::cover
