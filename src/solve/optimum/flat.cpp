#include "solve/optimum/flat.hpp"

#include "base/invariant.hpp"

#include <algorithm>

namespace gridtally::cover {

FlatCover::FlatCover(const Cover& cover) : first_supply(cover.size()), ranges(cover.items) {
  ensure(cover.alone_on.empty(), "a flat cover has no option that must be alone");
  ensure(!cover.has_colours(), "a flat cover is made from without_colours()");
  for (const Supply& supply : cover.supplies) ranges.push_back(supply.range);
  const Adjacency relayed_by = cover.relays.reversed(cover.size());
  std::vector<u32> items;
  for (u32 option = 0; option < cover.options.size(); ++option) {
    items.clear();
    for (const u32 item : cover.options[option])
      items.insert(items.end(), relayed_by[item].begin(), relayed_by[item].end());
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    for (const u32 item : cover.options[option])
      if (!cover.is_relayed(item)) items.push_back(item);
    for (const u32 supply : cover.charges[option]) items.push_back(first_supply + supply);
    std::erase_if(items, [&](u32 item) { return ranges[item].is_free(); });
    std::ranges::sort(items);
    is_too_much.push_back(cover::is_too_much(cover, option));
    if (is_too_much.back()) items.clear();
    options.add_vertex(items);
  }
  meeting = options.reversed(size());
  Index covered = 0, exact = 0;
  for (u32 item = 0; item < size(); ++item) {
    auto& [least, most] = ranges[item];
    const Index out_of_reach = std::ssize(meeting[item]) + 1;
    least = std::min(least, out_of_reach);
    if (most != kMany) most = std::min(most, out_of_reach);
    if (least > 0) ++(is_exact(item) ? exact : covered);
  }
  is_covering_ = covered > 0 && exact == 0;
}

bool Partial::fits(u32 option) const {
  const std::span<const u32> items = flat_.options[option];
  Index times = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    times = i > 0 && items[i - 1] == items[i] ? times + 1 : 1;
    if (met_[items[i]] + times > flat_.ranges[items[i]].most) return false;
  }
  return flat_.is_usable(option);
}

void Partial::take(u32 option) {
  for (const u32 item : flat_.options[option]) ++met_[item];
}

void Partial::drop(u32 option) {
  for (const u32 item : flat_.options[option]) --met_[item];
}

Range Partial::still_wanted(u32 item) const {
  const auto [least, most] = flat_.ranges[item];
  return {std::max<Index>(least - met_[item], 0), most == kMany ? kMany : most - met_[item]};
}

bool Partial::is_solution() const {
  for (u32 item = 0; item < flat_.size(); ++item)
    if (!flat_.ranges[item].contains(met_[item])) return false;
  return true;
}

}  // namespace gridtally::cover
