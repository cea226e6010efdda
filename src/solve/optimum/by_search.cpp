// Branch and bound, for where few options make a solution, or supplies make too many states.
//
// It looks for a solution within a target. Each node has the options that still fit, and bounds
// what is left to pay by prices on the items that are short. An option whose excess would take that
// past the target is dropped, and the node branches on an item with few options left. The prices
// come in one of two ways.
//
// Where items are met exactly once, by dual ascent: an item needs one of its options, so the
// least of their costs is certain. That much is taken off each of them, and the next item is asked.
// Where all options cost 1, this counts items of which no option meets two, such as the corners
// that are left. Where only gaps cost, it counts the cells that no piece can reach. The target is
// the bound, which is raised when there is no such solution.
//
// In a covering, options overlap so much that an ascent gains little. There a node takes its
// parent's prices, and improves them by a few steps of the linear relaxation (as in Beasley, Naval
// Res. Logist. 37, 1990). The target is to beat the best.
#include "base/pace.hpp"
#include "solve/optimum/solvers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

namespace gridtally::cover {
namespace {

// Items, by their places in the order.
using ItemBits = std::vector<u64>;

class BranchAndBound final : public Solver {
 public:
  explicit BranchAndBound(Minimisation& problem)
      : problem_(problem), flat_(problem.flat), words_(flat_.size() / 64 + 1), met_(flat_.size()) {}

  bool work(double seconds) override {
    constexpr Index kMostItems = 1 << 13;  // which bounds the depth of the recursion
    if (flat_.size() > kMostItems)
      throw OverLimit("the problem is too large for method search; try another method");
    // A tree of more levels than this is seldom exhausted, so the others get most of its time.
    constexpr double kHopefulDepth = 40;
    const double depth = problem_.best() ? std::ssize(*problem_.best()) : 0;
    effort_left_ = seconds / kSecondsPerWord / std::max(1.0, depth / kHopefulDepth);
    if (effort_left_ < static_cast<double>(words_ * flat_.options.size())) return true;
    if (levels_.empty()) prepare();
    std::ranges::stable_sort(levels_[0].options, {}, [&](const Entry& entry) {
      const std::vector<i32>& urgency = problem_.cover.urgency;
      return std::pair(problem_.prices.excess[entry.option] / kExcessThatMatters,
                       urgency.empty() ? 0 : -urgency[entry.option]);
    });
    while (!problem_.is_settled()) {
      target_ = problem_.best() && !relaxes_ ? problem_.bound() : problem_.ceiling();
      levels_[1] = levels_[0];
      const End end = visit(1, 0, 0);
      if (end == End::kOutOfWork) break;
      if (end == End::kExhausted) problem_.raise_bound(target_ + 1);
    }
    return true;
  }

 private:
  static constexpr double kSecondsPerWord = 1e-9;
  static constexpr i64 kExcessThatMatters = Prices::kScale / 16;
  static constexpr Index kWordsPerVisit = 3;  // what a look at an option costs beside its words

  enum class End { kExhausted, kFound, kOutOfWork };
  struct Entry {
    u32 option;
    float value = 0;  // in the relaxation
    i64 extra = 0;    // its excess under the prices of the node
  };
  struct Level {
    std::vector<Entry> options;
    ItemBits full;              // items that no further option may meet
    ItemBits wanting;           // items that are short
    std::vector<float> prices;  // by place, where the nodes are relaxed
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
    problem_.context.require_memory(16.0 * words_ * flat_.options.size(), "method search");
    levels_.resize(2);
    Level& root = levels_[0];
    root.full = root.wanting = once_ = ItemBits(words_);
    for (u32 item = 0; item < flat_.size(); ++item) {
      put(once_.data(), problem_.place_of[item], flat_.ranges[item].most == 1);
      put(root.wanting.data(), problem_.place_of[item], flat_.ranges[item].least > 0);
    }
    bits_.resize(flat_.options.size() * words_);
    for (u32 option = 0; option < flat_.options.size(); ++option) {
      for (const u32 item : flat_.options[option]) {
        put(&bits_[option * words_], problem_.place_of[item], true);
        const auto [least, most] = flat_.ranges[item];
        if (least > 1 || (most > 1 && most != kMany)) counted_.targets.push_back(item);
      }
      counted_.end_vertex();
      if (flat_.is_usable(option)) root.options.push_back({option});
      // The bits cannot say that an option meets an item twice.
      relaxes_ &= std::ranges::adjacent_find(flat_.options[option]) == flat_.options[option].end();
    }
    if (!relaxes_) return;
    root.prices.resize(flat_.size());
    row_at_.resize(flat_.size());
    item_at_.resize(flat_.size());
    for (u32 item = 0; item < flat_.size(); ++item) item_at_[problem_.place_of[item]] = item;
  }

