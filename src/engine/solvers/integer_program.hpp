// Integer programs, through CBC. Its arithmetic is floating point, so callers check what it finds.
#pragma once

#include "run/context.hpp"

#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace gridtally {

struct IntegerProgram {
  struct Variable {
    double lowest, highest, cost = 0;
    bool whole = true;
  };
  struct Row {
    std::vector<std::pair<int, double>> terms;
    double lowest, highest;
  };
  struct Result {
    std::optional<std::vector<i64>> values;
    bool finished = false;  // so that the values are optimal, or there are none
    double bound = 0;       // on the cost, from below
    // With `confirms`: a whole bound that rests on no rounding. Infinite if there are no values.
    double exact_bound = -HUGE_VAL;

    // `bound`, for costs that are whole.
    double whole_bound() const {
      constexpr double kSolverRounding = 1e-4;  // must not lift it to the next whole number
      return std::ceil(bound - kSolverRounding);
    }
  };

  int add(Variable variable) {
    variables.push_back(variable);
    return static_cast<int>(variables.size()) - 1;
  }
  // Starts from `known` if it is given. Returns unfinished at the deadline, or past `most_pivots`.
  Result minimise(Context& context, const std::vector<i64>& known = {}) const;

  std::vector<Variable> variables;
  std::vector<Row> rows;
  // Finds rows that a fractional point breaks and no solution does. It replaces CBC's general cuts.
  std::function<std::vector<Row>(std::span<const double>)> cuts;
  // Of the simplex method, in all. Unlike a deadline, it stops every run at the same point.
  i64 most_pivots = INT64_MAX;
  // Whether to check the bound in whole numbers, as far as that is cheap. All numbers of the
  // program and its cuts must then be whole, each variable bounded, and only the whole ones may
  // cost.
  bool confirms = false;
};

}  // namespace gridtally
