// Branch and bound. The relaxation, in which variables may be fractions, is solved by Clp and
// tightened by the program's own cuts, and CBC searches from there. Time and memory may be
// exponential. Most of this file makes that search stop on time, and say only what it has proved.
//
// CBC's tolerances make its "optimal" no proof. But any multipliers of the rows give a bound, which
// can be worked out exactly (Neumaier and Shcherbina, Math. Program. 99, 2004). So Clp's are
// checked in whole numbers, at the root and then at the leaves of a short search of our own.
#include "engine/solvers/integer_program.hpp"

#include <CbcEventHandler.hpp>
#include <CbcHeuristic.hpp>
#include <CbcHeuristicDiveCoefficient.hpp>
#include <CbcModel.hpp>
#include <CglGomory.hpp>
#include <CglZeroHalf.hpp>
#include <ClpEventHandler.hpp>
#include <OsiClpSolverInterface.hpp>

#include <algorithm>
#include <memory>
#include <mutex>
#include <tuple>

namespace gridtally {
namespace {

void take_solution(const CbcModel& model, IntegerProgram::Result& result) {
  const double* best = model.bestSolution();
  if (best == nullptr) return;
  result.values.emplace(model.getNumCols());
  std::transform(best, best + model.getNumCols(), result.values->begin(),
                 [](double value) { return std::llround(value); });
}

struct Allowance {
  bool is_spent() const { return pivots <= 0 || context.must_stop(); }
  const Context& context;
  i64 pivots;
};

// A relaxation that is cut short can pass for infeasible. So nothing that CBC says after the
// allowance is spent is trusted, and this keeps what it knew before.
struct TreeWatch : CbcEventHandler {
  TreeWatch(const Allowance& watched, const CbcModel& searching, IntegerProgram::Result& so_far)
      : allowance(&watched), search(&searching), result(&so_far) {}
  CbcEventHandler* clone() const override { return new TreeWatch(*this); }
  using CbcEventHandler::event;
  CbcAction event(CbcEvent which) override {
    const bool between_nodes = which == node || which == treeStatus;
    if (allowance->is_spent()) return between_nodes ? stop : noAction;
    if (search->getObjValue() < cost) {
      cost = search->getObjValue();
      take_solution(*search, *result);
    }
    if (const double bound = search->getBestPossibleObjValue(); between_nodes && bound < cost)
      result->bound = std::max(result->bound, bound);
    return noAction;
  }
  const Allowance* allowance;
  const CbcModel* search;
  IntegerProgram::Result* result;
  double cost = HUGE_VAL;
};

struct SimplexWatch : ClpEventHandler {
  explicit SimplexWatch(Allowance& watched) : allowance(&watched) {}
  ClpEventHandler* clone() const override { return new SimplexWatch(*this); }
  int event(Event which) override {
    constexpr int kStop = 0;
    constexpr int kGoOn = -1;
    if (which != endOfIteration) return kGoOn;
    --allowance->pivots;
    return allowance->is_spent() ? kStop : kGoOn;
  }
  Allowance* allowance;
};

void add_rows(const std::vector<IntegerProgram::Row>& rows, OsiClpSolverInterface& solver) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> values, lows, highs;
  for (const IntegerProgram::Row& row : rows) {
    for (const auto& [variable, value] : row.terms) {
      columns.push_back(variable);
      values.push_back(value);
    }
    starts.push_back(columns.size());
    lows.push_back(std::max(row.lowest, -COIN_DBL_MAX));
    highs.push_back(std::min(row.highest, COIN_DBL_MAX));
  }
  solver.addRows(std::ssize(rows), starts.data(), columns.data(), values.data(), lows.data(),
                 highs.data());
}

// Nothing can stop a presolve or a crash start, so they are left out where they might outlast a
// stop. The time that is left plays no part, or the solution would depend on the clock.
bool may_presolve(std::size_t rows, const Context& context) {
  constexpr std::size_t kAlwaysQuick = 5'000;  // a fraction of a second
  constexpr std::size_t kMostPresolved = 100'000;
  return rows <= (context.run().deadline ? kAlwaysQuick : kMostPresolved);
}

void load(const IntegerProgram& program, OsiClpSolverInterface& solver, const Context& context) {
  std::vector<double> lows, highs, costs;
  for (const auto& variable : program.variables) {
    lows.push_back(variable.lowest);
    highs.push_back(variable.highest);
    costs.push_back(variable.cost);
  }
  const std::vector<CoinBigIndex> no_entries(lows.size() + 1);
  solver.loadProblem(std::ssize(lows), 0, no_entries.data(), nullptr, nullptr, lows.data(),
                     highs.data(), costs.data(), nullptr, nullptr);
  add_rows(program.rows, solver);
  for (int i = 0; i < solver.getNumCols(); ++i)
    if (program.variables[i].whole) solver.setInteger(i);
  solver.messageHandler()->setLogLevel(0);
  ClpSolve quietly;
  constexpr int kInterruptHandling = 2;
  constexpr int kOff = 1;  // or it would take over Ctrl-C
  quietly.setSpecialOption(kInterruptHandling, kOff);
  if (!may_presolve(program.rows.size(), context)) {
    quietly.setPresolveType(ClpSolve::presolveOff);
    quietly.setSolveType(ClpSolve::useDual);
  }
  solver.setSolveOptions(quietly);
}

// Drops the rows from `first` on that do not hold the optimum, since they would slow every node.
void drop_slack_rows(int first, OsiClpSolverInterface& solver) {
  constexpr double kLeastSlack = 1e-6;  // above the solver's own tolerance
  std::vector<int> slack;
  for (int i = first; i < solver.getNumRows(); ++i) {
    const double value = solver.getRowActivity()[i];
    if (std::min(value - solver.getRowLower()[i], solver.getRowUpper()[i] - value) > kLeastSlack)
      slack.push_back(i);
  }
  solver.deleteRows(std::ssize(slack), slack.data());
  solver.resolve();
}

// Adds the program's cuts for as long as they pay, and returns the best bound of a relaxation.
double tighten(const IntegerProgram& program, OsiClpSolverInterface& solver,
               const Allowance& allowance) {
  constexpr double kLeastGain =
      0.01;  // a round that gains less shows that the cuts have tailed off
  double bound = -HUGE_VAL;
  while (!allowance.is_spent() && solver.isProvenOptimal()) {
    const double before = std::exchange(bound, solver.getObjValue());
    if (!program.cuts || bound < before + kLeastGain) break;
    add_rows(program.cuts({solver.getColSolution(), program.variables.size()}), solver);
    solver.resolve();
  }
  if (program.cuts && !allowance.is_spent()) drop_slack_rows(std::ssize(program.rows), solver);
  return bound;
}

// The least whole cost that these multipliers of the rows allow, within the variables' bounds. With
// a `cost_weight` of 0, a bound above 0 shows that there is no solution.
double exact_bound(const OsiClpSolverInterface& solver, const double* multipliers,
                   int cost_weight) {
  constexpr i64 kOne = i64{1} << 32;
  constexpr double kLargest = 1e9;  // of a multiplier, and of a side that a row really has
  i128 bound = 0;
  std::vector<i64> whole(solver.getNumRows());
  for (int row = 0; row < solver.getNumRows(); ++row) {
    const double side = (multipliers[row] > 0 ? solver.getRowLower() : solver.getRowUpper())[row];
    if (!(std::abs(multipliers[row]) < kLargest && std::abs(side) < kLargest)) continue;
    whole[row] = static_cast<i64>(multipliers[row] * kOne);
    bound += i128{whole[row]} * std::llround(side);
  }
  const CoinPackedMatrix& matrix = *solver.getMatrixByCol();
  for (int column = 0; column < solver.getNumCols(); ++column) {
    i128 excess = i128{kOne} * cost_weight * std::llround(solver.getObjCoefficients()[column]);
    for (auto k = matrix.getVectorFirst(column); k < matrix.getVectorLast(column); ++k)
      excess -= i128{whole[matrix.getIndices()[k]]} * std::llround(matrix.getElements()[k]);
    bound +=
        excess * std::llround((excess > 0 ? solver.getColLower() : solver.getColUpper())[column]);
  }
  const i128 rounded_up = bound / kOne + (bound % kOne > 0 ? 1 : 0);
  return static_cast<double>(rounded_up);
}

// Of the relaxation as it has just been solved.
double exact_bound(const OsiClpSolverInterface& solver) {
  if (solver.isProvenPrimalInfeasible()) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): Clp hands over an array
    const std::unique_ptr<double[]> ray(solver.getModelPtr()->infeasibilityRay());
    for (int sign = 0; sign < 2 && ray; ++sign) {
      if (exact_bound(solver, ray.get(), 0) > 0) return HUGE_VAL;
      for (double& each : std::span(ray.get(), solver.getNumRows())) each = -each;
    }
  }
  return exact_bound(solver, solver.getRowPrice(), 1);
}