  // This and `relax` set the options' excesses and `branch_place_`. They return what is left of the
  // `room` after their bound, in the units of the excesses, which is negative if nothing is.
  i64 ascend(Level& level, i64 room, u32 first) {
    std::pair<std::size_t, u32> tightest{SIZE_MAX, kNone};  // the fewest options, and their place
    reached_.assign(words_, 0);  // the items that an option meets at no extra cost
    const auto reach = [&](u32 option) {
      for (Index word = 0; word < words_; ++word) reached_[word] |= bits_of(option)[word];
    };
    for (Entry& entry : level.options) {
      entry.extra = problem_.costs.of_option[entry.option];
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
      if (room < 0) return room;
      tightest = std::min(tightest, std::pair(own_.size(), place));
      for (Entry* entry : own_) {
        entry->extra -= least;
        if (entry->extra == 0) reach(entry->option);
      }
    }
    // The first item that is short, unless the ascent met one with fewer options.
    const std::size_t options = std::ranges::count_if(level.options, [&](const Entry& entry) {
      return entry.extra <= room && meets(entry.option, first);
    });
    branch_place_ = std::min(tightest, std::pair(options, first)).second;
    return room;
  }

  // The program of a node has a row for each item that is short, and the options that meet one.
  LinearProgram program_at(Level& level) {
    const auto for_each_wanting = [&](const u64* bits, auto visit) {
      for (Index word = 0; word < words_; ++word)
        for (u64 left = bits[word] & level.wanting[word]; left != 0; left &= left - 1)
          visit(static_cast<u32>(64 * word + std::countr_zero(left)));
    };
    places_.clear();
    ranges_.clear();
    relaxation_.prices.clear();
    for_each_wanting(level.wanting.data(), [&](u32 place) {
      const auto [least, most] = flat_.ranges[item_at_[place]];
      const Index met = met_[item_at_[place]];
      row_at_[place] = places_.size();
      places_.push_back(place);
      ranges_.push_back({least - met, most == kMany ? kMany : most - met});
      relaxation_.prices.push_back(level.prices[place]);
    });
    rows_of_.starts.resize(1);
    rows_of_.targets.clear();
    costs_.clear();
    relaxation_.values.clear();
    for (const Entry entry : level.options) {
      for_each_wanting(bits_of(entry.option),
                       [&](u32 place) { rows_of_.targets.push_back(row_at_[place]); });
      if (rows_of_.targets.size() == rows_of_.starts.back()) continue;
      rows_of_.end_vertex();
      level.options[costs_.size()] = entry;
      costs_.push_back(problem_.costs.of_option[entry.option]);
      relaxation_.values.push_back(entry.value);
    }
    level.options.resize(costs_.size());
    return {rows_of_, ranges_, costs_};
  }

  i64 relax(Level& level, i64 room, bool is_root) {
    constexpr int kStepsPerRound = 30, kRoundsAtTheRoot = 10, kStepsToSetUp = 4;
    constexpr double kMargin = 1e-3;  // for the rounding of the prices
    const LinearProgram program = program_at(level);
    // The longer the options, the smaller the prices beside the values. The rule is from trials.
    const double length = 1.0 * (rows_of_.targets.size() + 1) / (costs_.size() + 1);
    if (is_root) relaxation_.primal_weight = static_cast<float>(2 * std::sqrt(length));
    int steps = kStepsToSetUp;
    for (int round = 0; round < (is_root ? kRoundsAtTheRoot : 1); ++round)
      steps += relaxation_.improve(program, kStepsPerRound, room + kMargin, pace_);
    effort_left_ -= steps * Relaxation::seconds_per_step(program) / kSecondsPerWord;
    const Prices prices(program, relaxation_.prices);
    room = room * Prices::kScale - prices.bound();
    if (room < 0) return room;

    // The item with the fewest options left, and of those the dearest.
    std::vector<std::pair<u32, float>> ranks;
    for (std::size_t row = 0; row < places_.size(); ++row) {
      level.prices[places_[row]] = relaxation_.prices[row];
      ranks.emplace_back(0, -relaxation_.prices[row]);
    }
    for (Index i = 0; i < rows_of_.size(); ++i) {
      level.options[i].value = relaxation_.values[i];
      level.options[i].extra = prices.excess[i];
      if (prices.excess[i] > room) continue;
      for (const u32 row : rows_of_[i]) ++ranks[row].first;
    }
    branch_place_ = places_[std::ranges::min_element(ranks) - ranks.begin()];
    const auto others =
        std::partition(level.options.begin(), level.options.end(),
                       [&](const Entry& entry) { return meets(entry.option, branch_place_); });
    std::ranges::sort(level.options.begin(), others, {},
                      [](const Entry& entry) { return std::pair(entry.extra, entry.option); });
    return room;
  }

