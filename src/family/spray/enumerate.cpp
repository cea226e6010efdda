// The classic way to the signs on an open field of H rows and W columns, both even.
//
// Parity places the sprayers (parity.cpp). To the sum over one sprayer's cross, it adds H + W - 1
// times its own strength. Another adds W times its strength from the same row, H times from the
// same column, and 2 times from elsewhere. So take away H + W - 1. If the sprayer is a fertiliser,
// a +1, what is left is a sum of +-W, +-H and +-2, with a term for each of the others.
//
// If it is a -1, what is left is no such sum. Changing a sign moves a sum by a multiple of 4, and
// we are 2 (H + W - 1) away from the true one, which is twice an odd number.
//
// That proves the rule only on a field that has a plan, so the plan is applied at the end.
//
// Time: the short side for each sprayer. Memory: linear in the cells.
#include "family/spray/working.hpp"

namespace gridtally::spray {
namespace {

i128 sum_of(const Others& others) {
  return i128{others.overlap} * (2 * others.positive - others.count);
}

// Looks for signs that give `wanted`, and leaves them in `positive`. Only the number of each sign
// matters. `few` tries every number, `many` comes as near as it can, and `outside` must do the
// rest. Nearest is best, since all its choices leave the same remainder by 4.
bool find_signs(i128 wanted, Others& few, Others& many, Others& outside) {
  for (few.positive = 0; few.positive <= few.count; ++few.positive) {
    const i128 left = wanted - sum_of(few);
    const i128 nearest = (left + i128{many.overlap} * (many.count + 1)) / (i128{2} * many.overlap);
    many.positive = static_cast<Index>(std::clamp<i128>(nearest, 0, many.count));
    const i128 above_least = left - sum_of(many) + i128{2} * outside.count;
    if (above_least < 0 || above_least > i128{4} * outside.count || above_least % 4 != 0) continue;
    outside.positive = static_cast<Index>(above_least / 4);
    return true;
  }
  return false;
}

}  // namespace

Numbers solve_by_enumeration(const Numbers& field, const Options& options, Context& context,
                             Working* working) {
  const Index height = field.rows();
  const Index width = field.columns();
  const Totals sums = totals_of(field, options.base, context);
  Numbers plan = place_by_parity(field, options.base, context, working);
  const Totals sprayers = totals_of(plan, 0, context);
  for (Index i = 0; i < plan.size(); ++i) {
    if (plan[i] == 0) continue;
    context.check();
    const Cell cell = cell_at(plan, i);
    Others row{width, static_cast<Index>(sprayers.rows[cell.row]) - 1};
    Others column{height, static_cast<Index>(sprayers.columns[cell.column]) - 1};
    Others outside{2, static_cast<Index>(sprayers.all) - row.count - column.count - 1};
    const i128 wanted = cross_sum(field, options.base, sums, cell) - (height + width - 1);
    const bool is_sum = row.count < column.count ? find_signs(wanted, row, column, outside)
                                                 : find_signs(wanted, column, row, outside);
    plan[i] = is_sum ? 1 : -1;
    if (working != nullptr)
      working->signs.push_back({cell, static_cast<i64>(wanted), {row, column, outside}, is_sum});
  }
  if (!fits(plan, field, options, context))
    throw NoSolution("the only plan that the sums over the crosses allow does not fit");
  return plan;
}

}  // namespace gridtally::spray
