#include "engine/sweep/cover/dead_ends.hpp"

#include <array>
#include <bit>

namespace gridtally::cover {
namespace {

// Longer patterns seldom hold, and every pattern is tested on every state that the move applies to.
constexpr int kMostBlockers = 4;
constexpr std::size_t kMostPatterns = 4;
constexpr std::size_t kMostNamed = 64;  // the bits of a word

// Adds the least sets of up to `room` more bits, none of them `banned`, that meet every mask. It
// branches on the mask that is not yet met and has fewest bits left.
void find_blockers(std::span<const u64> masks, u64 chosen, u64 banned, int room,
                   std::vector<u64>& found) {
  std::optional<u64> tightest;
  int fewest = INT32_MAX;
  for (const u64 mask : masks) {
    if ((mask & chosen) != 0) continue;
    if (room == 0 || (mask & ~banned) == 0) return;
    if (const int bits = std::popcount(mask & ~banned); bits < fewest) {
      tightest = mask & ~banned;
      fewest = bits;
    }
  }
  if (!tightest) {
    if (std::ranges::none_of(found, [&](u64 known) { return (known & ~chosen) == 0; }))
      found.push_back(chosen);
    return;
  }
  for (u64 open = *tightest; open != 0; open &= open - 1) {
    const u64 bit = open & -open;
    find_blockers(masks, chosen | bit, banned, room - 1, found);
    banned |= bit;
  }
}

bool holds_item(std::span<const u32> items, u32 item) {
  return std::ranges::find(items, item) != items.end();
}

// The place of an item in a list, at once. What is left over from another list does no harm, since
// it is checked (Briggs and Torczon, 1993).
class PlacesOfItems {
 public:
  void make_room(std::size_t items) { places_.resize(std::max(places_.size(), items)); }
  void set(u32 item, std::size_t place) { places_[item] = place; }
  // The list's size if it is not there.
  std::size_t find(u32 item, std::span<const u32> list) const {
    const u32 place = places_[item];
    return place < list.size() && list[place] == item ? place : list.size();
  }

 private:
  std::vector<u32> places_;
};

}  // namespace

DeadEnds::DeadEnds(const Cover& cover, const Steps& steps, const Marks& marks, Index read_every)
    : cover_(cover),
      steps_(steps),
      marks_(marks),
      read_every_(read_every == 0 ? steps.size() : read_every) {
  Adjacency in_turn;
  for (const u32 option : steps.options.targets) in_turn.add_vertex(cover.options[option]);
  meeting_ = in_turn.reversed(cover.size());
}

std::vector<u32> DeadEnds::items_at_risk(u32 step, std::span<const u32> taken) const {
  // The shortest cover that holds this option ends here. An item past its end need not be met.
  Index end = 0;
  for (const u32 item : taken) end = std::max(end, round_up(steps_.last[item] + 1, read_every_));
  std::vector<u32> at_risk;
  for (const u32 item : taken)
    for (const u32 other : cover_.neighbours[item]) {
      const bool must_be_met = marks_.is_flag(other) && cover_.items[other].least == 1;
      const bool is_ahead = steps_.last[other] > step && steps_.last[other] < end;
      if (must_be_met && is_ahead && !holds_item(taken, other) && !holds_item(at_risk, other))
        at_risk.push_back(other);
    }
  return at_risk;
}

void DeadEnds::find_risks(u32 step, u32 bare, std::span<const u32> taken, std::vector<u32>& named,
                          std::vector<u64>& risks) const {
  named.clear();
  risks.clear();
  static thread_local std::array<PlacesOfItems, 2> places_of_items;
  PlacesOfItems &in_taken = places_of_items[0], &in_named = places_of_items[1];
  in_taken.make_room(cover_.size());
  in_named.make_room(cover_.size());
  for (std::size_t place = 0; place < taken.size(); ++place) in_taken.set(taken[place], place);
  const auto clashes = [&](u32 item) {
    return in_taken.find(item, taken) < taken.size() && cover_.items[item].most == 1;
  };
  // The latest options first: one that nothing can block yet ends the matter.
  const std::span<const u32> places = meeting_[bare];
  const u32 first_later = steps_.options.starts[step + 1];
  for (auto place = places.rbegin(); place != places.rend() && *place >= first_later; ++place) {
    const std::span<const u32> later = cover_.options[steps_.options.targets[*place]];
    if (std::ranges::any_of(later, clashes)) continue;
    risks.push_back(0);
    for (const u32 other : later) {
      if (other == bare || steps_.first[other] >= step || !marks_.is_flag(other)) continue;
      const std::size_t bit = in_named.find(other, named);
      in_named.set(other, bit);
      if (bit == named.size()) named.push_back(other);
      if (bit < kMostNamed) risks.back() |= u64{1} << bit;
    }
    if (risks.back() == 0) return;
  }
}

void DeadEnds::bar(u32 step, u32 option, sweep::Move& move) const {
  const std::span<const u32> taken =
      option == kNone ? std::span(&steps_.lead[step], 1) : cover_.options[option];
  std::vector<u32> named;
  std::vector<u64> risks, found;
  for (const u32 bare : items_at_risk(step, taken)) {
    find_risks(step, bare, taken, named, risks);
    found.clear();
    find_blockers(risks, 0, 0, kMostBlockers, found);
    std::ranges::stable_sort(found, {}, [](u64 blockers) { return std::popcount(blockers); });
    for (u64 blockers : std::span(found).first(std::min(found.size(), kMostPatterns))) {
      sweep::Pattern& pattern = move.unless.emplace_back(1, sweep::Term{marks_.slot(bare), 0});
      for (; blockers != 0; blockers &= blockers - 1)
        pattern.push_back({marks_.slot(named[std::countr_zero(blockers)]), 1});
    }
  }
}

}  // namespace gridtally::cover
