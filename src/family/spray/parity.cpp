// The plan of an open field with even sides and strengths within -1..1, from parities alone.
//
// Sum the readings over a cell's cross. Each sprayer adds its strength once for each cell that its
// own cross shares with that one. Two crosses share two cells, a row or a column, which is even,
// and a cross by itself has an odd number. So a sprayer stands just where that sum is odd.
//
// Now take away the field of a +1 at each of those. What is left is the field of a -2 wherever the
// strength was -1, and the same test, one bit higher, finds those cells.
//
// It divides by nothing, and so checks totals.cpp. Time and memory are linear in the cells.
#include "family/spray/working.hpp"

namespace gridtally::spray {
namespace {

// The given bit of the sum of field - base over each cell's cross. `shown` may be null, or gets the
// sums themselves, which fit a word if there is a plan.
Numbers cross_bits(const Numbers& field, i64 base, int bit, Context& context, Numbers* shown) {
  const Totals sums = totals_of(field, base, context);
  Numbers bits(field.rows(), field.columns());
  if (shown != nullptr) *shown = bits;
  for (Index r = 0; r < field.rows(); ++r)
    for (Index c = 0; c < field.columns(); ++c) {
      const i128 sum = cross_sum(field, base, sums, {r, c});
      bits(r, c) = static_cast<i64>(sum >> bit & 1);
      if (shown != nullptr) (*shown)(r, c) = static_cast<i64>(sum);
    }
  return bits;
}

}  // namespace

Numbers place_by_parity(const Numbers& field, i64 base, Context& context, Working* working) {
  if (working == nullptr) return cross_bits(field, base, 0, context, nullptr);
  working->placed = cross_bits(field, base, 0, context, &working->crosses);
  return working->placed;
}

Numbers solve_by_parity(const Numbers& field, const Options& options, Context& context,
                        Working* working) {
  Numbers plan = place_by_parity(field, options.base, context, working);
  Numbers rest = field_of(plan, 0, context);
  for (Index i = 0; i < rest.size(); ++i) rest[i] = field[i] - rest[i];
  const Numbers is_negative = cross_bits(rest, options.base, 1, context,
                                         working == nullptr ? nullptr : &working->crosses_of_rest);
  for (Index i = 0; i < plan.size(); ++i) plan[i] *= 1 - 2 * is_negative[i];
  if (!fits(plan, field, options, context))
    throw NoSolution("the only plan that the parities allow does not fit");
  return plan;
}

}  // namespace gridtally::spray
