#include "model/cover.hpp"

#include "base/invariant.hpp"
#include "base/tuning.hpp"

namespace gridtally::cover {
namespace {

void check_relays(const Cover& cover, const std::vector<bool>& is_listed) {
  ensure(cover.relays.size() == 0 || cover.relays.size() == cover.size(), "relays go by item");
  for (u32 item = 0; item < cover.size(); ++item)
    for (const u32 relay : cover.relays_of(item)) {
      ensure(is_listed[item], "an order has every relayed item");
      ensure(cover.items[item].least == 1 && cover.items[item].most == kMany,
             "a relayed item has the range 1..many");
      const Range& range = cover.items[relay];
      ensure(
          !cover.is_relayed(relay) && range.least <= 1 && (range.most == 1 || range.most == kMany),
          "a relay is a plain item, with a range from 0 or 1 up to 1 or many");
    }
}

void check_alone(const Cover& cover) {
  if (cover.alone_on.empty()) return;
  ensure(std::ssize(cover.alone_on) == cover.options.size(), "options are alone on an item each");
  const Adjacency meeting = cover.options.reversed(cover.size());
  for (u32 option = 0; option < cover.options.size(); ++option) {
    const u32 item = cover.alone_on[option];
    if (item == kNone) continue;
    ensure(cover.items[item].least <= 1 && cover.items[item].most == kMany &&
               std::ranges::count(cover.alone_on, item) == 1 &&
               std::ranges::binary_search(cover.options[option], item),
           "an option is alone on an item of its own, from 0 or 1 up to many");
    for (const u32 other : meeting[item])
      ensure(std::ranges::binary_search(cover.options[option], cover.alone_on[other]),
             "being alone goes both ways");
  }
}

void check_colours(const Cover& cover) {
  if (cover.colours.empty()) return;
  ensure(cover.alone_on.empty(), "a cover with colours has no option that must be alone");
  for (u32 option = 0; option < cover.options.size(); ++option)
    for_each_distinct(cover.options[option], [&](u32 item, i32 times) {
      if (cover.items[item].is_coloured())
        ensure(cover.items[item].least == 0 && times == 1,
               "a coloured item need not be met, and is in an option once");
      else
        ensure(cover.colour(option, item) == kNoColour, "only a coloured item is given a colour");
    });
}

}  // namespace

bool is_too_much(const Cover& cover, u32 option) {
  bool is_over = false;
  for_each_distinct(cover.options[option],
                    [&](u32 item, i32 times) { is_over |= times > cover.items[item].most; });
  for_each_distinct(cover.charges[option], [&](u32 supply, i32 times) {
    is_over |= times > cover.supplies[supply].range.most;
  });
  return is_over;
}

void check_cover(const Cover& cover, const Order& order) {
  ensure(cover.colours.size() == (cover.has_colours() ? cover.options.targets.size() : 0),
         "a cover with a coloured item has a colour for each entry, and no other has any");
  if (!tuning().check_invariants) return;
  for (const Range& range : cover.items)
    ensure(range.least >= 0 && range.least <= range.most, "an item's range is not empty");
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : order) {
    ensure(item < cover.size() && !is_listed[item], "an order has an item at most once");
    is_listed[item] = true;
  }
  ensure(cover.charges.size() == cover.options.size(), "charges go by option");
  for (u32 option = 0; option < cover.options.size(); ++option) {
    const std::span<const u32> items = cover.options[option];
    ensure(std::ranges::is_sorted(items) && std::ranges::is_sorted(cover.charges[option]),
           "an option's items and charges ascend");
    ensure(std::ranges::any_of(items, [&](u32 item) { return is_listed[item]; }),
           "an order has an item of every option");
    ensure(cover.weight(option) == nullptr || *cover.weight(option) > 0, "a weight is positive");
  }
  check_relays(cover, is_listed);
  check_alone(cover);
  check_colours(cover);
}

}  // namespace gridtally::cover
