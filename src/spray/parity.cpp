// With even sides, two crosses share an even number of cells, and a cross has an odd number. So a
// sprayer stands just where the sum over the cross is odd. Take a fertiliser away at each: what
// is left is -2 at every herbicide, and the same test, a bit higher, finds those.
#include "spray/field.hpp"

namespace gridtally::spray {
namespace {

// The given bit of the sum of field - base over each cell's cross.
Numbers cross_bits(const Numbers& field, i64 base, int bit, Context& context) {
  const Totals sums = totals_of(field, base, context);
  Numbers bits(field.rows(), field.columns());
  for (Index r = 0; r < field.rows(); ++r)
    for (Index c = 0; c < field.columns(); ++c)
      bits(r, c) =
          static_cast<i64>((sums.rows[r] + sums.columns[c] - field(r, c) + base) >> bit & 1);
  return bits;
}

}  // namespace

Numbers solve_by_parity(const Numbers& field, const Options& options, Context& context) {
  Numbers plan = cross_bits(field, options.base, 0, context);
  Numbers rest = field_of(plan, 0, context);
  for (Index i = 0; i < rest.size(); ++i) rest[i] = field[i] - rest[i];
  const Numbers herbicide = cross_bits(rest, options.base, 1, context);
  for (Index i = 0; i < plan.size(); ++i) plan[i] *= 1 - 2 * herbicide[i];
  if (!fits(plan, field, options, context))
    throw NoSolution("the only plan that the parities allow does not fit");
  return plan;
}

}  // namespace gridtally::spray
