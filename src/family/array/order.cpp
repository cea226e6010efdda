#include "family/array/order.hpp"

#include "lattice/directions.hpp"

#include <algorithm>

namespace gridtally::array {
namespace {

std::vector<u32> steps_along(const std::vector<u32>& order, const Problem& problem,
                             Index symmetry) {
  std::vector<u32> steps(order.size(), cover::kNone);
  for (u32 next = 0; const u32 first : order) {
    if (steps[first] != cover::kNone) continue;
    for (u32 cell = first; steps[cell] == cover::kNone;
         cell = symmetry == 0 ? cell : problem.symmetries[symmetry][cell])
      steps[cell] = next;
    ++next;
  }
  return steps;
}

// About the states of all the steps, if a value were kept until the last window on it is full.
double load_of(const std::vector<u32>& steps, const Problem& problem) {
  constexpr int kWidest = 900;  // so that the sum is finite
  std::vector<u32> by_grid(problem.sheet.board.rows() * problem.sheet.board.columns());
  for (Index i = 0; i < problem.size(); ++i) by_grid[problem.place_of(problem.cells[i])] = steps[i];
  std::vector<u32> last(steps.size());  // by step
  for (const Placed& rule : problem.rules)
    for (Index place = 0; place < rule.places.size(); ++place) {
      u32 end = 0;
      for (const u32 cell : rule.places[place]) end = std::max(end, by_grid[cell]);
      for (const u32 cell : rule.places[place])
        last[by_grid[cell]] = std::max(last[by_grid[cell]], end);
    }
  std::vector<int> ending(steps.size());
  double load = 0;
  int width = 0;
  for (u32 step = 0; step < steps.size(); ++step) {
    ++ending[std::max(last[step], step)];
    width += 1 - ending[step];
    load += std::ldexp(1, std::min(width, kWidest));
  }
  return load;
}

}  // namespace

// Under a symmetry, the images of a row may be the whole border, so diagonals are tried too.
std::vector<u32> steps_of_cells(const Problem& problem, const automata::Lowering& lowering,
                                std::optional<int> side, Context& context) {
  const auto geometry = geometry_of(problem.sheet.board);
  if (side) return steps_along(order_along(problem.cells, *geometry, *side), problem, 0);
  std::vector<u32> best;
  double least = HUGE_VAL;
  const auto consider = [&](std::vector<u32> order) {
    context.check();
    if (lowering.detour) std::ranges::reverse(order);
    std::vector<u32> steps = steps_along(order, problem, lowering.symmetry);
    const double load = load_of(steps, problem);
    if (load < least) best = std::move(steps);
    least = std::min(least, load);
  };
  for (int course = 0; course < std::min(geometry->courses(), 3); ++course)
    consider(order_along(problem.cells, *geometry, course, lowering.detour));
  if (lowering.symmetry != 0) consider(order_along(problem.cells, Direction{.is_diagonal = true}));
  return best;
}

}  // namespace gridtally::array