  // Makes the level after this option. False if that goes over a range.
  bool take(u32 option, const Level& level, Level& next) {
    next.full = level.full;
    next.wanting = level.wanting;
    next.prices = level.prices;
    for (Index word = 0; word < words_; ++word) {
      next.full[word] |= bits_of(option)[word] & once_[word];
      next.wanting[word] &= ~bits_of(option)[word];
    }
    bool fits = true;
    for (const u32 item : counted_[option]) {
      const Range& range = flat_.ranges[item];
      fits &= ++met_[item] <= range.most;
      put(next.full.data(), problem_.place_of[item], met_[item] == range.most);
      put(next.wanting.data(), problem_.place_of[item], met_[item] < range.least);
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
      if (clash == 0 && (i > tried || !meets(option, place)))
        next.options.push_back(level.options[i]);
    }
  }

  End visit(std::size_t depth, i64 cost, i64 excess) {
    if (effort_left_ < 0) return End::kOutOfWork;
    Level& level = levels_[depth];
    const u32 first = first_of(level.wanting, level.full);
    if (cost > target_) return End::kExhausted;
    if (first == kNone) {
      problem_.offer(taken_);
      return End::kFound;
    }
    i64 room =
        relaxes_ ? relax(level, target_ - cost, depth == 1) : ascend(level, target_ - cost, first);
    if (room < 0) return End::kExhausted;
    const u32 place = branch_place_;
    const Prices& prices = problem_.prices;
    std::erase_if(level.options, [&](const Entry& entry) {
      return entry.extra > room || excess + prices.excess[entry.option] > prices.excess_at(target_);
    });
    if (levels_.size() == depth + 1) levels_.emplace_back();
    for (std::size_t i = 0; i < level.options.size(); ++i) {
      const u32 option = level.options[i].option;
      const i64 extra = level.options[i].extra;
      if (!meets(option, place) || std::max<i64>(extra, 0) > room) continue;
      End end = End::kExhausted;
      if (take(option, level, levels_[depth + 1])) {
        list_options(level, place, i, levels_[depth + 1]);
        end = visit(depth + 1, cost + problem_.costs.of_option[option],
                    excess + prices.excess[option]);
      }
      take_back();
      if (end != End::kExhausted) return end;
      // The later branches do without this option, and so without what it took off the bound.
      room += std::min<i64>(extra, 0);
    }
    return End::kExhausted;
  }

  Minimisation& problem_;
  const FlatCover& flat_;
  Index words_;
  std::vector<u64> bits_;  // the items of each option
  ItemBits once_;          // the items that may be met only once
  Adjacency counted_;      // by option: its items whose ranges need a count
  std::vector<Index> met_;
  std::deque<Level> levels_;  // the first is kept whole, to start again from
  Solution taken_;
  i64 target_ = 0;
  double effort_left_ = 0;
  Pace pace_{problem_.context};
  bool relaxes_ = flat_.is_covering();
  std::vector<u32> item_at_;  // by place

  // Of the node in hand: for an ascent, and for the relaxation.
  u32 branch_place_ = 0;
  ItemBits reached_;
  std::vector<Entry*> own_;
  Relaxation relaxation_;
  Adjacency rows_of_;
  std::vector<Range> ranges_;
  std::vector<i32> costs_;
  std::vector<u32> places_, row_at_;  // by row, and by place
};

}  // namespace

std::unique_ptr<Solver> search_solver(Minimisation& problem) {
  return std::make_unique<BranchAndBound>(problem);
}

}  // namespace gridtally::cover
