// A random sparse matrix, both as the engine takes it and written out in full.
#pragma once

#include "dense.hpp"
#include "engine/eliminate/factors.hpp"
#include "support.hpp"

namespace gridtally::test {

// Both sides of each change in the arithmetic: 2^30 and 2^31, odd and even, up to 2^63.
inline PrimePower any_prime() {
  const u64 prime = one_of<u64>({2, 3, 5, 998244353, 1073741789, 1073741827, 2147483647, 2147483659,
                                 (u64{1} << 61) - 1, INT64_MAX - 24});
  return {prime, 1, prime};
}

inline PrimePower any_prime_power() {
  if (any_in(0, 1) == 0) return any_prime();
  return factor(one_of<u64>(
      {4, 8, 9, 125, 1 << 30, 1162261467, u64{1} << 31, u64{1} << 62, 4052555153018976267}))[0];
}

// Each entry lies in a cell of a small square, near its row's own cell or anywhere. Entries may
// share a place in the matrix, and then add up. Many are 0, 1, -1 or multiples of the prime, and
// some lines are copies of others, so that pivots fail at every level of the tree.
class RandomMatrix {
 public:
  enum class EmptyLines { kAllowed, kNone };

  RandomMatrix(Index rows, Index columns, const PrimePower& modulus, EmptyLines empty_lines)
      : dense(rows, std::vector<u64>(columns)),
        rows_(rows),
        columns_(columns),
        modulus_(modulus),
        side_(any_in(1, 12)),
        local_(any_in(0, 2) != 0),
        degenerate_(any_in(0, 2) == 0),
        random_(any_seed()) {
    if (rows > 0 && columns > 0) fill(empty_lines);
    Context context({});
    const auto emit = [&](const eliminate::Box& box, std::vector<eliminate::Entry>& entries) {
      for (const auto& [cell, entry] : placed_)
        if (box.contains(cell)) entries.push_back(entry);
    };
    sparse =
        eliminate::dissect({0, side_, 0, side_}, rows, columns, std::ssize(placed_), emit, context);
  }

  template <class Word>
  eliminate::Factors<Word> factorise(const eliminate::Ring<Word>& ring, eliminate::Goal goal,
                                     Context& context) const {
    const std::vector<Word> table(values_.begin(), values_.end());
    return eliminate::factorise<Word>(sparse, table, ring, goal, context, true);
  }

  DenseMatrix dense;
  eliminate::Matrix sparse;

 private:
  u64 any_value() {
    const u64 any = random_.below(modulus_.value);
    const std::array<u64, 5> values{any, 1, modulus_.value - 1, 0, any - any % modulus_.prime};
    return values[random_.below(degenerate_ ? 5 : 3)];
  }

  Index near(Index line, Index lines, Index places) {
    if (!local_) return random_.below(places);
    return std::clamp<Index>(line * places / lines + random_.between(-2, 2), 0, places - 1);
  }

  void add(Index row, Index column, u64 value) {
    const Index place = near(row, rows_, side_ * side_);
    const eliminate::Entry entry{static_cast<u32>(row), static_cast<u32>(column),
                                 static_cast<u32>(values_.size())};
    placed_.emplace_back(Cell{place / side_, place % side_}, entry);
    values_.push_back(value);
    dense[row][column] = (dense[row][column] + value) % modulus_.value;
  }

  // By entries that cancel what the row had.
  void copy_row(Index from, Index to) {
    for (Index j = 0; j < columns_; ++j)
      if (dense[from][j] != dense[to][j])
        add(to, j, (dense[from][j] + modulus_.value - dense[to][j]) % modulus_.value);
  }

  void fill(EmptyLines empty_lines) {
    const Index longer = std::max(rows_, columns_);
    if (empty_lines == EmptyLines::kNone || any_in(0, 3) != 0)
      for (Index i = 0; i < longer; ++i)
        add(i * rows_ / longer, i * columns_ / longer, any_value());
    for (Index left = longer * one_of({0, 1, 3, 8}); left > 0; --left) {
      const Index row = random_.below(rows_);
      const Index column = near(row, rows_, columns_);
      add(row, column, any_value());
    }
    for (Index left = degenerate_ ? any_in(0, 3) : 0; left > 0; --left) {
      const Index row = random_.below(rows_);
      copy_row(near(row, rows_, rows_), row);
    }
  }

  Index rows_;
  Index columns_;
  PrimePower modulus_;
  Index side_;
  bool local_;
  bool degenerate_;
  Random random_;
  std::vector<std::pair<Cell, eliminate::Entry>> placed_;
  std::vector<u64> values_;
};

// Calls visit(ring) with the words that the modulus and the tuning ask for.
template <class Visit>
void with_ring(const PrimePower& modulus, const Context& context, Visit visit) {
  if (fits_narrow_words(modulus.value))
    visit(eliminate::Ring<u32>(modulus, context.vector_bits()));
  else
    visit(eliminate::Ring<u64>(modulus, context.vector_bits()));
}

}  // namespace gridtally::test
