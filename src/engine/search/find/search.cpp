// A node costs as much as its list of options, and never as much as the cover. The list is that of
// the level above, less what the last option shut out, which sketches tell in a few instructions.
// On a large cover only the options of a window of items are listed, and only the supplies whose
// last option is in the window are looked at.
#include "engine/search/find/search.hpp"

#include "base/tuning.hpp"

#include <bit>

namespace gridtally::cover {
namespace {

// In options looked at: what a node costs beside its list.
constexpr i64 kWorkPerNode = 40;

constexpr i64 kDoubling = 256;

// The binary logarithm in units of 1 / kDoubling, straight between the powers of two. It is whole
// numbers throughout, so that every machine ranks alike.
i64 rough_log(u64 number) {
  const int bits = std::bit_width(number | 1) - 1;
  return bits * kDoubling + static_cast<i64>(number * kDoubling >> bits) - kDoubling;
}

}  // namespace

Search::Search(const Cover& cover, const Order& order, Context& context)
    : tables_(std::make_shared<const SearchTables>(cover, order)),
      context_(context),
      is_met_(items()),
      bare_items_(items()),
      drawn_(form().supplies.size()),
      to_come_(drawn_.size()),
      options_left_(items()),
      offered_(drawn_.size()) {
  for (const std::vector<i32>& colours : form().valuations)
    colour_bounds_.emplace_back(form(), colours);
}

void Search::restart(Taste taste, Random random) {
  for (const u32 option : taken_) take(option, -1);
  taken_.clear();
  levels_.clear();
  pool_.clear();
  started_ = false;
  taste_ = taste;
  random_ = random;
}

bool Search::fits(u32 option) const {
  for (const u32 item : form().options[option])
    if (is_met_[item] != 0) return false;
  bool has_enough = true;
  for_each_distinct(form().charges[option], [&](u32 supply, i32 times) {
    has_enough &= drawn_[supply] + times <= form().supplies[supply].most;
  });
  return has_enough;
}

// With a sign of -1, takes it back.
void Search::take(u32 option, int sign) {
  for (const u32 item : form().options[option]) is_met_[item] ^= 1;
  for (const u32 supply : form().charges[option]) drawn_[supply] += sign;
  bare_items_ -= sign * std::ssize(form().options[option]);
  for (ColourBound& bound : colour_bounds_) bound.take(option, sign);
}

// With an empty list.
Search::Level Search::level_below(const Level& above) const {
  const Tuning::Search& sizes = tuning().search;
  const Index window = items() <= sizes.whole_board_cells ? items() : sizes.window_cells;
  Level level = above;
  level.fitting = level.branches = level.end = pool_.size();
  while (is_met_[level.first_bare] != 0) ++level.first_bare;
  level.admitted = std::min<Index>(level.first_bare + window, items());

  const std::vector<u32>& required = tables_->required;
  const u32 listed_end = form().first_option[level.admitted];
  while (level.first_short < required.size() && lack_of(required[level.first_short]) <= 0)
    ++level.first_short;
  while (level.all_listed < required.size() &&
         tables_->options_end[required[level.all_listed]] <= listed_end)
    ++level.all_listed;
  return level;
}

// Appends those of the level above that the last option has not shut out.
void Search::keep_fitting(const Level& above) {
  const SearchTables& tables = *tables_;
  Sketch used_up;
  for (const u32 item : form().options[taken_.back()]) used_up.add(item);
  for (const u32 supply : form().charges[taken_.back()])
    if (tables.draws_twice || drawn_[supply] == form().supplies[supply].most)
      used_up.add(tables.member_for(supply));

  std::size_t end = pool_.size();
  pool_.resize(end + above.branches - above.fitting);
  const bool is_exact = tables.are_sketches_exact;
  for (std::size_t i = above.fitting; i < above.branches; ++i) {
    const u32 option = pool_[i];
    bool is_kept = !tables.sketches[option].meets(used_up);
    if (!is_exact && !is_kept) is_kept = fits(option);
    pool_[end] = option;
    end += is_kept ? 1 : 0;
  }
  pool_.resize(end);
}

void Search::count_options(const Level& level) {
  std::fill(&options_left_[level.first_bare], options_left_.data() + level.admitted, 0);
  if (!colour_bounds_.empty()) std::ranges::fill(offered_, 0);
  for (u32 i = level.first_short; i < level.all_listed; ++i) offered_[tables_->required[i]] = 0;
  const ExactForm& all = form();
  for (std::size_t i = level.fitting; i < level.branches; ++i) {
    const u32 option = pool_[i];
    for (const u32 item : all.options[option]) ++options_left_[item];
    for (const u32 supply : all.charges[option]) ++offered_[supply];
  }
}

bool Search::supplies_suffice(const Level& level) const {
  for (u32 i = level.first_short; i < level.all_listed; ++i)
    if (const u32 supply = tables_->required[i]; offered_[supply] < lack_of(supply)) return false;
  return true;
}

// With valuations each option draws once on one supply, so the supplies are few.
bool Search::colours_allow(const Level& level) {
  if (colour_bounds_.empty()) return true;
  for (u32 supply = 0; supply < drawn_.size(); ++supply) {
    const Index offered = level.admitted == items() ? offered_[supply] : bare_items_;
    Range& more = to_come_[supply];
    more.least = std::max<Index>(lack_of(supply), 0);
    more.most = std::min(form().supplies[supply].most - drawn_[supply], offered);
    if (more.least > more.most) return false;
  }
  return std::ranges::all_of(colour_bounds_,
                             [&](const ColourBound& bound) { return bound.allows(to_come_); });
}

// Appends the options of the bare item that has fewest. A supply with just one draw to come is as
// good as an item. The plain taste keeps to items, since the order of its solutions is fixed.
void Search::list_branches(const Level& level) {
  u32 tightest = level.first_bare;
  u32 fewest = options_left_[tightest];
  for (u32 item = tightest; item < level.admitted; ++item)
    if (is_met_[item] == 0 && options_left_[item] < fewest) {
      tightest = item;
      fewest = options_left_[item];
    }
  if (fewest == 0 || !colours_allow(level)) return;

  const Adjacency* lists = &form().options;
  for (u32 i = level.first_short; i < level.all_listed && taste_ != Taste::kUrgent; ++i) {
    const u32 supply = tables_->required[i];
    const Range& range = form().supplies[supply];
    if (range.least != range.most || lack_of(supply) != 1 || offered_[supply] >= fewest) continue;
    lists = &form().charges;
    tightest = supply;
    fewest = offered_[supply];
  }
  const Index member = lists == &form().options ? tightest : tables_->member_for(tightest);
  Sketch wanted;
  wanted.add(member);
  for (std::size_t i = level.fitting; i < level.branches; ++i) {
    const u32 option = pool_[i];
    if (tables_->sketches[option].meets(wanted) &&
        std::ranges::count((*lists)[option], tightest) != 0)
      pool_.push_back(option);
  }
}

// An option whose items have few others lies snugly in a corner of what is left. One whose supply
// has few others for its need is an awkward piece, and had better go while it can.
i64 Search::appeal_of(u32 option, const Level& level) {
  if (taste_ == Taste::kUrgent) return form().urgency[option];
  // An option of no urgency, such as one that leaves a cell bare, still comes last.
  if (taste_ == Taste::kAny)
    return random_.between(0, INT32_MAX) - (form().urgency[option] > 0 ? 0 : INT32_MAX);
  // Half as many rivals for each item are worth 16 steps of urgency, and a piece that is half as
  // easy to place is worth 4. Chance adds up to 2.
  constexpr i64 kPerUrgency = kDoubling / 4, kSnug = 4, kChance = kDoubling / 2;
  i64 rivals = 0;
  i64 counted = 0;
  for (const u32 item : form().options[option])
    if (item < level.admitted) {
      rivals += rough_log(options_left_[item]);
      ++counted;
    }
  i64 appeal = kPerUrgency * form().urgency[option] - kSnug * rivals / std::max<i64>(counted, 1);
  if (level.admitted == items())
    for (const u32 supply : form().charges[option])
      if (const Index lack = lack_of(supply); lack > 0)
        appeal += rough_log(lack) - rough_log(offered_[supply]);
  return appeal + random_.between(0, kChance);
}

// The one to be tried first goes to the end.
void Search::sort_branches(const Level& level) {
  if (level.end - level.branches < 2) return;
  ranked_.clear();
  for (std::size_t i = level.branches; i < level.end; ++i)
    ranked_.emplace_back(-appeal_of(pool_[i], level), pool_[i]);
  std::ranges::sort(ranked_);
  std::size_t place = level.end;
  for (const auto& entry : ranked_) pool_[--place] = entry.second;
}

// Adds a level below the last, with no branches if it is a dead end.
void Search::descend() {
  const Level above = levels_.empty() ? Level{} : levels_.back();
  Level level = level_below(above);
  if (!levels_.empty()) keep_fitting(above);
  const u32 first_new = form().first_option[above.admitted];
  const u32 end_new = form().first_option[level.admitted];
  for (u32 option = first_new; option < end_new; ++option)
    if (fits(option)) pool_.push_back(option);
  level.branches = pool_.size();
  work_ += kWorkPerNode + static_cast<i64>(above.branches - above.fitting) + (end_new - first_new);

  count_options(level);
  if (supplies_suffice(level)) list_branches(level);
  level.end = pool_.size();
  sort_branches(level);
  levels_.push_back(level);
}

// With every item met. Null if a supply falls short.
const std::vector<u32>* Search::solution() {
  const u32 first_short = levels_.empty() ? 0 : levels_.back().first_short;
  for (const u32 supply : std::span(tables_->required).subspan(first_short))
    if (lack_of(supply) > 0) return nullptr;
  solution_.clear();
  for (const u32 option : taken_)
    if (form().origin[option] != kNone) solution_.push_back(form().origin[option]);
  return &solution_;
}

const std::vector<u32>* Search::next(i64 nodes, i64 work) {
  constexpr i64 kNodesBetweenChecks = 256;
  const i64 work_before = work_;
  if (!std::exchange(started_, true)) {
    if (bare_items_ == 0) return solution();
    descend();
  }
  for (; !levels_.empty() && nodes > 0 && work_ - work_before < work; --nodes) {
    if (nodes_++ % kNodesBetweenChecks == 0) {
      context_.check();
      context_.require_memory(2.0 * sizeof(u32) * pool_.size(), "the search");
    }
    Level& level = levels_.back();
    if (taken_.size() == levels_.size()) {
      take(taken_.back(), -1);
      taken_.pop_back();
    }
    if (level.end == level.branches) {
      pool_.resize(level.fitting);
      levels_.pop_back();
      continue;
    }
    taken_.push_back(pool_[--level.end]);
    take(taken_.back(), 1);
    if (bare_items_ > 0)
      descend();
    else if (const std::vector<u32>* found = solution())
      return found;
  }
  return nullptr;
}

}  // namespace gridtally::cover
