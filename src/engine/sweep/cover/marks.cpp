#include "engine/sweep/cover/marks.hpp"

#include "model/colours.hpp"

#include <bit>

namespace gridtally::cover {
namespace {

enum RelayMark { kNeverMet, kMet, kPromised };

Index highest_mark(const Range& range) {
  return range.most == kMany ? std::max<Index>(range.least, 1) : range.most;
}

}  // namespace

// The marks and their slots are part of the checkpoint format: first the items that are not in the
// order, and then the others as they come.
Marks::Marks(const Cover& cover, const Steps& steps)
    : cover_(cover),
      steps_(steps),
      is_relay_(cover.size()),
      highest_colours_(highest_colours(cover)),
      slots_(cover.size(), kNone) {
  for (const u32 relay : cover.relays.targets) is_relay_[relay] = true;
  const auto give_slot = [&](u32 item) {
    const Index highest_of_relay = steps.is_asked_early[item] ? kPromised : kMet;
    Index highest = is_relay(item) ? highest_of_relay : highest_mark(cover.items[item]);
    if (cover.items[item].is_coloured()) highest = highest_colour_mark(item);
    if (highest > INT32_MAX) throw OverLimit("an item's range is limited to 2^31-1");
    slots_[item] = bits_.size();
    bits_.push_back(std::max<int>(std::bit_width<u64>(highest), 1));
  };
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : steps.lead) is_listed[item] = true;
  for (u32 item = 0; item < cover.size(); ++item)
    if (!is_listed[item]) give_slot(item);
  for (Index step = 0; step < steps.size(); ++step) {
    const u32 item = steps.lead[step];
    const bool needs_mark =
        is_relay(item) || !(cover.is_relayed(item) || cover.items[item].is_free());
    if (steps.opens(step) && needs_mark) give_slot(item);
  }
}

void Marks::list_changes(u32 item, i32 times, u32 step, std::vector<Change>& changes) const {
  changes.clear();
  if (is_relay(item)) return list_relay_changes(item, times > 0, step, changes);
  const Range& range = cover_.items[item];
  const Index highest = highest_mark(range);
  const bool is_last = steps_.last[item] == step;
  const Index lowest_before = is_last ? std::max<Index>(range.least - times, 0) : 0;
  const Index highest_before =
      std::min(steps_.first[item] == step ? 0 : highest, range.most - times);
  for (Index mark = lowest_before; mark <= highest_before; ++mark) {
    const Index after = is_last ? 0 : std::min(mark + times, highest);
    changes.push_back({static_cast<i32>(mark), static_cast<i32>(after)});
  }
}

void Marks::list_colour_changes(u32 item, u32 colour, u32 step,
                                std::vector<Change>& changes) const {
  const i32 after = steps_.last[item] == step ? 0 : mark_of_colour(colour);
  changes.assign(1, {0, after});
  if (colour != kNoColour && steps_.first[item] != step)
    changes.push_back({mark_of_colour(colour), after});
}

void Marks::list_relay_changes(u32 item, bool is_met, u32 step,
                               std::vector<Change>& changes) const {
  const Range& range = cover_.items[item];
  const bool is_first = steps_.first[item] == step, is_last = steps_.last[item] == step;
  const bool guesses = steps_.is_asked_early[item];
  for (const i32 mark : {kNeverMet, kMet, kPromised}) {
    if (mark == kPromised && !guesses) continue;
    if (mark == kNeverMet && guesses && (is_met || range.least > 0)) continue;
    if (mark == kMet && (is_first || (is_met && range.most == 1))) continue;
    const i32 after = is_met ? kMet : mark;
    if (is_last && (after == kPromised || (after == kNeverMet && range.least > 0))) continue;
    changes.push_back({is_first ? 0 : mark, is_last ? 0 : after, after != kNeverMet});
  }
}

}  // namespace gridtally::cover
