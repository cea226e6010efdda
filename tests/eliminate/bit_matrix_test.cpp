#include "engine/eliminate/bit_matrix.hpp"

#include "support.hpp"

#include <bitset>

namespace gridtally::test {
namespace {

// Wide enough for three strips.
constexpr Index kMostBitColumns = 1100;
using BitRow = std::bitset<kMostBitColumns>;

// Dense or sparse, with some rows that are sums of others, and some columns that repeat.
std::vector<BitRow> any_bit_rows(Index side) {
  const u64 one_in = one_of({2, 2, 20, 300});
  const u64 dependent_in_ten = one_of({0, 1, 9});
  Random random(any_seed());
  std::vector<BitRow> rows(side);
  for (Index i = 0; i < side; ++i) {
    if (i > 0 && random.below(10) < dependent_in_ten) {
      rows[i] = rows[random.below(i)];
      rows[i] ^= rows[random.below(i)];
      continue;
    }
    for (u64 ones = 1 + side / one_in; ones > 0; --ones) rows[i].flip(random.below(side));
  }
  for (i64 repeats = any_in(0, 3); repeats > 0; --repeats) {
    const u64 from = random.below(side);
    const u64 to = random.below(side);
    for (BitRow& row : rows) row[to] = row[from];
  }
  return rows;
}

// One column at a time.
std::vector<Index> plain_pivots(std::vector<BitRow> rows) {
  std::vector<Index> pivots;
  for (Index column = 0; column < std::ssize(rows); ++column) {
    const auto has_one = [&](const BitRow& row) { return row[column]; };
    const auto top = rows.begin() + std::ssize(pivots);
    const auto found = std::find_if(top, rows.end(), has_one);
    if (found == rows.end()) continue;
    std::iter_swap(top, found);
    for (auto row = top + 1; row != rows.end(); ++row)
      if (has_one(*row)) *row ^= *top;
    pivots.push_back(column);
  }
  return pivots;
}

eliminate::BitMatrix from_its_transpose(const std::vector<BitRow>& rows, Context& context) {
  eliminate::BitMatrix matrix(std::ssize(rows));
  for (Index i = 0; i < std::ssize(rows); ++i)
    for (Index j = 0; j < std::ssize(rows); ++j)
      if (rows[i][j]) matrix.word(j, i / 64) |= u64{1} << i % 64;
  matrix.transpose(context);
  return matrix;
}

}  // namespace

RC_GTEST_PROP(BitMatrix, AgreesWithPlainElimination, ()) {
  const ScopedTuning tuned(any_tuning());
  const Index side =
      any_in(0, 19) > 0 ? any_in(1, 140) : one_of<Index>({512, 513, kMostBitColumns});
  const std::vector<BitRow> rows = any_bit_rows(side);
  Context context(any_run());
  eliminate::BitMatrix matrix = from_its_transpose(rows, context);
  const std::vector<Index> pivots = matrix.triangulate(context);
  std::vector<Index> sorted = pivots;
  std::ranges::sort(sorted);
  RC_ASSERT(sorted == plain_pivots(rows));

  Random random(any_seed());
  std::vector<Index> ones;
  for (Index column = 0; column < side; ++column)
    if (!std::ranges::binary_search(sorted, column) && random.below(2) == 0) ones.push_back(column);
  const std::vector<u32> values = matrix.null_vector(pivots, ones);
  BitRow vector;
  std::vector<Index> free_ones;
  for (Index column = 0; column < side; ++column) {
    vector[column] = values[column] == 1;
    if (vector[column] && !std::ranges::binary_search(sorted, column)) free_ones.push_back(column);
  }
  RC_ASSERT(free_ones == ones);
  const auto is_odd = [&](const BitRow& row) { return (row & vector).count() % 2 == 1; };
  RC_ASSERT(std::ranges::none_of(rows, is_odd));
}

TEST(BitMatrix, StopsWhenCancelled) {
  const std::atomic<bool> cancel = true;
  Context context({.cancel = &cancel});
  EXPECT_THROW(eliminate::BitMatrix(100).triangulate(context), Interrupted);
}

}  // namespace gridtally::test
