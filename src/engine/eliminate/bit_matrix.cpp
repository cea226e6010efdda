// Gaussian elimination modulo 2, by the method of the Four Russians.
//
// The columns are taken 64 at a time, as a panel. Its pivot rows are found first, and reduced by
// each other, so that each is alone in its pivot's column. Then a row below is cleared by adding
// just those pivot rows in whose columns it has a 1:
//
//                   panel      rest
//     pivot row a   1 0 0 ..   aaaaaaaa
//     pivot row b   0 1 0 ..   bbbbbbbb
//     pivot row c   0 0 1 ..   cccccccc
//     a row below   1 0 1 ..   xxxxxxxx   += a + c
//
// All 256 sums of each eight pivot rows are put in a table beforehand. A row below then takes eight
// additions, one for each byte of its word in the panel, where it would take 32 on average.
//
// For a side of n, that is n^3 / 12288 additions of cache lines, in n^2 / 8 bytes.
#include "engine/eliminate/bit_matrix.hpp"

#include "base/thread_room.hpp"

#include <bit>

namespace gridtally::eliminate {
namespace {

using Line = BitMatrix::Line;
using BitSquare = std::array<u64, 64>;

// One table for each byte of a word. Together they take 128 KiB, and stay in the second-level
// cache.
constexpr Index kTables = 8;
constexpr Index kTableLines = 256;

Line sum_of(Line a, const Line& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] ^= b[i];
  return a;
}

// Swaps the two quarters off the diagonal, then does so within all four quarters, and so on.
void transpose_square(BitSquare& rows) {
  u64 low_halves = UINT32_MAX;
  for (int half = 32; half > 0; half /= 2) {
    for (int top = 0; top < 64; top += 2 * half)
      for (int row = top; row < top + half; ++row) {
        const u64 differing = ((rows[row] >> half) ^ rows[row + half]) & low_halves;
        rows[row] ^= differing << half;
        rows[row + half] ^= differing;
      }
    low_halves ^= low_halves << (half / 2);
  }
}

}  // namespace

BitMatrix::BitMatrix(Index least_side)
    : side_(round_up(least_side, 64)),
      strips_(ceil_div(side_, 64 * kLineWords)),
      lines_(strips_ * side_) {}

void BitMatrix::transpose(Context& context) {
  const auto transposed = [&](Index down, Index across) {
    BitSquare square;
    for (Index i = 0; i < 64; ++i) square[i] = word(64 * down + i, across);
    transpose_square(square);
    return square;
  };
  const auto store = [&](const BitSquare& square, Index down, Index across) {
    for (Index i = 0; i < 64; ++i) word(64 * down + i, across) = square[i];
  };
  for (Index first = 0; first < side_ / 64; ++first) {
    context.check();
    for (Index second = first; second < side_ / 64; ++second) {
      const BitSquare above = transposed(first, second);
      const BitSquare below = transposed(second, first);
      store(above, second, first);
      store(below, first, second);
    }
  }
}

void BitMatrix::add_row(Index to, Index from, Index first_strip) {
  for (Index strip = first_strip; strip < strips_; ++strip)
    line(to, strip) = sum_of(line(to, strip), line(from, strip));
}

// Moves the panel's pivot rows up to follow the earlier ones, and adds their columns to `pivots`.
// The rows that it works on are zero to the left of the panel.
BitMatrix::Panel BitMatrix::find_pivots(Index index, std::vector<Index>& pivots) {
  Panel panel{.word = index};
  const Index first_strip = index / kLineWords;
  const Index first_row = std::ssize(pivots);
  for (Index row = first_row; row < side_ && panel.has_pivot != UINT64_MAX; ++row) {
    // One word tells whether the row has anything new, before the whole row is touched.
    const u64 under_pivots = word(row, index) & panel.has_pivot;
    u64 reduced = word(row, index);
    for (u64 bits = under_pivots; bits != 0; bits &= bits - 1)
      reduced ^= word(panel.row[std::countr_zero(bits)], index);
    if (reduced == 0) continue;

    const Index top = std::ssize(pivots);
    for (Index strip = first_strip; strip < strips_; ++strip)
      std::swap(line(top, strip), line(row, strip));
    for (u64 bits = under_pivots; bits != 0; bits &= bits - 1)
      add_row(top, panel.row[std::countr_zero(bits)], first_strip);
    const int column = std::countr_zero(reduced);
    for (Index earlier = first_row; earlier < top; ++earlier)
      if ((word(earlier, index) >> column & 1) != 0) add_row(earlier, top, first_strip);
    panel.has_pivot |= u64{1} << column;
    panel.row[column] = top;
    pivots.push_back(64 * index + column);
  }
  return panel;
}

void BitMatrix::clear_in_strip(const Panel& panel, std::span<const Target> targets, Index strip) {
  Line* const tables = thread_room<Line, kTables * kTableLines>().data();
  // Each pivot row doubles its table: the sums with it follow the sums without it.
  for (Index column = 0; column < 64; ++column) {
    Line* const table = tables + column / 8 * kTableLines;
    const Index filled = Index{1} << column % 8;
    const bool has_pivot = (panel.has_pivot >> column & 1) != 0;
    const Line pivot_row = has_pivot ? line(panel.row[column], strip) : Line{};
    table[0] = {};
    for (Index i = 0; i < filled; ++i) table[filled + i] = sum_of(table[i], pivot_row);
  }
  Line* const lines = &line(0, strip);
  for (const Target& target : targets) {
    Line sum = lines[target.row];
    for (Index t = 0; t < kTables; ++t)
      sum = sum_of(sum, tables[t * kTableLines + (target.bits >> 8 * t) % kTableLines]);
    lines[target.row] = sum;
  }
}

std::vector<Index> BitMatrix::triangulate(Context& context) {
  std::vector<Index> pivots;
  std::vector<Target> targets;
  context.expect(side_);
  for (Index index = 0; index < side_ / 64; ++index) {
    const Panel panel = find_pivots(index, pivots);
    targets.clear();
    for (Index row = std::ssize(pivots); row < side_; ++row)
      if (word(row, index) != 0) targets.push_back({row, word(row, index)});
    const Index first_strip = index / kLineWords;
    const Index strips = targets.empty() ? 0 : strips_ - first_strip;
    const Index strips_per_task = rows_per_task(kLineWords * std::ssize(targets));
    context.for_ranges(strips, strips_per_task, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) clear_in_strip(panel, targets, first_strip + i);
    });
    context.advance(64);
  }
  return pivots;
}

// A row is zero under the pivots of the rows above it. So from the last row up, each has one
// unknown left, which is at its pivot.
std::vector<u32> BitMatrix::null_vector(std::span<const Index> pivots,
                                        std::span<const Index> ones) const {
  constexpr Index kLineBits = 64 * kLineWords;
  std::vector<u32> values(side_);
  std::vector<Line> packed(strips_);
  const auto set = [&](Index column) {
    values[column] = 1;
    packed[column / kLineBits][column / 64 % kLineWords] |= u64{1} << column % 64;
  };
  for (const Index column : ones) set(column);
  for (Index row = std::ssize(pivots) - 1; row >= 0; --row) {
    u64 products = 0;
    for (Index strip = pivots[row] / kLineBits; strip < strips_; ++strip)
      for (Index i = 0; i < kLineWords; ++i) products ^= line(row, strip)[i] & packed[strip][i];
    if (std::popcount(products) % 2 == 1) set(pivots[row]);
  }
  return values;
}

}  // namespace gridtally::eliminate
