// Dense elimination modulo 2.
#pragma once

#include "run/context.hpp"

#include <array>

namespace gridtally::eliminate {

// A square matrix of bits, zero when made.
//
// It is stored in upright strips of 512 columns, one strip after another. A row of a strip is a
// cache line, so that work on many rows of one strip reads memory in order.
class BitMatrix {
 public:
  static constexpr Index kLineWords = 8;
  using Line = std::array<u64, kLineWords>;

  // The side is rounded up to whole words.
  explicit BitMatrix(Index least_side);

  Index side() const { return side_; }
  // Columns 64 * index to 64 * index + 63 of a row, from the lowest bit up.
  u64& word(Index row, Index index) { return line(row, index / kLineWords)[index % kLineWords]; }

  void transpose(Context& context);

  // Brings the matrix to echelon form by operations on rows. Returns the column of the pivot of
  // each row that is not zero. A column has a pivot just if it is no sum of earlier columns.
  std::vector<Index> triangulate(Context& context);

  // After triangulate(): the one vector that the matrix takes to zero, and that is 1 in just the
  // columns `ones` among those without a pivot. It has a number, 0 or 1, for each column.
  std::vector<u32> null_vector(std::span<const Index> pivots, std::span<const Index> ones) const;

 private:
  // For each column of one word, the row with its pivot.
  struct Panel {
    Index word = 0;
    u64 has_pivot = 0;
    std::array<Index, 64> row{};
  };
  // A row to clear, and its word under the panel's pivots.
  struct Target {
    Index row;
    u64 bits;
  };

  Line& line(Index row, Index strip) { return lines_[strip * side_ + row]; }
  const Line& line(Index row, Index strip) const { return lines_[strip * side_ + row]; }
  void add_row(Index to, Index from, Index first_strip);
  Panel find_pivots(Index index, std::vector<Index>& pivots);
  void clear_in_strip(const Panel& panel, std::span<const Target> targets, Index strip);

  Index side_;
  Index strips_;
  Buffer<Line> lines_;
};

}  // namespace gridtally::eliminate
