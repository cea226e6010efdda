// The rule of the fewest options, made quick for puzzles in which every column is met at most once.
//
// An option is a few words, with a bit for each of its columns. A node keeps the list of the
// options that still fit, and a step copies those that miss the option taken. The lists shrink by
// half or more with each step, so where most nodes are they hold a few dozen options.
//
// The options of all columns are counted at once, in binary and sideways: plane i has bit i of
// every column's count. Adding an option ripples a carry through the planes:
//
//     column     a b c d
//     plane 0    1 0 1 0
//     plane 1    0 1 1 0
//     count      1 2 3 0
//
// In a solid a piece reaches far along any order, and the first bare cell is a poor choice. For the
// Bedlam cube this tree is some twenty times smaller than that of first_column.cpp.
#include "engine/search/walk.hpp"

#include <bit>

namespace gridtally::cover::backtrack {
namespace {

// The highest bits of an option's last word hold its number.
constexpr int kNumberBits = 16, kNumberShift = 64 - kNumberBits;

// Every processor that we run on has instructions for these.
using WordPair = u64 __attribute__((vector_size(16)));

// The counts of 128 columns. One more plane marks those that are too large to tell.
template <std::size_t kPlanes>
struct ColumnCounts {
  void add(WordPair carry, std::size_t first_plane) {
    for (std::size_t plane = first_plane; plane < kPlanes; ++plane) {
      planes[plane] ^= carry;
      carry &= ~planes[plane];
    }
    planes[kPlanes] |= carry;
  }

  // By three full adders, so that only one carry has to ripple (Harley and Seal).
  void add_four(WordPair a, WordPair b, WordPair c, WordPair d) {
    const auto carry_of = [](WordPair& sum, WordPair x, WordPair y) {
      const WordPair either = sum ^ x, carry = (sum & x) | (either & y);
      sum = either ^ y;
      return carry;
    };
    const WordPair first = carry_of(planes[0], a, b), second = carry_of(planes[0], c, d);
    add(carry_of(planes[1], first, second), 2);
  }

  WordPair planes[kPlanes + 1] = {};
};

template <std::size_t kWords>
class ShortLists {
 public:
  static constexpr bool kHasKey = false;
  static constexpr Index kMostColumns = 64 * kWords - kNumberBits;

  explicit ShortLists(const Matrix& matrix) : levels_(matrix.leading + 3), top_(levels_.data()) {
    for (u32 column = 0; column < matrix.once; ++column) set(top_->bare, column);
    for (u64 option = 0; option < static_cast<u64>(matrix.options.size()); ++option) {
      Bits& bits = top_->fitting.emplace_back();
      for (const u32 column : matrix.options[option]) set(bits, column);
      bits.back() |= option << kNumberShift;
    }
    top_->size = top_->fitting.size();
  }

  Node open() { return push({}); }

  u32 next_branch() {
    Level& level = *top_;
    return level.next < level.branch_count ? level.branches[level.next++] : kNone;
  }

  void rewind() { top_->next = 0; }

  Node take(u32 option) {
    Bits bits = levels_[0].fitting[option];
    bits.back() &= (u64{1} << kNumberShift) - 1;
    return push(bits);
  }

  void take_back() { --top_; }

  double step_seconds() const {
    constexpr double kStep = 3e-8, kEachLookedAt = 5e-10, kEachKept = 1.2e-9;
    return kStep + kWords * (kEachLookedAt * looked_at_ + kEachKept * kept_);
  }

 private:
  using Bits = std::array<u64, kWords>;

  struct Level {
    std::vector<Bits> fitting;  // as far as `size`
    u32 size = 0;
    Bits bare{};                // the columns that must still be met
    std::vector<u32> branches;  // as far as `branch_count`
    u32 branch_count = 0, next = 0;
  };

  static void set(Bits& bits, u32 column) { bits[column / 64] |= u64{1} << column % 64; }

  static u64 common(const Bits& a, const Bits& b) {
    u64 any = 0;
    for (std::size_t word = 0; word < kWords; ++word) any |= a[word] & b[word];
    return any;
  }

