// The cover as an integer program for CBC: a variable for each option, and a row for each item. One
// more variable counts the units of cost, so that CBC rounds its bounds up to the next of them.
//
// Its proofs are in floating point, with tolerances near 1e-7. So it is asked only where all
// coefficients are small whole numbers, and costs that differ at all differ by far more than that.
// Even then its bound counts as exact only as far as it has been confirmed in whole numbers.
#include "engine/solvers/integer_program.hpp"
#include "solve/optimum/solvers.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

double or_infinite(Index most) { return most == kMany ? HUGE_VAL : static_cast<double>(most); }

// Above the least cost, in a solution that would be better than the best. It may be negative.
double most_units(const Minimisation& problem) {
  const i64 units = (problem.ceiling() - problem.costs.least) / problem.costs.unit;
  return static_cast<double>(units);
}

IntegerProgram program_of(const Minimisation& problem) {
  constexpr i64 kLargestCoefficient = 1000;
  const FlatCover& flat = problem.flat;
  IntegerProgram program{.confirms = true};
  const auto add_term = [&](u32 variable, i64 coefficient) {
    if (std::abs(coefficient) > kLargestCoefficient)
      throw OverLimit("the numbers here are too large for method cbc; try another method");
    if (coefficient != 0) program.rows.back().terms.emplace_back(variable, coefficient);
  };
  for (u32 item = 0; item < flat.size(); ++item) {
    const Range& range = flat.ranges[item];
    if (range.is_free()) continue;
    program.rows.push_back(
        {.lowest = static_cast<double>(range.least), .highest = or_infinite(range.most)});
    for_each_distinct(flat.meeting[item], add_term);
  }
  const auto least = static_cast<double>(problem.costs.least);
  program.rows.push_back({.lowest = least, .highest = least});
  for (u32 option = 0; option < flat.options.size(); ++option)
    add_term(program.add({.lowest = 0, .highest = flat.is_usable(option) ? 1.0 : 0.0}),
             problem.costs.of_option[option]);
  add_term(program.add({.lowest = 0, .highest = most_units(problem), .cost = 1}),
           -problem.costs.unit);
  return program;
}

class LongerPrograms final : public Solver {
 public:
  explicit LongerPrograms(Minimisation& problem) : problem_(problem) {}

  bool work(double seconds) override {
    constexpr double kSecondsPerPivot = 4e-5, kMoreForAnEntry = 1e-8, kMoreForARow = 1e-7;
    constexpr double kBytesPerEntry = 600;  // CBC's copies of the program, and its tree
    constexpr double kMostPivots = 1e18;
    const auto entries = static_cast<double>(problem_.flat.options.targets.size());
    const auto rows = static_cast<double>(problem_.flat.size());
    const double pivots =
        seconds / (kSecondsPerPivot + kMoreForAnEntry * entries + kMoreForARow * rows);
    if (pivots < rows) return true;  // too few for even the relaxation
    problem_.context.require_memory(kBytesPerEntry * entries, "method cbc");
    IntegerProgram program = program_of(problem_);
    program.most_pivots = static_cast<i64>(std::min(pivots, kMostPivots));
    const IntegerProgram::Result result = program.minimise(problem_.context);
    if (result.values) {
      Solution options;
      for (u32 option = 0; option < problem_.flat.options.size(); ++option)
        if ((*result.values)[option] != 0) options.push_back(option);
      problem_.offer(std::move(options));
    }
    const auto cost_at = [&](double units) {
      const double in_range = std::max(0.0, std::min(units, most_units(problem_) + 1));
      return problem_.costs.least + problem_.costs.unit * std::llround(in_range);
    };
    problem_.raise_bound(cost_at(result.exact_bound));
    problem_.raise_rounded_bound(cost_at(result.whole_bound()));
    return true;
  }

 private:
  Minimisation& problem_;
};

}  // namespace

std::unique_ptr<Solver> program_solver(Minimisation& problem) {
  return std::make_unique<LongerPrograms>(problem);
}

}  // namespace gridtally::cover
