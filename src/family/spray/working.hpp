// What the methods for an open field find on their way, so that it can be shown.
#pragma once

#include "family/spray/field.hpp"

#include <array>

namespace gridtally::spray {

// So many others each add `overlap` times their strength to the sum over a sprayer's cross.
struct Others {
  Index overlap = 0;
  Index count = 0;
  Index positive = 0;  // in the sum that was found
};

// The test of one sprayer's sign, by method enumerate.
struct SignTest {
  Cell cell;
  i64 wanted = 0;                // its cross sum, less what it would add as a fertiliser
  std::array<Others, 3> others;  // in its row, in its column, and outside its cross
  bool is_sum = false;
};

// It means something only once a plan has been found. Each method fills in its own members.
struct Working {
  // Of totals: those of the field less the base, and those of the plan.
  Totals of_field, of_plan;
  // Of parity and enumerate: the sums over the crosses, and 1 where those are odd.
  Numbers crosses, placed;
  // Of parity: the sums over the crosses once a +1 at each sprayer is taken away.
  Numbers crosses_of_rest;
  // Of enumerate.
  std::vector<SignTest> signs;
};

// As `solve`, by a method whose working can be shown. Throws BadInput if the field has none.
Solution solve(const Numbers& field, const Options& options, const Run& run, Working& working);

}  // namespace gridtally::spray
