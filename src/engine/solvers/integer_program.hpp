// Integer programs, through CBC. Its arithmetic is floating point, so callers check what it finds.
#pragma once

#include "run/context.hpp"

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
};

}  // namespace gridtally