// Whether a search within the allowance shows exactly that no solution costs less than `cost`.
bool confirm(double cost, OsiClpSolverInterface& solver, Allowance& allowance) {
  constexpr i64 kPivotsPerNode = 10;
  constexpr double kLeastFraction = 1e-6;
  allowance.pivots -= kPivotsPerNode;
  if (allowance.is_spent()) return false;
  solver.resolve();
  if (exact_bound(solver) >= cost) return true;
  if (!solver.isProvenOptimal()) return false;
  // The variable that is furthest from whole, and in most rows.
  int branch = -1;
  double highest = 0;
  for (int column = 0; column < solver.getNumCols(); ++column) {
    const double value = solver.getColSolution()[column];
    const double fraction = std::abs(value - std::round(value));
    if (!solver.isInteger(column) || fraction < kLeastFraction) continue;
    const double merit = fraction * solver.getMatrixByCol()->getVectorSize(column);
    if (merit > highest) std::tie(highest, branch) = std::pair(merit, column);
  }
  if (branch < 0) return false;
  const double lowest = solver.getColLower()[branch], most = solver.getColUpper()[branch];
  const double below = std::floor(solver.getColSolution()[branch]);
  bool is_confirmed = true;
  for (const auto& [from, to] : {std::pair(lowest, below), std::pair(below + 1, most)}) {
    solver.setColBounds(branch, from, to);
    is_confirmed = is_confirmed && confirm(cost, solver, allowance);
  }
  solver.setColBounds(branch, lowest, most);
  return is_confirmed;
}

}  // namespace

