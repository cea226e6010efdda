#include "engine/search/search.hpp"

#include "base/tuning.hpp"

#include <algorithm>
#include <bit>

namespace gridtally::cover {
namespace {

constexpr i64 kDoubling = 256;

// The binary logarithm in units of 1 / kDoubling, straight between the powers of two. It is whole
// numbers throughout, so that every machine ranks alike.
i64 rough_log(u64 number) {
  const int bits = std::bit_width(number | 1) - 1;
  return bits * kDoubling + static_cast<i64>(number * kDoubling >> bits) - kDoubling;
}

Index window_for(const backtrack::Matrix& matrix) {
  const Tuning::Search& sizes = tuning().search;
  return matrix.leading <= sizes.whole_board_cells ? matrix.leading : sizes.window_cells;
}

i64 work_of(const backtrack::Position::Effort& effort) {
  constexpr i64 kPerNode = 40, kWordsToAUnit = 4;
  return kPerNode + effort.options + effort.words / kWordsToAUnit;
}

}  // namespace

Search::Search(const Cover& cover, const Order& order, Context& context)
    : matrix_(std::make_shared<const backtrack::Matrix>(cover, order)),
      position_(*matrix_, matrix_->leading, window_for(*matrix_)),
      root_(position_.open()),
      sums_(matrix_->sums),
      context_(context) {
  for (u32 column = matrix_->leading; column < matrix_->columns(); ++column) {
    const Range& range = matrix_->ranges[column];
    if (range.least != range.most) continue;
    const std::span<const backtrack::OptionWord> words = matrix_->meeting(column);
    const u32 end = words.empty() ? 0 : 64 * words.back().index + std::bit_width(words.back().bits);
    quotas_.push_back({end, column});
  }
  std::ranges::sort(quotas_);
  if (root_ == backtrack::Node::kOpen) root_column_ = position_.column();
}

void Search::restart(Ordering ordering, Random random) {
  while (!levels_.empty()) leave();
  started_ = false;
  ordering_ = ordering;
  random_ = random;
}

bool Search::sums_allow() {
  if (!sums_.is_on()) return true;
  on_offer_.clear();
  for (const u32 column : matrix_->of_supply)
    on_offer_.push_back(column == kNone ? kMany : position_.options_left(column));
  return sums_.allows(on_offer_);
}

// A quota that lacks just one option is as good as a leading column, once the window has come to
// its last option. The urgent order takes no supply so, since the order of its solutions is fixed.
void Search::choose_column(Level& level) {
  while (level.first_lacking < quotas_.size() &&
         position_.lack(quotas_[level.first_lacking].column) == 0)
    ++level.first_lacking;
  const u32 options_in_window = matrix_->first_option[position_.window_end()];
  u32 best = position_.column();
  u32 fewest = position_.options_left(best);
  for (const auto [options_end, column] : std::span(quotas_).subspan(level.first_lacking)) {
    if (options_end > options_in_window) break;
    const u32 left = position_.options_left(column);
    if (position_.lack(column) != 1 || left >= fewest) continue;
    if (ordering_ == Ordering::kUrgent && !matrix_->is_item[column] && left > 0) continue;
    best = column;
    fewest = left;
  }
  position_.branch_on(best);
}

// An option whose items have few others lies snugly in a corner of what is left. One whose supply
// has few others for its need is an awkward piece, and had better go while it can. Columns that
// need no option say nothing.
i64 Search::appeal_of(u32 option) {
  const backtrack::Matrix& matrix = *matrix_;
  const i64 urgency = matrix.urgency[option];
  if (ordering_ == Ordering::kUrgent) return urgency;
  // An option of no urgency, such as one that leaves a cell bare, still comes last.
  if (ordering_ == Ordering::kAny)
    return random_.between(0, INT32_MAX) - (urgency > 0 ? 0 : INT32_MAX);
  // Half as many rivals for each item are worth 16 steps of urgency, and a piece that is half as
  // easy to place is worth 4. Chance adds up to 2.
  constexpr i64 kPerUrgency = kDoubling / 4, kSnug = 4, kChance = kDoubling / 2;
  const u32 window_end = position_.window_end();
  i64 rivals = 0, items = 0, awkwardness = 0;
  for (const u32 column : matrix.options[option]) {
    if (position_.lack(column) <= 0 || (column >= window_end && column < matrix.leading)) continue;
    if (matrix.is_item[column]) {
      rivals += rough_log(position_.options_left(column));
      ++items;
    } else if (window_end == matrix.leading) {
      awkwardness += rough_log(position_.lack(column)) - rough_log(position_.options_left(column));
    }
  }
  return kPerUrgency * urgency - kSnug * rivals / std::max<i64>(items, 1) + awkwardness +
         random_.between(0, kChance);
}

// The goal has one branch of each node: an option of its own, or else that which stands for none.
void Search::put_goal_first() {
  const auto nearness = [&](const std::pair<i64, u32>& branch) {
    const u32 origin = matrix_->origin[branch.second];
    if (origin == kNone) return 1;
    return std::ranges::binary_search(*goal_, origin) ? 2 : 0;
  };
  std::ranges::stable_sort(ranked_, {}, nearness);
}

// Adds a level for the node that the position has just opened.
void Search::enter(u32 taken) {
  const u32 first_lacking = levels_.empty() ? 0 : levels_.back().first_lacking;
  levels_.push_back({taken, static_cast<u32>(branches_.size()), first_lacking});
  if (taken != kNone) sums_.take(matrix_->origin[taken], 1);
  if (!sums_allow()) return;
  choose_column(levels_.back());
  ranked_.clear();
  for (u32 option = position_.next_branch(); option != kNone; option = position_.next_branch())
    ranked_.emplace_back(0, option);
  if (ranked_.size() > 1)
    for (auto& [rank, option] : ranked_) rank = -appeal_of(option);
  std::ranges::sort(ranked_, std::greater());
  if (goal_) put_goal_first();
  for (const auto& [rank, option] : ranked_) branches_.push_back(option);
}

void Search::leave() {
  const Level level = levels_.back();
  levels_.pop_back();
  branches_.resize(level.first_branch);
  if (level.taken == kNone) return;
  sums_.take(matrix_->origin[level.taken], -1);
  position_.take_back();
}

const std::vector<u32>* Search::solution_with(u32 last) {
  goal_.reset();
  solution_.clear();
  const auto add = [&](u32 option) {
    if (option != kNone && matrix_->origin[option] != kNone)
      solution_.push_back(matrix_->origin[option]);
  };
  for (const Level& level : levels_) add(level.taken);
  add(last);
  return &solution_;
}

const std::vector<u32>* Search::next(i64 nodes, i64 work) {
  using backtrack::Node;
  constexpr i64 kNodesBetweenChecks = 256;
  const i64 nodes_before = nodes_, work_before = work_;
  if (!std::exchange(started_, true)) {
    work_ += work_of({});
    if (root_ == Node::kSolved) return solution_with(kNone);
    if (root_ == Node::kDead) return nullptr;
    position_.branch_on(root_column_);
    enter(kNone);
  }
  while (!levels_.empty() && nodes_ - nodes_before < nodes && work_ - work_before < work) {
    if (nodes_++ >= next_check_) {
      context_.check();
      next_check_ = nodes_ + kNodesBetweenChecks;
    }
    if (branches_.size() == levels_.back().first_branch) {
      leave();
      continue;
    }
    const u32 option = branches_.back();
    branches_.pop_back();
    const Node node = position_.take(option);
    work_ += work_of(position_.effort());
    if (node == Node::kSolved) return solution_with(option);
    if (node == Node::kOpen)
      enter(option);
    else
      ++nodes_;
  }
  return nullptr;
}

}  // namespace gridtally::cover
