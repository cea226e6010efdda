// From a plan to its field. A cell gets the totals of its two segments, less its own strength,
// which is in both. One pass down the columns and one along the rows: linear time, and 16 bytes a
// cell.
#include "family/spray/field.hpp"
#include "lattice/segments.hpp"

namespace gridtally::spray {
namespace {

// Adds to each cell of the line the strengths of the other cells in its segment.
template <class Strength, class Add>
void spray_along(Index length, Strength strength, Add add) {
  for (Index begin = 0; begin < length; ++begin) {
    i128 total = 0;
    Index end = begin;
    for (; end < length && strength(end) != kWall; ++end) total += strength(end);
    for (; begin < end; ++begin) add(begin, total - strength(begin));
  }
}

// Calls visit(row, column, value) on each open cell of the plan's field, from any thread.
template <class Visit>
void for_each_yield(const Numbers& plan, i64 base, Context& context, Visit visit) {
  // Totals of 128 bits, kept as two halves so that a grid can hold them.
  Grid<u64> low(plan.rows(), plan.columns());
  Grid<i64> high(plan.rows(), plan.columns());
  constexpr Index kColumnsPerTask = 64;  // so that threads seldom share a line of the cache
  context.for_ranges(plan.columns(), kColumnsPerTask, [&](Index begin, Index end) {
    for (Index c = begin; c < end; ++c)
      spray_along(
          plan.rows(), [&](Index r) { return plan(r, c); },
          [&](Index r, i128 others) {
            low(r, c) = static_cast<u64>(others);
            high(r, c) = static_cast<i64>(others >> 64);
          });
  });
  context.for_ranges(plan.rows(), rows_per_task(plan.columns()), [&](Index begin, Index end) {
    for (Index r = begin; r < end; ++r)
      spray_along(
          plan.columns(), [&](Index c) { return plan(r, c); },
          [&](Index c, i128 others) {
            visit(r, c, (i128{high(r, c)} << 64) + low(r, c) + others + plan(r, c) + base);
          });
  });
}

// By other code, as a check.
bool gives_by_segments(const Numbers& plan, i64 base, const Numbers& field) {
  const Segments segments(open_cells(plan));
  std::vector<i128> totals(segments.size());
  for (Index s = 0; s < segments.size(); ++s)
    for (const u32 place : segments.members[s]) totals[s] += plan[place];
  for (Index i = 0; i < plan.size(); ++i) {
    const i128 expected =
        plan[i] == kWall ? kWall
                         : totals[segments.across[i]] + totals[segments.down[i]] - plan[i] + base;
    if (field[i] != expected) return false;
  }
  return true;
}

}  // namespace

Numbers field_of(const Numbers& plan, i64 base, Context& context) {
  Numbers field(plan.rows(), plan.columns(), kWall);
  std::atomic<bool> too_large = false;
  for_each_yield(plan, base, context, [&](Index r, Index c, i128 value) {
    if (value > kLargestValue || value < -kLargestValue) too_large = true;
    field(r, c) = static_cast<i64>(value);
  });
  if (too_large) throw OverLimit("a value of the field is past the limit of 10^18");
  return field;
}

Index count_sources(const Numbers& plan) {
  return std::ranges::count_if(plan.values(), [](i64 x) { return x != 0 && x != kWall; });
}

bool fits(const Numbers& plan, const Numbers& field, const Options& options, Context& context) {
  for (Index i = 0; i < plan.size(); ++i)
    if (field[i] == kWall ? plan[i] != kWall
                          : plan[i] < options.lowest || plan[i] > options.highest)
      return false;
  if (options.sources && *options.sources != count_sources(plan)) return false;
  std::atomic<bool> same = true;
  for_each_yield(plan, options.base, context, [&](Index r, Index c, i128 value) {
    if (field(r, c) != kUnknown && field(r, c) != value) same = false;
  });
  return same;
}

Numbers apply(const Numbers& plan, i64 base, const Run& run) {
  Context context(run);
  for (Index i = 0; i < plan.size(); ++i)
    if (plan[i] == kUnknown)
      fail<BadInput>("{}: a plan needs a strength in every open cell", describe(cell_at(plan, i)));
  constexpr double kSecondsPerCell = 2e-8;
  constexpr double kBytesPerCell = 32;  // the plan, the field and the columns' totals
  const Cost once{kSecondsPerCell * plan.size(), kBytesPerCell * plan.size()};
  context.admit("segments", once.times(run.verify ? 2 : 1));
  Numbers field = field_of(plan, base, context);
  if (run.verify && !gives_by_segments(plan, base, field))
    throw VerifyFailed("a table of the segments' totals gives another field");
  return field;
}

}  // namespace gridtally::spray
