// The problem that tilings and lamps both become. It knows no cell, row or piece.
//
// A cover has items, and options that each meet some of them. A solution is a set of options that
// meets every item a number of times within that item's range. With every range 1..1 this is exact
// cover. These are the dominoes on a board of 2x2, whose solutions are {0, 3} and {1, 2}:
//
//     a b      option 0: a b      option 2: b d
//     c d      option 1: a c      option 3: c d
//
// The first part of the struct states the question. The rest are hints, which change only the time.
#pragma once

#include "base/adjacency.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace gridtally::cover {

inline constexpr u32 kNone = UINT32_MAX;
inline constexpr Index kMany = INT64_MAX;
// As the most of a range: any number of options, if they agree on a colour.
inline constexpr Index kManyOfOneColour = kMany - 1;
inline constexpr u32 kNoColour = 0;

struct Range {
  Index least = 1;
  Index most = 1;

  bool contains(Index times) const { return least <= times && times <= most; }
  bool is_exactly_once() const { return least == 1 && most == 1; }
  bool is_free() const { return least == 0 && most == kMany; }
  bool is_coloured() const { return most == kManyOfOneColour; }
};

inline constexpr Range kColoured{0, kManyOfOneColour};

// An item that options all over the cover draw on, such as the copies of one piece.
struct Supply {
  Range range;
  // No set of options that keeps within the items' ranges draws more than this.
  Index ceiling = 0;
};

// Items, each at most once. Every option has one of them, and every relayed item is among them.
using Order = std::vector<u32>;

// Where each item and each option goes. Ranges, colours, weights and relays are kept, and so is the
// set of items in an order. Supplies may trade places with others of their range, but not the
// tallied one.
struct Symmetry {
  std::vector<u32> items, options;
};

// Options, ascending.
using Solution = std::vector<u32>;

struct Cover {
  std::vector<Range> items;
  Adjacency options;  // each one's items, ascending; one that is repeated is met that often

  // By entry of `options.targets`, or empty. An option gives each of its items of range kColoured a
  // colour from 1, or kNoColour, and has it only once. The options of a solution that meet such an
  // item give it one colour, and one that gives it none is the only one (Knuth's program DLX2). A
  // method that knows no colours takes model/colours.hpp's cover instead.
  std::vector<u32> colours;

  std::vector<Supply> supplies;
  Adjacency charges;           // by option: the supplies that it draws on, in the same way
  std::optional<u32> tallied;  // a count is split by how much of this supply is drawn

  // By item, or empty. An item with relays has the range 1..many, and is met exactly if one of
  // them is: a cell is lit if its row or its column has a lamp. That takes far fewer states than
  // naming the item in every option that meets it. Naming it only gives an option its place in an
  // order. A relay has none of its own, and a range from 0 or 1 up to 1 or many.
  Adjacency relays;

  // By option, or empty. A solution with that option has no other that meets this item of it, which
  // ranges from 0 or 1 up to many, and is no relay. It must go both ways: if a meets the item that
  // b is alone on, then b meets that of a. So "lit so far" also says where no lamp may go, and no
  // further mark is needed. Only engine/sweep/cover/rule.hpp takes this; for other methods, name
  // items 0..1.
  std::vector<u32> alone_on;

  std::vector<mpz_class> weights;  // a solution weighs the product of its options' weights
  std::vector<u32> weight_of;      // by option: the place of a positive weight; empty if all are 1

  // Those by which solutions are to be told apart, the identity first. Empty if none are.
  std::vector<Symmetry> symmetries;

  // At least one, all of the same items, from which solve/order/order.hpp chooses.
  std::vector<Order> orders;
  // Whether a better order is worth a search.
  bool seeks_order = true;
  // Each item on the frontier of a sweep multiplies its states by about this.
  double growth = 2;
  // A number for each item, in any way. A search compares their sums over the options with the sum
  // over the items that are left: all 1 compares areas, and +1 and -1 is the chessboard argument.
  std::vector<std::vector<i32>> valuations;
  // By item, or empty: the items that may be left with no option once it is met.
  Adjacency neighbours;
  // By option, or empty. A search tries the highest first.
  std::vector<i32> urgency;

  Index size() const { return std::ssize(items); }
  bool has_colours() const { return std::ranges::any_of(items, &Range::is_coloured); }
  // That which an option gives to one of its items.
  u32 colour(u32 option, u32 item) const {
    if (colours.empty()) return kNoColour;
    const std::span<const u32> met = options[option];
    return colours[options.starts[option] + (std::ranges::lower_bound(met, item) - met.begin())];
  }
  std::span<const u32> relays_of(u32 item) const {
    return relays.size() == 0 ? std::span<const u32>() : relays[item];
  }
  bool is_relayed(u32 item) const { return !relays_of(item).empty(); }
  u32 item_alone_on(u32 option) const { return alone_on.empty() ? kNone : alone_on[option]; }
  // The item that no longer matters once this option is decided, or kNone.
  u32 item_spent_by(u32 option) const {
    const u32 item = item_alone_on(option);
    return item != kNone && items[item].is_free() ? item : kNone;
  }
  const mpz_class* weight(u32 option) const {
    return weight_of.empty() ? nullptr : &weights[weight_of[option]];
  }
  void add_option(std::span<const u32> met, std::span<const u32> drawn = {}) {
    options.add_vertex(met);
    charges.add_vertex(drawn);
  }
};

// Calls visit(value, copies) for each value of an ascending list.
template <class Visit>
void for_each_distinct(std::span<const u32> list, Visit visit) {
  for (auto begin = list.begin(), end = begin; begin != list.end(); begin = end) {
    while (end != list.end() && *end == *begin) ++end;
    visit(*begin, static_cast<i32>(end - begin));
  }
}

// Whether the option alone would go over an item's range, or a supply's.
bool is_too_much(const Cover& cover, u32 option);

// Throws std::logic_error if the cover has lost its colours. If the tuning asks for checks, also
// unless all else is as described above.
void check_cover(const Cover& cover, const Order& order);

}  // namespace gridtally::cover