  Node push(const Bits taken) {
    const Level& parent = *top_;
    Level& level = top_[1];
    for (std::size_t word = 0; word < kWords; ++word)
      level.bare[word] = parent.bare[word] & ~taken[word];
    if (common(level.bare, level.bare) == 0) return Node::kSolved;
    if (level.fitting.size() < parent.size) {
      level.fitting.resize(parent.size);
      level.branches.resize(parent.size);
    }
    // Each is copied, and kept only if it fits, since the processor could not foresee a test.
    Bits* end = level.fitting.data();
#pragma GCC unroll 4
    for (const Bits option : std::span(parent.fitting).first(parent.size)) {
      *end = option;
      end += common(option, taken) == 0 ? 1 : 0;
    }
    looked_at_ = parent.size;
    kept_ = level.size = end - level.fitting.data();
    constexpr u32 kShort = 64;
    const bool is_open = level.size < kShort ? choose_column<3>(level) : choose_column<6>(level);
    if (!is_open) return Node::kDead;
    ++top_;
    return Node::kOpen;
  }

  // The first that has fewest options. False if that has none.
  template <std::size_t kPlanes>
  static bool choose_column(Level& level) {
    std::array<Bits, kPlanes + 1> planes{};
    Bits missed = level.bare;
    for (std::size_t word = 0; word < kWords; word += 2) {
      ColumnCounts<kPlanes> counts;
      const auto pair_at = [&](u32 place) {
        return WordPair{level.fitting[place][word], level.fitting[place][word + 1]};
      };
      u32 place = 0;
      for (; place + 4 <= level.size; place += 4)
        counts.add_four(pair_at(place), pair_at(place + 1), pair_at(place + 2), pair_at(place + 3));
      for (; place < level.size; ++place) counts.add(pair_at(place), 0);
      for (std::size_t plane = 0; plane <= kPlanes; ++plane)
        for (const std::size_t half : {0, 1}) {
          planes[plane][word + half] = counts.planes[plane][half];
          missed[word + half] &= ~counts.planes[plane][half];
        }
    }
    if (common(missed, missed) != 0) return false;
    Bits fewest = level.bare;
    for (std::size_t plane = kPlanes + 1; plane-- > 0;) {
      Bits lower;
      for (std::size_t word = 0; word < kWords; ++word)
        lower[word] = fewest[word] & ~planes[plane][word];
      if (common(lower, lower) != 0)
        fewest = lower;
      else if (plane == kPlanes)
        break;
    }
    std::size_t word = 0;
    while (fewest[word] == 0) ++word;
    const int bit = std::countr_zero(fewest[word]);
    u32* end = level.branches.data();
    for (const Bits& option : std::span(level.fitting).first(level.size)) {
      *end = option.back() >> kNumberShift;
      end += option[word] >> bit & 1;
    }
    level.branch_count = end - level.branches.data();
    level.next = 0;
    return true;
  }

  std::vector<Level> levels_;  // the first has all the options, and is no node
  Level* top_;
  u32 looked_at_ = 0, kept_ = 0;  // by the last step
};

template <std::size_t kWords>
Branching branching_in_words(const Matrix& matrix) {
  constexpr Index kTries = 4;
  return {.new_walk =
              [&matrix](Memo* /*memo*/) {
                using Stack = ShortLists<kWords>;
                return std::make_unique<Walker<Stack>>(Stack(matrix), matrix, nullptr);
              },
          .tries = kTries};
}

}  // namespace

std::optional<Branching> by_short_lists(const Matrix& matrix) {
  const auto is_single = [](const Range& range) { return range.most == 1; };
  if (matrix.options.size() >> kNumberBits != 0 || !std::ranges::all_of(matrix.ranges, is_single) ||
      matrix.columns() > ShortLists<4>::kMostColumns)
    return {};
  const bool is_short =
      matrix.columns() <= ShortLists<2>::kMostColumns && tuning().enumerate.least_words <= 2;
  return is_short ? branching_in_words<2>(matrix) : branching_in_words<4>(matrix);
}

}  // namespace gridtally::cover::backtrack
