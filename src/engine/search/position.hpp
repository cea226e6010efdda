// A position of Algorithm X (Knuth, "Dancing links", 2000): the options that are taken, and those
// that still fit beside them. It branches on the column that has fewest of those left.
//
// The options that fit are a set of bits. A column that is full strikes its options out of that set
// a word at a time, and a coloured one strikes those of other colours. A trail of the struck words
// undoes it. Here option 0 is taken, so that a and b are full:
//
//                 a b c d    fits
//     option 0    1 1 . .    no
//     option 1    1 . 1 .    no
//     option 2    . 1 . 1    no
//     option 3    . . 1 1    yes
//     left        - - 1 1
//
// Each column has a count of its options that are left. A step takes the struck options off the
// counts, or counts those that survive afresh, whichever are fewer. The memory is linear in the
// matrix, so this takes covers of any size.
#pragma once

#include "engine/search/matrix.hpp"

#include <bit>
#include <span>
#include <vector>

namespace gridtally::cover::backtrack {

enum class Node { kDead, kSolved, kOpen };

// It is a stack of open nodes, as engine/search/walk.hpp describes. A copy goes its own way.
class Position {
 public:
  static constexpr bool kHasKey = false;

  // It branches on a column before `end`, and among so many from the first bare one. The matrix
  // must outlive it. With `needy_first`, it branches on needy columns for as long as one lacks an
  // option. A branch then stands for the solutions in which it is the column's lowest option left.
  Position(const Matrix& matrix, u32 end, Index window, bool needy_first = false);

  Node open();
  Node take(u32 option);
  void take_back();

  // Of the top node, ascending. kNone after the last.
  u32 next_branch() {
    Level& level = levels_.back();
    while (level.to_try == 0) {
      if (level.words.empty()) return kNone;
      level.word_index = level.words.front().index;
      level.to_try = level.words.front().bits & fitting_[level.word_index];
      level.words = level.words.subspan(1);
    }
    const u32 option = 64 * level.word_index + std::countr_zero(level.to_try);
    level.to_try &= level.to_try - 1;
    return option;
  }
  void rewind() { branch_on(column()); }

  // That of the top node, whose options are its branches.
  u32 column() const { return levels_.back().column; }
  // Every solution below the top node must have exactly one more option of this column.
  void branch_on(u32 column);
  // One past the last column that the top node could choose.
  u32 window_end() const { return window_end(levels_.back().first_bare); }

  // How often the options that fit would meet the column.
  u32 options_left(u32 column) const { return left_[column] & ~kIsMet; }
  // How often it must still be met. Negative if it has more than enough.
  Index lack(u32 column) const { return matrix_->ranges[column].least - met_[column]; }

  // What the last step down did.
  struct Effort {
    Index words = 0;    // looked at, to strike options
    Index options = 0;  // struck
    Index entries = 0;  // of those options
    Index columns = 0;  // looked at, to judge the node
  };
  const Effort& effort() const { return effort_; }
  double step_seconds() const;

 private:
  // Added to the count of a column that has been met, so that it is never the fewest.
  static constexpr u32 kIsMet = u32{1} << 31;

  struct Level {
    u32 taken = kNone;  // to get here
    u32 trail_before = 0;
    u32 options = 0, entries = 0;  // that fit
    bool has_saved_counts = false;
    u32 first_bare = 0;
    u32 column = 0;
    u32 word_index = 0;
    u64 to_try = 0;                          // in that word
    std::span<const OptionWord> words = {};  // of the column, after that one
  };

  u32 window_end(u32 first_bare) const { return std::min<Index>(end_, first_bare + window_); }
  std::span<const OptionWord> struck_by(const Level& level) const {
    return std::span(trail_).subspan(level.trail_before);
  }
  void strike(OptionWord word);
  void strike_other_colours(u32 column, u32 colour);
  Index add_to_counts(OptionWord word, i32 change);
  void update_counts(Level& level);
  void undo(const Level& level);
  void put_back(const Level& level);
  bool is_starved() const;
  bool falls_short(const Level& level) const;
  u32 tightest(u32 first_bare);
  u32 neediest() const;
  Node push(Level& level);
  void check_counts() const;

  const Matrix* matrix_;
  u32 end_;
  Index window_;
  Index mean_length_;  // of an option, rounded up
  bool needy_first_;
  bool checks_;
  std::vector<u64> fitting_;
  std::vector<u32> left_;  // by column
  std::vector<u32> met_;   // by column: how often it is met
  std::vector<OptionWord> trail_;
  std::vector<u32> saved_counts_;  // a copy of `left_` for each level that has one
  std::vector<Level> levels_;
  Effort effort_;
};

}  // namespace gridtally::cover::backtrack
