// What the methods for sprayers share.
#pragma once

#include <gridtally/spray.hpp>

#include "lattice/cells.hpp"

namespace gridtally::spray {

constexpr i64 kLargestValue = 1'000'000'000'000'000'000;

inline bool is_number(i64 value) { return value > kUnknown; }

inline Cells open_cells(const Numbers& grid) {
  Cells cells(grid.rows(), grid.columns());
  for (Index i = 0; i < cells.size(); ++i) cells[i] = grid[i] != kWall;
  return cells;
}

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

// The sum of field - base over a cell's row and column.
inline i128 cross_sum(const Numbers& field, i64 base, const Totals& sums, Cell cell) {
  return sums.rows[cell.row] + sums.columns[cell.column] - field(cell.row, cell.column) + base;
}

struct Working;  // may be null

// These take a field without walls or gaps, of two or more rows and columns. Those that solve throw
// NoSolution with the reason.
Numbers solve_by_totals(const Numbers& field, const Options& options, Context& context,
                        Working* working);
// These three are for even sides and strengths within -1..1. The first puts 1 at each sprayer.
Numbers place_by_parity(const Numbers& field, i64 base, Context& context, Working* working);
Numbers solve_by_parity(const Numbers& field, const Options& options, Context& context,
                        Working* working);
Numbers solve_by_enumeration(const Numbers& field, const Options& options, Context& context,
                             Working* working);
// In words: the single readings whose change would make a plan fit.
std::string suggest_repairs(const Numbers& field, const Options& options, Context& context);

// These take any field.
enum class Prime { kUsual, kOther };
Cost elimination_cost(const Numbers& field, const Options& options);
// Throws NoSolution, naming readings that contradict each other.
Solution solve_by_elimination(const Numbers& field, const Options& options, Prime prime,
                              Context& context);
mpz_class count_by_elimination(const Numbers& field, const Options& options, Prime prime,
                               Context& context);

// Whether a brief search finds a plan.
bool surely_has_plan(const Numbers& field, const Options& options, Context& context);
// A base with which there is a plan, if one is soon found.
std::optional<i64> other_base(const Numbers& field, Options options, const Run& run);

// Of the size of a rectangle, within the range, and with the number of sources if one is given.
Numbers random_plan(const Board& size, double wall_share, const Options& options, u64 seed,
                    const Run& run);

// What a search knows at its end. If it has decided and has no plan, there is none.
struct Verdict {
  bool decided = false;
  std::optional<Numbers> plan = {};
  bool has_none_by_rounding = false;  // which is strong evidence, and decides nothing
};

// These two look for a plan that keeps the strengths of `known` that are not kUnknown.
// Exact, for few open strengths in any range.
Verdict solve_by_polytope(const Numbers& field, const Options& options, const Numbers& known,
                          Context& context);
// In floating point, for many. It rules a plan out only where that is confirmed in whole numbers.
Verdict solve_by_program(const Numbers& field, const Options& options, const Numbers& known,
                         Context& context);

}  // namespace gridtally::spray
