// What the methods for sprayers share.
#pragma once

#include <gridtally/spray.hpp>

#include "board/cells.hpp"

namespace gridtally::spray {

constexpr i64 kLargestValue = 1'000'000'000'000'000'000;

inline bool is_number(i64 value) { return value > kUnknown; }

// Sums of field - base, for a field with every cell read.
struct Totals {
  std::vector<i128> rows, columns;
  i128 all = 0;
};
Totals totals_of(const Numbers& field, i64 base, Context& context);

Numbers field_of(const Numbers& plan, i64 base, Context& context);
Index count_sources(const Numbers& plan);
// Whether the plan keeps to the options and gives every reading of the field.
bool fits(const Numbers& plan, const Numbers& field, const Options& options, Context& context);

// These three take a field without walls or gaps, of two or more rows and columns. The first two
// throw NoSolution with the reason.
Numbers solve_by_totals(const Numbers& field, const Options& options, Context& context);
// For even sides and strengths within -1..1.
Numbers solve_by_parity(const Numbers& field, const Options& options, Context& context);
// In words: the single readings whose change would make a plan fit.
std::string suggest_repairs(const Numbers& field, const Options& options, Context& context);

}  // namespace gridtally::spray
