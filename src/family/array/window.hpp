// A rule, parsed: where its window lies, and what it says there.
#pragma once

#include <gridtally/array.hpp>

#include "base/adjacency.hpp"
#include "lattice/cells.hpp"
#include "lattice/stencil.hpp"

namespace gridtally::array {

class Window {
 public:
  // Throws BadInput, and OverLimit if its table would be too large for so many values.
  Window(const Rule& rule, const Board& board, Index values);

  const std::string& text() const { return text_; }
  // What in its expression may be meant otherwise than in C. Mostly empty.
  const std::string& doubt() const { return doubt_; }
  // Whether it is a reach. The order of its arguments after the first then does not matter.
  bool is_reach() const { return offsets_.empty(); }
  // The most rows, or columns, between two of its cells.
  Index extent() const;
  // For each place where it lies: the places of its cells in the grid, as its arguments go.
  Adjacency places_on(const Cells& open, Wrap wrap, Context& context) const;
  // A reach's values are put in order.
  i64 operator()(std::span<i64> arguments) const;

 private:
  std::string read_letters(std::string_view drawing, const Board& board);
  void read_reach(std::string_view name, const Board& board);

  std::string text_, doubt_;
  std::vector<Cell> offsets_;  // of its letters, from the first
  Stencil stencil_;
  std::function<i64(std::span<const i64>)> function_;
};

}  // namespace gridtally::array
