#include "model/colours.hpp"

#include "base/invariant.hpp"

#include <algorithm>
#include <array>

namespace gridtally::cover {
namespace {

// One binary digit of one item's colour.
struct ColourDigit {
  u32 has_one;                              // an item, met by "it is 0" or by an option with a 1
  std::array<std::vector<u32>, 2> choices;  // the items of "it is 0" and of "it is 1"
};

u32 add_item(Cover& cover, Range range) {
  const u32 item = cover.size();
  cover.items.push_back(range);
  if (cover.relays.size() != 0) cover.relays.end_vertex();
  for (Order& order : cover.orders) order.push_back(item);
  return item;
}

ColourDigit add_digit(Cover& cover) {
  const u32 chosen = add_item(cover, {1, 1}), has_one = add_item(cover, {1, kMany});
  return {has_one, {{{chosen, has_one}, {chosen}}}};
}

}  // namespace

std::vector<u32> highest_colours(const Cover& cover) {
  std::vector<u32> highest(cover.size(), kNoColour);
  for (std::size_t entry = 0; entry < cover.colours.size(); ++entry) {
    u32& so_far = highest[cover.options.targets[entry]];
    so_far = std::max(so_far, cover.colours[entry]);
  }
  return highest;
}

Cover without_colours(const Cover& cover) {
  if (!cover.has_colours()) return cover;
  ensure(cover.symmetries.empty(), "a cover that is to lose its colours has no symmetries");
  Cover plain{.items = cover.items,
              .supplies = cover.supplies,
              .tallied = cover.tallied,
              .relays = cover.relays,
              .weights = cover.weights,
              .weight_of = cover.weight_of,
              .orders = cover.orders,
              .seeks_order = cover.seeks_order,
              .growth = cover.growth,
              .urgency = cover.urgency};
  const std::vector<u32> highest = highest_colours(cover);
  std::vector<std::vector<ColourDigit>> digits(cover.size());
  for (u32 item = 0; item < cover.size(); ++item) {
    if (cover.items[item].is_coloured()) plain.items[item] = {0, 1};
    for (u32 rest = highest[item]; rest != 0; rest /= 2) digits[item].push_back(add_digit(plain));
  }

  std::vector<u32> met;
  for (u32 option = 0; option < cover.options.size(); ++option) {
    met.clear();
    for (const u32 item : cover.options[option]) {
      u32 colour = cover.colour(option, item);
      if (colour == kNoColour) met.push_back(item);
      for (ColourDigit& digit : digits[item]) {
        const bool is_one = colour % 2 == 1;
        met.push_back(add_item(plain, {0, 1}));
        digit.choices[is_one ? 0 : 1].push_back(met.back());
        if (is_one) met.push_back(digit.has_one);
        colour /= 2;
      }
    }
    std::ranges::sort(met);
    plain.add_option(met, cover.charges[option]);
  }
  for (const std::vector<ColourDigit>& of_item : digits)
    for (const ColourDigit& digit : of_item)
      for (const std::vector<u32>& choice : digit.choices) plain.add_option(choice);

  if (!plain.urgency.empty()) plain.urgency.resize(plain.options.size());
  if (!plain.weight_of.empty()) {
    plain.weight_of.resize(plain.options.size(), plain.weights.size());
    plain.weights.emplace_back(1);
  }
  return plain;
}

}  // namespace gridtally::cover
