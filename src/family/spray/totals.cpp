// The only plan of an open field of H rows and W columns, from sums.
//
// Let d be the readings less the base, and let the plan have the total S, row totals R and column
// totals C. A sprayer reaches H + W - 1 cells: all W of its own row, and one of each other row. So
//
//     the sum of d       = (H + W - 1) S
//     a row's sum of d   = W R + (S - R),    and likewise for a column
//     d                  = R + C - the cell's strength.
//
// These give S, then R and C, and then each strength. A division that leaves a remainder, or a
// strength out of range, is the reason that there is no plan.
//
// Time: two passes over the field. Memory: the plan.
#include "family/spray/working.hpp"

#include <fmt/format.h>

namespace gridtally::spray {
namespace {

// R from the rows' sums, or C from the columns'.
std::vector<i128> plan_totals(std::vector<i128> sums, i128 total, Index length, const char* line) {
  for (Index i = 0; i < std::ssize(sums); ++i) {
    if ((sums[i] - total) % (length - 1) != 0)
      fail<NoSolution>(
          "{} {} sums to {} over the base, and every plan leaves {} plus a multiple of {}", line,
          i + 1, sums[i], total, length - 1);
    sums[i] = (sums[i] - total) / (length - 1);
  }
  return sums;
}

}  // namespace

Totals totals_of(const Numbers& field, i64 base, Context& context) {
  const Index width = field.columns();
  Totals totals{std::vector<i128>(field.rows()),
                std::vector<i128>(width, -i128{base} * field.rows())};
  std::mutex mutex;
  // Each task adds its columns' sums under the lock, so it needs enough rows to outweigh that.
  constexpr Index kLeastRows = 32;
  context.for_ranges(field.rows(), kLeastRows + rows_per_task(width), [&](Index begin, Index end) {
    std::vector<i128> columns(width);
    for (Index r = begin; r < end; ++r) {
      i128 sum = -i128{base} * width;
      const i64* row = &field(r, 0);
      for (Index c = 0; c < width; ++c) {
        sum += row[c];
        columns[c] += row[c];
      }
      totals.rows[r] = sum;
    }
    const std::lock_guard lock(mutex);
    for (Index c = 0; c < width; ++c) totals.columns[c] += columns[c];
  });
  for (const i128 sum : totals.rows) totals.all += sum;
  return totals;
}

Numbers solve_by_totals(const Numbers& field, const Options& options, Context& context,
                        Working* working) {
  const Index height = field.rows();
  const Index width = field.columns();
  const Index cross = height + width - 1;
  const Totals sums = totals_of(field, options.base, context);
  if (sums.all % cross != 0)
    fail<NoSolution>(
        "the readings sum to {} over the base, which is no multiple of the {} cells that a sprayer "
        "reaches",
        sums.all, cross);
  const auto rows = plan_totals(sums.rows, sums.all / cross, width, "row");
  const auto columns = plan_totals(sums.columns, sums.all / cross, height, "column");
  if (working != nullptr) {
    working->of_field = sums;
    working->of_plan = {rows, columns, sums.all / cross};
  }

  Numbers plan(height, width);
  std::vector<Index> out_of_range(height, -1);  // by row: the first such column
  const auto strength = [&](Index r, Index c) {
    return rows[r] + options.base + columns[c] - field(r, c);
  };
  context.for_ranges(height, rows_per_task(width), [&](Index begin, Index end) {
    const i128 lowest = options.lowest;
    const i128 highest = options.highest;
    for (Index r = begin; r < end; ++r)
      for (Index c = 0; c < width; ++c) {
        const i128 x = strength(r, c);
        if (x < lowest || x > highest) {
          out_of_range[r] = c;
          break;
        }
        plan(r, c) = static_cast<i64>(x);
      }
  });
  for (Index r = 0; r < height; ++r)
    if (const Index c = out_of_range[r]; c >= 0)
      fail<NoSolution>("the only plan has strength {} at {}, outside the range {}..{}",
                       strength(r, c), describe({r, c}), options.lowest, options.highest);
  if (options.sources && *options.sources != count_sources(plan))
    fail<NoSolution>("the only plan has {} sprayers, not {}", count_sources(plan),
                     *options.sources);
  return plan;
}

}  // namespace gridtally::spray
