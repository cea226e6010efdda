// Branch and bound, for where few options make a solution, or supplies make too many states.
//
// It looks for a solution that costs just the bound, and raises the bound when there is none. Each
// node has the options that still fit, and bounds what is left to pay by ascent: an item that is
// short needs one of its options, so the least of their costs is certain. That much is taken off
// each of them, and the next item is asked. Where all options cost 1, this counts items of which no
// option meets two, such as the corners that are left. Where only gaps cost, it counts the cells
// that no piece can reach. What is left of an option's cost is extra, and may rule it out.
#include "base/pace.hpp"
#include "solve/optimum/engines.hpp"

#include <bit>
#include <deque>

namespace gridtally::cover {
namespace {

// Items, by their places in the order.
using ItemBits = std::vector<u64>;

class DeepeningSearch final : public Engine {
 public:
  explicit DeepeningSearch(Quest& quest)
      : quest_(quest), flat_(quest.flat), words_(flat_.size() / 64 + 1), met_(flat_.size()) {}

  bool work(double seconds) override {
    constexpr double kSecondsPerWord = 1e-9;
    constexpr Index kMostItems = 1 << 13;  // which bounds the depth of the recursion
    if (flat_.size() > kMostItems)
      throw OverLimit("the board is too large for method search; try another method");
    // A tree of more levels than this is seldom exhausted, so the others get most of its time.
    constexpr double kHopefulDepth = 40;
    const double depth = quest_.best() ? std::ssize(*quest_.best()) : 0;
    effort_left_ = seconds / kSecondsPerWord / std::max(1.0, depth / kHopefulDepth);
    if (effort_left_ < static_cast<double>(words_ * flat_.options.size())) return true;
    if (levels_.empty()) prepare();
    std::ranges::stable_sort(levels_[0].options, {}, [&](const Entry& entry) {
      const std::vector<i32>& urgency = quest_.cover.urgency;
      return std::pair(quest_.prices.excess[entry.option] / kExcessThatMatters,
                       urgency.empty() ? 0 : -urgency[entry.option]);
    });
    while (!quest_.is_settled()) {
      target_ = quest_.best() ? quest_.bound() : quest_.ceiling();
      levels_[1] = levels_[0];
      const End end = visit(1, 0, 0);
      if (end == End::kTired) break;
      if (end == End::kExhausted) quest_.raise_bound(target_ + 1);
    }
    return true;
  }

 private:
  static constexpr i64 kExcessThatMatters = Prices::kScale / 16;
  static constexpr Index kWordsPerVisit = 3;  // what a look at an option costs beside its words

  enum class End { kExhausted, kFound, kTired };
  struct Entry {
    u32 option;
    i64 extra = 0;  // what is left of its cost during an ascent
  };
  struct Level {
    std::vector<Entry> options;
    ItemBits full;     // items that no further option may meet
    ItemBits wanting;  // items that are short
  };

  void spend(Index words) {
    effort_left_ -= static_cast<double>(words);
    pace_.spend(words);
  }

  static void put(u64* bits, u32 place, bool value) {
    bits[place / 64] = (bits[place / 64] & ~(u64{1} << place % 64)) | u64{value} << place % 64;
  }
  const u64* bits_of(u32 option) const { return &bits_[option * words_]; }
  bool meets(u32 option, u32 place) const {
    return (bits_of(option)[place / 64] >> place % 64 & 1) != 0;
  }
  // The first place in `bits` and not in `except`, or kNone.
  u32 first_of(const ItemBits& bits, const ItemBits& except) const {
    for (Index word = 0; word < words_; ++word)
      if (const u64 left = bits[word] & ~except[word]) return 64 * word + std::countr_zero(left);
    return kNone;
  }

  // Most items are settled by the first option that meets them, and need no count.
  void prepare() {
    quest_.context.require_memory(16.0 * words_ * flat_.options.size(), "method search");
    levels_.resize(2);
    Level& root = levels_[0];
    root.full = root.wanting = once_ = ItemBits(words_);
    for (u32 item = 0; item < flat_.size(); ++item) {
      put(once_.data(), quest_.place_of[item], flat_.ranges[item].most == 1);
      put(root.wanting.data(), quest_.place_of[item], flat_.ranges[item].least > 0);
    }
    bits_.resize(flat_.options.size() * words_);
    for (u32 option = 0; option < flat_.options.size(); ++option) {
      for (const u32 item : flat_.options[option]) {
        put(&bits_[option * words_], quest_.place_of[item], true);
        const auto [least, most] = flat_.ranges[item];
        if (least > 1 || (most > 1 && most != kMany)) counted_.targets.push_back(item);
      }
      counted_.end_vertex();
      if (flat_.is_usable(option)) root.options.push_back({option});
    }
  }

