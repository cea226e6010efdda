// The ways to work on a minimisation, which must outlive them. Each file says how its own goes.
#pragma once

#include "solve/optimum/minimisation.hpp"

#include <memory>

namespace gridtally::cover {

// A way to better solutions, or to a higher bound.
class Solver {
 public:
  virtual ~Solver() = default;
  // Works for about so long, by a model and not by the clock, so that runs repeat. False if more
  // time would not help. It may throw OverLimit, which says the same.
  virtual bool work(double seconds) = 0;
};

// Adds options to these, one for each item that is short, and offers the result if it is a
// solution.
void complete_greedily(Minimisation& problem, const Solution& start = {});

// Each of these three can settle a problem by itself.
std::unique_ptr<Solver> sweep_solver(Minimisation& problem);
std::unique_ptr<Solver> search_solver(Minimisation& problem);
std::unique_ptr<Solver> program_solver(Minimisation& problem);
// These two only raise the bound. The first also improves the prices.
std::unique_ptr<Solver> price_fitter(Minimisation& problem);
std::unique_ptr<Solver> relaxation_solver(Minimisation& problem);
// This one only lowers the cost of the best.
std::unique_ptr<Solver> repair_solver(Minimisation& problem);

}  // namespace gridtally::cover
