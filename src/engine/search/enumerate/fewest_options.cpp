// The manner of Knuth's Algorithm X: branch on the column that has fewest options left.
//
// The options that still fit are a set of bits. A column that is full strikes its options out of
// that set a word at a time, and only those that were still in it cost anything more: each lowers
// the counts of its columns. A trail of the struck words undoes it. The memory is linear in the
// form, so this manner takes covers of any size.
#include "engine/search/enumerate/walker.hpp"

#include <bit>

namespace gridtally::cover::enumerate {
namespace {

// Some options, all within one word of the set.
struct OptionWord {
  u32 index;
  u64 bits;
};

struct ColumnWords {
  explicit ColumnWords(const Form& form) {
    const Adjacency meeting = form.options.reversed(form.columns());
    for (u32 column = 0; column < form.columns(); ++column) {
      starts.push_back(words.size());
      for (const u32 option : meeting[column]) {
        if (words.size() == starts.back() || words.back().index != option / 64)
          words.push_back({option / 64, 0});
        words.back().bits |= u64{1} << option % 64;
      }
      if (column >= form.once && form.ranges[column].least > 0) needy.push_back(column);
    }
    starts.push_back(words.size());
  }

  std::vector<OptionWord> words;
  std::vector<u32> starts;  // by column, and one past the last
  std::vector<u32> needy;   // the columns that must be met, and not exactly once
};

class FewestOptions {
 public:
  static constexpr bool kHasKey = false;

  FewestOptions(const Form& form, std::shared_ptr<const ColumnWords> columns)
      : form_(form),
        columns_(std::move(columns)),
        fitting_(ceil_div(form.options.size(), 64), ~u64{0}),
        left_(form.columns()),
        met_(form.columns()) {
    for (const u32 column : form.options.targets) ++left_[column];
  }

  Node open() { return push({}); }

  u32 next_branch() {
    Level& level = levels_.back();
    while (level.to_try == 0) {
      if (level.next_word == columns_->starts[level.column + 1]) return kNone;
      const OptionWord& word = columns_->words[level.next_word++];
      level.to_try = word.bits & fitting_[word.index];
      level.word_index = word.index;
    }
    const u32 option = 64 * level.word_index + std::countr_zero(level.to_try);
    level.to_try &= level.to_try - 1;
    return option;
  }

  void rewind() {
    Level& level = levels_.back();
    level.next_word = columns_->starts[level.column];
    level.to_try = 0;
  }

  Node take(u32 option) {
    const Level level{.taken = option,
                      .trail_before = static_cast<u32>(trail_.size()),
                      .first_bare = levels_.back().first_bare};
    work_ = 0;
    bool is_over = false;
    for (const u32 column : form_.options[option]) {
      const Index room = form_.ranges[column].most - ++met_[column];
      if (column < form_.once) left_[column] += kIsMet;
      if (room == 0) strike(column);
      is_over |= room < 0;
    }
    const Node node = is_over ? Node::kDead : push(level);
    if (node != Node::kOpen) undo(level);
    return node;
  }

  void take_back() {
    undo(levels_.back());
    levels_.pop_back();
  }

  double step_seconds() const {
    constexpr double kStep = 4e-8, kEachOfWork = 1e-9;
    return kStep + kEachOfWork * work_;
  }

 private:
  // Added to the count of a column that has been met, so that it is never the fewest.
  static constexpr u32 kIsMet = u32{1} << 31;

  struct Level {
    u32 taken = kNone;  // to get here
    u32 trail_before = 0;
    u32 first_bare = 0;
    u32 column = 0;  // whose options are the branches
    u32 next_word = 0;
    u32 word_index = 0;
    u64 to_try = 0;  // in that word
  };

  void recount(OptionWord word, i32 change) {
    constexpr Index kWorkOfAnOption = 3;
    u32* const left = left_.data();
    for (; word.bits != 0; word.bits &= word.bits - 1) {
      const auto columns = form_.options[64 * word.index + std::countr_zero(word.bits)];
      for (const u32 column : columns) left[column] += change;
      if (change < 0) work_ += 2 * (kWorkOfAnOption + std::ssize(columns));
    }
  }

  void strike(u32 column) {
    const u32 begin = columns_->starts[column], end = columns_->starts[column + 1];
    work_ += end - begin;
    for (u32 place = begin; place < end; ++place) {
      const auto [index, bits] = columns_->words[place];
      const u64 struck = fitting_[index] & bits;
      if (struck == 0) continue;
      fitting_[index] ^= struck;
      trail_.push_back({index, struck});
      recount(trail_.back(), -1);
    }
  }

  void undo(const Level& level) {
    for (; trail_.size() > level.trail_before; trail_.pop_back()) {
      fitting_[trail_.back().index] |= trail_.back().bits;
      recount(trail_.back(), 1);
    }
    for (const u32 column : form_.options[level.taken]) {
      --met_[column];
      if (column < form_.once) left_[column] -= kIsMet;
    }
  }

  // The column with fewest options. On a long form it is sought only near the first bare one.
  u32 tightest(u32 first_bare) {
    constexpr u32 kLongLook = 256;  // after which a single option is good enough
    const u32 end = std::min<Index>(form_.once, first_bare + window_);
    u32 best = first_bare;
    u32 fewest = left_[best];
    u32 column = best + 1;
    for (; column < end && fewest > (column - first_bare < kLongLook ? 0 : 1); ++column) {
      best = left_[column] < fewest ? column : best;
      fewest = std::min(fewest, left_[column]);
    }
    work_ += column - first_bare;
    return best;
  }

  Node push(Level level) {
    work_ += std::ssize(columns_->needy);
    for (const u32 column : columns_->needy)
      if (Index{met_[column]} + left_[column] < form_.ranges[column].least) return Node::kDead;
    while (level.first_bare < form_.once && met_[level.first_bare] != 0) ++level.first_bare;
    if (level.first_bare == form_.once) return Node::kSolved;
    level.column = tightest(level.first_bare);
    if (left_[level.column] == 0) return Node::kDead;
    level.next_word = columns_->starts[level.column];
    levels_.push_back(level);
    return Node::kOpen;
  }

  const Form& form_;
  std::shared_ptr<const ColumnWords> columns_;
  Index window_ = tuning().enumerate.window_columns;
  std::vector<u64> fitting_;
  std::vector<u32> left_;  // by column: how often the options that fit would meet it
  std::vector<u32> met_;   // by column: how often it is met
  std::vector<OptionWord> trail_;
  std::vector<Level> levels_;
  Index work_ = 0;  // of the last step
};

}  // namespace

Manner by_fewest_options(const Form& form) {
  const auto columns = std::make_shared<const ColumnWords>(form);
  const auto new_walk = [&form, columns](Memo* /*memo*/) {
    return std::make_unique<Walker<FewestOptions>>(FewestOptions(form, columns), form, nullptr);
  };
  return {.new_walk = new_walk, .bytes = 1.0 * sizeof(OptionWord) * columns->words.size()};
}

}  // namespace gridtally::cover::enumerate