IntegerProgram::Result IntegerProgram::minimise(Context& context,
                                                const std::vector<i64>& known) const {
  static std::timed_mutex coin;  // COIN-OR has globals
  std::unique_lock lock(coin, std::defer_lock);
  Result result{known.empty() ? std::nullopt : std::optional(known), false, -HUGE_VAL};
  constexpr std::chrono::milliseconds kWaitBetweenChecks{50};
  while (!lock.try_lock_for(kWaitBetweenChecks) && !context.must_stop()) continue;
  if (context.cancelled()) throw Interrupted();
  if (context.out_of_time()) return result;

  OsiClpSolverInterface solver;
  load(*this, solver, context);
  Allowance allowance{context, most_pivots};
  const SimplexWatch simplex_watch(allowance);
  solver.getModelPtr()->passInEventHandler(&simplex_watch);
  solver.initialSolve();
  result.bound = tighten(*this, solver, allowance);
  if (context.cancelled()) throw Interrupted();
  if (confirms) result.exact_bound = exact_bound(solver, solver.getRowPrice(), 1);
  if (allowance.is_spent()) return result;

  CbcModel model(solver);
  model.setLogLevel(0);
  const TreeWatch tree_watch(allowance, model, result);
  model.passInEventHandler(&tree_watch);
  CglGomory gomory;
  CglZeroHalf zero_half;
  CbcRounding rounding(model);
  if (!cuts) {
    constexpr int kAtTheRootOnly = -99;  // CBC's code for how often
    model.addCutGenerator(&gomory, kAtTheRootOnly, "Gomory");
    model.addCutGenerator(&zero_half, kAtTheRootOnly, "ZeroHalf");
  }
  CbcHeuristicDiveCoefficient dive(model);
  model.addHeuristic(&rounding);
  model.addHeuristic(&dive);
  const std::vector<double> start(known.begin(), known.end());
  if (!known.empty())
    model.setBestSolution(start.data(), static_cast<int>(start.size()), COIN_DBL_MAX, true);
  model.branchAndBound();
  if (context.cancelled()) throw Interrupted();
  if (allowance.is_spent()) return result;
  result.finished = model.status() == 0 && (model.isProvenOptimal() || model.isProvenInfeasible());
  take_solution(model, result);
  if (!result.finished) return result;
  result.bound = result.values ? model.getObjValue() : HUGE_VAL;
  if (!confirms || result.exact_bound >= result.whole_bound()) return result;
  constexpr i64 kLeastPivots = 1000, kPivotsForEachToConfirm = 10;
  allowance.pivots = kLeastPivots + (most_pivots - allowance.pivots) / kPivotsForEachToConfirm;
  if (confirm(result.whole_bound(), solver, allowance)) result.exact_bound = result.whole_bound();
  return result;
}

}  // namespace gridtally
