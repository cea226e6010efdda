// The field as an integer program for CBC, where the search of the range is too long.
//
// There is a variable for each strength and for each segment's total, so that a reading is a row of
// three terms. To count sources, each cell also has two flags, for positive and for negative.
//
// Time: exponential at worst. Memory: linear in the cells, and the solver's tree.
#include "engine/solvers/integer_program.hpp"
#include "family/spray/field.hpp"
#include "lattice/segments.hpp"

namespace gridtally::spray {
namespace {

// CBC takes a value within 1e-7 of an integer for that integer. The range is a coefficient where
// sources are counted, and bounds every sum, so its "infeasible" is evidence only while even the
// largest sum leaves that error far below 1.
constexpr double kLargestTrustedSum = 1e4;
// Past this, that error is finer than a double can hold.
constexpr double kLargestTried = 1e9;

// Adds the two flags of the strength x, and enters them in the row that counts the sources. With
// neither set, x is 0; with one, it is from 1 to `highest` or from `lowest` to -1.
void add_sign_flags(IntegerProgram& program, int x, double lowest, double highest,
                    IntegerProgram::Row& sources) {
  const int positive = program.add({0, 1});
  const int negative = program.add({0, 1});
  program.rows.push_back({{{positive, 1}, {negative, 1}}, 0, 1});
  program.rows.push_back({{{x, 1}, {positive, -1}, {negative, -lowest}}, 0, HUGE_VAL});
  program.rows.push_back({{{x, 1}, {positive, -highest}, {negative, 1}}, -HUGE_VAL, 0});
  sources.terms.insert(sources.terms.end(), {{positive, 1}, {negative, 1}});
}

}  // namespace

Verdict solve_by_program(const Numbers& field, const Options& options, const Numbers& known,
                         Context& context) {
  const double lowest = options.lowest;
  const double highest = options.highest;
  const double strongest = std::max(-lowest, highest);
  if (strongest > kLargestTried) return {};
  const Segments segments(open_cells(field));
  IntegerProgram program;
  // Variable s is the total of segment s, and row s will say that its strengths sum to that.
  for (Index s = 0; s < segments.size(); ++s) {
    const double length = segments.members[s].size();
    const int total = program.add({length * lowest, length * highest});
    program.rows.push_back({{{total, -1}}, 0, 0});
  }
  const double wanted_sources = options.sources.value_or(0);
  IntegerProgram::Row sources{{}, wanted_sources, wanted_sources};
  std::vector<int> variable_at(field.size());
  for (Index i = 0; i < field.size(); ++i) {
    if (field[i] == kWall) continue;
    const int x = program.add(known[i] == kUnknown
                                  ? IntegerProgram::Variable{lowest, highest}
                                  : IntegerProgram::Variable{1.0 * known[i], 1.0 * known[i]});
    variable_at[i] = x;
    const int across = segments.across[i];
    const int down = segments.down[i];
    for (const int segment : {across, down}) program.rows[segment].terms.emplace_back(x, 1);
    if (field[i] != kUnknown) {
      const double reading = field[i] - options.base;
      program.rows.push_back({{{across, 1}, {down, 1}, {x, -1}}, reading, reading});
    }
    if (options.sources) add_sign_flags(program, x, lowest, highest, sources);
  }
  if (options.sources) program.rows.push_back(sources);

  program.confirms = true;
  const IntegerProgram::Result result = program.minimise(context);
  if (!result.values) {
    context.check();
    const bool trusted = strongest * (field.rows() + field.columns()) <= kLargestTrustedSum;
    if (result.exact_bound == HUGE_VAL) return {.decided = true};
    return {.has_none_by_rounding = result.finished && trusted};
  }
  Numbers plan = known;
  for (Index i = 0; i < plan.size(); ++i)
    if (field[i] != kWall) plan[i] = (*result.values)[variable_at[i]];
  if (!fits(plan, field, options, context)) return {};
  return {.decided = true, .plan = std::move(plan)};
}

}  // namespace gridtally::spray
