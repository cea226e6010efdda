#include "solve/optimum/subproblem.hpp"

#include <algorithm>
#include <unordered_map>

namespace gridtally::cover {

Cover subproblem(const FlatCover& flat, const Partial& rest, std::span<const u32> candidates,
                 std::span<const u32> place_of) {
  std::vector<u32> all;
  for (const u32 option : candidates)
    all.insert(all.end(), flat.options[option].begin(), flat.options[option].end());
  std::ranges::sort(all);

  Cover cover;
  std::unordered_map<u32, u32> number_of;    // among the window's items, or its supplies
  std::vector<std::pair<u32, u32>> ordered;  // a place, and an item of the window
  for_each_distinct(all, [&](u32 item, i32 meetings) {
    Range range = rest.still_wanted(item);
    if (range.most >= meetings && range.most > 1) range.most = kMany;
    if (range.is_free()) return;
    if (item >= flat.first_supply) {
      number_of[item] = cover.supplies.size();
      cover.supplies.push_back({.range = range, .ceiling = meetings});
      return;
    }
    number_of[item] = cover.size();
    if (flat.is_exact(item)) ordered.emplace_back(place_of[item], cover.size());
    cover.items.push_back(range);
  });

  std::vector<u32> met;
  std::vector<u32> drawn;
  for (const u32 option : candidates) {
    met.clear();
    drawn.clear();
    u32 first_place = kNone;
    bool is_ordered = false;
    for (const u32 item : flat.options[option]) {
      first_place = std::min(first_place, place_of[item]);
      is_ordered |= flat.is_exact(item);
      if (const auto number = number_of.find(item); number != number_of.end())
        (item < flat.first_supply ? met : drawn).push_back(number->second);
    }
    // Every option needs an item in the order, so one that has none gets its own.
    if (!is_ordered) {
      met.push_back(cover.size());
      ordered.emplace_back(first_place, cover.size());
      cover.items.push_back({.least = 0, .most = 1});
    }
    cover.add_option(met, drawn);
  }
  std::ranges::sort(ordered);
  Order& order = cover.orders.emplace_back();
  for (const auto& entry : ordered) order.push_back(entry.second);
  return cover;
}

}  // namespace gridtally::cover