  // Bounds what is left to pay, in the costs that `cost_of` gives, and drops the options that would
  // then go over `room`. False if the bound does.
  template <class CostOf>
  bool ascend(Level& level, i64 room, CostOf cost_of) {
    reached_.assign(words_, 0);  // the items that an option meets at no extra cost
    const auto reach = [&](u32 option) {
      for (Index word = 0; word < words_; ++word) reached_[word] |= bits_of(option)[word];
    };
    for (Entry& entry : level.options) {
      entry.extra = cost_of(entry.option);
      if (entry.extra == 0) reach(entry.option);
    }
    for (u32 place = 0; (place = first_of(level.wanting, reached_)) != kNone;) {
      spend(kWordsPerVisit * std::ssize(level.options));
      own_.clear();
      i64 least = room + 1;
      for (Entry& entry : level.options)
        if (meets(entry.option, place)) {
          own_.push_back(&entry);
          least = std::min(least, entry.extra);
        }
      room -= least;
      if (room < 0) return false;
      tightest_ = std::min(tightest_, std::pair(own_.size(), place));
      for (Entry* entry : own_) {
        entry->extra -= least;
        if (entry->extra == 0) reach(entry->option);
      }
    }
    std::erase_if(level.options, [&](const Entry& entry) { return entry.extra > room; });
    return true;
  }

  // The first item that is short, unless the ascent met one with fewer options.
  u32 place_to_branch_on(const Level& level, u32 first) const {
    const std::size_t options = std::ranges::count_if(
        level.options, [&](const Entry& entry) { return meets(entry.option, first); });
    return std::min(tightest_, std::pair(options, first)).second;
  }

  // Makes the level after this option. False if that goes over a range.
  bool take(u32 option, const Level& level, Level& next) {
    next.full = level.full;
    next.wanting = level.wanting;
    for (Index word = 0; word < words_; ++word) {
      next.full[word] |= bits_of(option)[word] & once_[word];
      next.wanting[word] &= ~bits_of(option)[word];
    }
    bool fits = true;
    for (const u32 item : counted_[option]) {
      const Range& range = flat_.ranges[item];
      fits &= ++met_[item] <= range.most;
      put(next.full.data(), quest_.place_of[item], met_[item] == range.most);
      put(next.wanting.data(), quest_.place_of[item], met_[item] < range.least);
    }
    taken_.push_back(option);
    return fits;
  }

  void take_back() {
    for (const u32 item : counted_[taken_.back()]) --met_[item];
    taken_.pop_back();
  }

  // Of the options of the item at `place`, those up to the one at `tried` have had their turn.
  void list_options(const Level& level, u32 place, std::size_t tried, Level& next) {
    spend((2 * kWordsPerVisit + 2 * words_) * std::ssize(level.options));
    next.options.clear();
    for (std::size_t i = 0; i < level.options.size(); ++i) {
      const u32 option = level.options[i].option;
      u64 clash = 0;
      for (Index word = 0; word < words_; ++word) clash |= bits_of(option)[word] & next.full[word];
      if (clash == 0 && (i > tried || !meets(option, place))) next.options.push_back({option});
    }
  }

  End visit(std::size_t depth, i64 cost, i64 excess) {
    if (effort_left_ < 0) return End::kTired;
    Level& level = levels_[depth];
    const u32 first = first_of(level.wanting, level.full);
    if (first == kNone) {
      quest_.offer(taken_);
      return End::kFound;
    }
    const std::vector<i32>& costs = quest_.goal.costs;
    const Prices& prices = quest_.prices;
    tightest_ = {SIZE_MAX, kNone};
    if (!ascend(level, target_ - cost, [&](u32 option) { return costs[option]; }))
      return End::kExhausted;
    const i64 room = prices.excess_at(target_) - excess;
    std::erase_if(level.options,
                  [&](const Entry& entry) { return prices.excess[entry.option] > room; });
    const u32 place = place_to_branch_on(level, first);
    if (levels_.size() == depth + 1) levels_.emplace_back();
    for (std::size_t i = 0; i < level.options.size(); ++i) {
      const u32 option = level.options[i].option;
      if (!meets(option, place)) continue;
      End end = End::kExhausted;
      if (take(option, level, levels_[depth + 1])) {
        list_options(level, place, i, levels_[depth + 1]);
        end = visit(depth + 1, cost + costs[option], excess + prices.excess[option]);
      }
      take_back();
      if (end != End::kExhausted) return end;
    }
    return End::kExhausted;
  }

  Quest& quest_;
  const Flat& flat_;
  Index words_;
  std::vector<u64> bits_;  // the items of each option
  ItemBits once_;          // the items that may be met only once
  Adjacency counted_;      // by option: its items whose ranges need a count
  std::vector<Index> met_;
  std::deque<Level> levels_;  // the first is kept whole, to start again from
  Solution taken_;
  i64 target_ = 0;
  double effort_left_ = 0;
  Pace pace_{quest_.context};
  // Of the ascent in hand.
  ItemBits reached_;
  std::vector<Entry*> own_;
  std::pair<std::size_t, u32> tightest_;  // the fewest options of an item, and its place
};

}  // namespace

std::unique_ptr<Engine> search_engine(Quest& quest) {
  return std::make_unique<DeepeningSearch>(quest);
}

}  // namespace gridtally::cover
