#include "engine/search/position.hpp"

#include "base/invariant.hpp"
#include "base/tuning.hpp"
#include "engine/search/walk.hpp"

#include <algorithm>
#include <memory>

namespace gridtally::cover::backtrack {

Position::Position(const Matrix& matrix, u32 end, Index window, bool needy_first)
    : matrix_(&matrix),
      end_(end),
      window_(window),
      mean_length_(1 + std::ssize(matrix.options.targets) / (matrix.options.size() + 1)),
      needy_first_(needy_first),
      checks_(tuning().check_invariants),
      fitting_(ceil_div(matrix.options.size(), 64), ~u64{0}),
      left_(matrix.columns()),
      met_(matrix.columns()) {
  if (!fitting_.empty()) fitting_.back() >>= 64 * std::ssize(fitting_) - matrix.options.size();
  for (const u32 column : matrix.options.targets) ++left_[column];
}

Node Position::open() {
  Level root{.options = static_cast<u32>(matrix_->options.size()),
             .entries = static_cast<u32>(matrix_->options.targets.size())};
  return push(root);
}

Node Position::take(u32 option) {
  const Matrix& matrix = *matrix_;
  const Level& above = levels_.back();
  Level level{.taken = option,
              .trail_before = static_cast<u32>(trail_.size()),
              .options = above.options,
              .entries = above.entries,
              .first_bare = above.first_bare};
  effort_ = {};
  if (needy_first_ && above.column >= matrix.once)
    for (const auto [index, bits] : matrix.meeting(above.column)) {
      if (index > option / 64) break;
      strike({index, index < option / 64 ? bits : bits & ((u64{1} << option % 64) - 1)});
    }
  bool is_over = false;
  for (const u32 column : matrix.options[option]) {
    const Range& range = matrix.ranges[column];
    const Index room = range.most - ++met_[column];
    if (column < matrix.once) left_[column] += kIsMet;
    is_over |= room < 0;
    if (room == 0) {
      effort_.words += std::ssize(matrix.meeting(column));
      for (const OptionWord word : matrix.meeting(column)) strike(word);
    } else if (!matrix.colours.empty() && range.is_coloured() && met_[column] == 1) {
      strike_other_colours(column, matrix.colour(option, column));
    }
  }
  if (needy_first_ && is_starved()) {
    put_back(level);
    return Node::kDead;
  }
  update_counts(level);
  const Node node = is_over ? Node::kDead : push(level);
  if (node != Node::kOpen) undo(level);
  return node;
}

void Position::take_back() {
  undo(levels_.back());
  levels_.pop_back();
}

void Position::branch_on(u32 column) {
  Level& level = levels_.back();
  level.column = column;
  level.words = matrix_->meeting(column);
  level.to_try = 0;
}

// It chooses the branching and the tasks, so it is part of the checkpoint format.
double Position::step_seconds() const {
  constexpr double kStep = 4e-8, kEachOfWork = 1e-9;
  constexpr Index kWorkOfAnOption = 3;
  const auto [words, options, entries, columns] = effort_;
  return kStep + kEachOfWork * (words + 2 * (kWorkOfAnOption * options + entries) + columns);
}

void Position::strike(OptionWord word) {
  const u64 struck = fitting_[word.index] & word.bits;
  if (struck == 0) return;
  fitting_[word.index] ^= struck;
  trail_.push_back({word.index, struck});
  effort_.options += std::popcount(struck);
}

// Knuth's "purify". With kNoColour, it strikes all the column's options.
void Position::strike_other_colours(u32 column, u32 colour) {
  std::span<const OptionWord> alike;
  if (colour != kNoColour) alike = matrix_->giving(column, colour);
  effort_.words += std::ssize(matrix_->meeting(column));
  for (OptionWord word : matrix_->meeting(column)) {
    if (!alike.empty() && alike.front().index == word.index) {
      word.bits ^= alike.front().bits;
      alike = alike.subspan(1);
    }
    strike(word);
  }
}

// Returns the number of those options' entries.
Index Position::add_to_counts(OptionWord word, i32 change) {
  u32* const left = left_.data();
  Index entries = 0;
  for (; word.bits != 0; word.bits &= word.bits - 1) {
    const auto columns = matrix_->options[64 * word.index + std::countr_zero(word.bits)];
    for (const u32 column : columns) left[column] += change;
    entries += std::ssize(columns);
  }
  return entries;
}

// A copy of the counts spares `undo` the counting. It is made where it is the less work, so all the
// copies together are no more than a few times as long as the matrix.
void Position::update_counts(Level& level) {
  constexpr Index kCopiedForEachEntry = 4;
  const Index to_subtract = effort_.options * mean_length_;
  level.options -= effort_.options;
  level.has_saved_counts = std::ssize(left_) < kCopiedForEachEntry * to_subtract;
  if (level.has_saved_counts) saved_counts_.insert(saved_counts_.end(), left_.begin(), left_.end());

  const u32 first_word = matrix_->first_option[level.first_bare] / 64;
  const Index to_count = level.options * mean_length_ + std::ssize(fitting_) - first_word;
  if (level.has_saved_counts && to_count < to_subtract) {
    for (u32& count : left_) count &= kIsMet;
    effort_.entries = level.entries;
    for (u32 index = first_word; index < fitting_.size(); ++index)
      effort_.entries -= add_to_counts({index, fitting_[index]}, 1);
  } else {
    for (const OptionWord word : struck_by(level)) effort_.entries += add_to_counts(word, -1);
  }
  level.entries -= effort_.entries;
}

void Position::undo(const Level& level) {
  if (level.has_saved_counts) {
    const std::size_t before = saved_counts_.size() - left_.size();
    std::ranges::copy(std::span(saved_counts_).subspan(before), left_.begin());
    saved_counts_.resize(before);
  } else {
    for (const OptionWord word : struck_by(level)) add_to_counts(word, 1);
  }
  put_back(level);
}

// All but the counts of the options left.
void Position::put_back(const Level& level) {
  for (const OptionWord word : struck_by(level)) fitting_[word.index] |= word.bits;
  trail_.resize(level.trail_before);
  for (const u32 column : matrix_->options[level.taken]) {
    --met_[column];
    if (column < matrix_->once) left_[column] -= kIsMet;
  }
}

// Whether the first needy column that lacks an option has none left. It needs no counts, and spares
// the counting at most leaves, where a supply has run out.
bool Position::is_starved() const {
  const auto lacks = [&](u32 column) { return lack(column) > 0; };
  const auto fits = [&](OptionWord word) { return (word.bits & fitting_[word.index]) != 0; };
  const auto first = std::ranges::find_if(matrix_->needy, lacks);
  return first != matrix_->needy.end() && std::ranges::none_of(matrix_->meeting(*first), fits);
}

// Whether a needy column can no longer be met often enough. Below the root, only one of a struck
// option can have come to that.
bool Position::falls_short(const Level& level) const {
  const auto is_short = [&](u32 column) {
    return column >= matrix_->once && left_[column] < lack(column);
  };
  if (level.taken == kNone || std::ssize(matrix_->needy) <= effort_.entries)
    return std::ranges::any_of(matrix_->needy, is_short);
  for (auto [index, bits] : struck_by(level))
    for (; bits != 0; bits &= bits - 1)
      if (std::ranges::any_of(matrix_->options[64 * index + std::countr_zero(bits)], is_short))
        return true;
  return false;
}

u32 Position::tightest(u32 first_bare) {
  constexpr u32 kLongLook = 256;  // after which a single option is good enough
  const u32 end = window_end(first_bare);
  u32 best = first_bare;
  u32 fewest = left_[best];
  u32 column = best + 1;
  for (; column < end && fewest > (column - first_bare < kLongLook ? 0 : 1); ++column) {
    best = left_[column] < fewest ? column : best;
    fewest = std::min(fewest, left_[column]);
  }
  effort_.columns += column - first_bare;
  return best;
}

// The column with fewest options left, of those that lack one. kNone if none does.
u32 Position::neediest() const {
  u32 best = kNone;
  for (const u32 column : matrix_->needy)
    if (lack(column) > 0 && (best == kNone || left_[column] < left_[best])) best = column;
  return best;
}

Node Position::push(Level& level) {
  if (checks_) check_counts();
  effort_.columns += std::ssize(matrix_->needy);
  if (falls_short(level)) return Node::kDead;
  while (level.first_bare < matrix_->once && met_[level.first_bare] != 0) ++level.first_bare;
  if (level.first_bare == matrix_->once) return Node::kSolved;
  const u32 column = tightest(level.first_bare);
  if (left_[column] == 0) return Node::kDead;
  const u32 needy = needy_first_ ? neediest() : kNone;
  levels_.push_back(level);
  branch_on(needy == kNone ? column : needy);
  return Node::kOpen;
}

// Only on a small matrix, since it reads all of it at every node.
void Position::check_counts() const {
  constexpr std::size_t kMostEntries = 300;
  if (matrix_->options.targets.size() > kMostEntries) return;
  std::vector<u32> counts(left_.size());
  for (u32 option = 0; option < matrix_->options.size(); ++option)
    if ((fitting_[option / 64] >> option % 64 & 1) != 0)
      for (const u32 column : matrix_->options[option]) ++counts[column];
  for (u32 column = 0; column < counts.size(); ++column) {
    ensure(options_left(column) == counts[column], "a column's count is of the options that fit");
    ensure(met_[column] < matrix_->ranges[column].most || counts[column] == 0,
           "no option of a full column fits");
  }
}

Branching by_fewest_options(const Matrix& matrix, bool needy_first) {
  const auto new_walk = [&matrix, needy_first](Memo* /*memo*/) {
    return std::make_unique<Walker<Position>>(
        Position(matrix, matrix.once, tuning().enumerate.window_columns, needy_first), matrix,
        nullptr);
  };
  return {.new_walk = new_walk, .bytes = 1.0 * sizeof(OptionWord) * matrix.words.size()};
}

}  // namespace gridtally::cover::backtrack
