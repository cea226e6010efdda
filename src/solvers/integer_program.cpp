#include "solvers/integer_program.hpp"

#include <CbcEventHandler.hpp>
#include <CbcHeuristic.hpp>
#include <CbcHeuristicDiveCoefficient.hpp>
#include <CbcModel.hpp>
#include <CglGomory.hpp>
#include <CglZeroHalf.hpp>
#include <ClpEventHandler.hpp>
#include <OsiClpSolverInterface.hpp>

namespace gridtally {
namespace {

bool must_stop(const Context& context) { return context.cancelled() || context.out_of_time(); }

struct TreeWatch : CbcEventHandler {
  explicit TreeWatch(const Context& watched) : context(&watched) {}
  CbcEventHandler* clone() const override { return new TreeWatch(*this); }
  using CbcEventHandler::event;
  CbcAction event(CbcEvent which) override {
    return (which == node || which == treeStatus) && must_stop(*context) ? stop : noAction;
  }
  const Context* context;
};

// A deadline stops only the first relaxation: in the tree, one that is cut short could pass for
// infeasible. A cancelled run has no result to spoil.
struct SimplexWatch : ClpEventHandler {
  SimplexWatch(const Context& watched, const std::atomic<bool>& active)
      : context(&watched), armed(&active) {}
  ClpEventHandler* clone() const override { return new SimplexWatch(*this); }
  int event(Event which) override {
    return which == endOfIteration && (*armed ? must_stop(*context) : context->cancelled()) ? 0
                                                                                            : -1;
  }
  const Context* context;
  const std::atomic<bool>* armed;
};

void load(const IntegerProgram& program, OsiClpSolverInterface& solver) {
  std::vector<int> rows, columns;
  std::vector<double> values, row_lows, row_highs, lows, highs, costs;
  for (const IntegerProgram::Row& row : program.rows) {
    for (const auto& [variable, value] : row.terms)
      rows.push_back(row_lows.size()), columns.push_back(variable), values.push_back(value);
    row_lows.push_back(std::max(row.lowest, -COIN_DBL_MAX)),
        row_highs.push_back(std::min(row.highest, COIN_DBL_MAX));
  }
  for (const auto& variable : program.variables)
    lows.push_back(variable.lowest), highs.push_back(variable.highest),
        costs.push_back(variable.cost);
  CoinPackedMatrix matrix(false, rows.data(), columns.data(), values.data(),
                          static_cast<int>(values.size()));
  matrix.setDimensions(static_cast<int>(row_lows.size()), static_cast<int>(lows.size()));
  solver.loadProblem(matrix, lows.data(), highs.data(), costs.data(), row_lows.data(),
                     row_highs.data());
  for (int i = 0; i < solver.getNumCols(); ++i)
    if (program.variables[i].whole) solver.setInteger(i);
  solver.messageHandler()->setLogLevel(0);
  ClpSolve quietly;
  quietly.setSpecialOption(2, 1);  // or it would take over Ctrl-C
  solver.setSolveOptions(quietly);
}

}  // namespace

IntegerProgram::Result IntegerProgram::minimise(Context& context, const std::vector<i64>& known,
                                                int most_nodes) const {
  static std::timed_mutex coin;  // COIN-OR has globals
  std::unique_lock lock(coin, std::defer_lock);
  Result result{known.empty() ? std::nullopt : std::optional(known), false, -HUGE_VAL};
  while (!lock.try_lock_for(std::chrono::milliseconds(50)) && !must_stop(context)) continue;
  if (context.cancelled()) throw Interrupted();
  if (context.out_of_time()) return result;

  OsiClpSolverInterface solver;
  load(*this, solver);
  std::atomic<bool> at_root = true;
  const SimplexWatch simplex_watch(context, at_root);
  solver.getModelPtr()->passInEventHandler(&simplex_watch);
  solver.initialSolve();
  at_root = false;
  if (context.cancelled()) throw Interrupted();
  if (context.out_of_time()) return result;
  result.bound = solver.isProvenOptimal() ? solver.getObjValue() : result.bound;

  CbcModel model(solver);
  model.setLogLevel(0);
  model.setMaximumNodes(most_nodes);
  if (context.run().deadline) {
    model.setUseElapsedTime(true);
    model.setMaximumSeconds(
        std::chrono::duration<double>(*context.run().deadline - Context::Clock::now()).count());
  }
  const TreeWatch tree_watch(context);
  model.passInEventHandler(&tree_watch);
  CglGomory gomory;
  CglZeroHalf zero_half;
  CbcRounding rounding(model);
  model.addCutGenerator(&gomory, -99, "Gomory");
  model.addCutGenerator(&zero_half, -99, "ZeroHalf");
  CbcHeuristicDiveCoefficient dive(model);
  model.addHeuristic(&rounding);
  model.addHeuristic(&dive);
  const std::vector<double> start(known.begin(), known.end());
  if (!known.empty())
    model.setBestSolution(start.data(), static_cast<int>(start.size()), COIN_DBL_MAX, true);
  model.branchAndBound();
  if (context.cancelled()) throw Interrupted();
  result.finished = model.status() == 0 &&
                    (model.isProvenOptimal() || model.isProvenInfeasible()) &&
                    !context.out_of_time();
  if (model.status() != 0) result.bound = std::max(result.bound, model.getBestPossibleObjValue());
  if (const double* best = model.bestSolution()) {
    result.values.emplace(variables.size());
    std::transform(best, best + variables.size(), result.values->begin(),
                   [](double value) { return std::llround(value); });
  }
  return result;
}

}  // namespace gridtally
