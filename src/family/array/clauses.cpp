// Each node of each factor's diagram is a variable, which says that the values so far lead there.
#include "family/array/clauses.hpp"

#include "arith/random.hpp"
#include "engine/solvers/sat.hpp"

#include <numeric>

namespace gridtally::array {

cover::Solution by_clauses(const Problem& problem, u64 seed, Context& context) {
  constexpr double kBytesPerClause = 100;
  const Index values = problem.values();
  Sat sat(context);
  // The solver tries its variables in their order, so the seed shuffles that.
  std::vector<int> has(problem.size() * values);  // by choice
  for (int& variable : has) variable = sat.new_variable();
  Random random(seed);
  for (Index cell = 0; cell < problem.size(); ++cell) {
    std::span<int> own(&has[cell * values], values);
    random.shuffle(own);
    sat.add(own);
    sat.at_most_one(own);
    if (problem.fixed[cell] != cover::kNone) sat.add({own[problem.fixed[cell]]});
  }
  std::vector<u32> cells(problem.size());
  std::iota(cells.begin(), cells.end(), 0);
  Diagrams diagrams(values, context);
  const Factors factors = problem.factors(cells, false, Split::kAlways, diagrams);
  double clauses = 0;
  for (const auto& [scope, root] : factors.nodes) {
    std::map<u32, int> level{{root, sat.new_variable()}};
    sat.add({level[root]});
    for (Index place = 0; place < std::ssize(scope); ++place) {
      const u32 nothing = diagrams.nothing(std::ssize(scope) - place - 1).node;
      diagrams.spend(100 * std::ssize(level));
      context.require_memory(kBytesPerClause * (clauses += std::ssize(level) * values),
                             "the search");
      for (const auto& [node, is_there] : std::exchange(level, {}))
        for (Index value = 0; value < values; ++value) {
          const u32 next = diagrams.after({node}, value).node;
          const int has_value = has[scope[place] * values + value];
          if (next == Edge::kForbidden) sat.add({-is_there, -has_value});
          if (next == Edge::kForbidden || next == nothing) continue;
          if (!level.contains(next)) level[next] = sat.new_variable();
          sat.add({-is_there, -has_value, level[next]});
        }
    }
  }
  if (!factors.constant.is_allowed() || !sat.solve())
    throw NoSolution("there is none; the search has tried every way");
  cover::Solution solution;
  for (u32 choice = 0; choice < has.size(); ++choice)
    if (sat.value(has[choice])) solution.push_back(choice);
  return solution;
}

}  // namespace gridtally::array
