#include "family/tile/single/offers.hpp"

#include "model/classes.hpp"

namespace gridtally::tile {

Cost over_the_board(const Cost& each_cell, const Wanted& wanted) {
  const double cells = area(wanted.problem.board);
  return {each_cell.seconds * cells, each_cell.bytes * cells};
}

Cost output_cost(const Wanted& wanted) {
  constexpr double kSecondsPerCell = 5e-8;
  return {kSecondsPerCell * area(wanted.problem.board) * wanted.tilings};
}

bool sweep_fits(const Problem& problem, double patience, Context& context) {
  constexpr double kMargin = 4;  // for the error of the estimate
  if (supply_explodes(problem)) return false;
  try {
    const Cost cost = sweep_cost(problem, {.keeps_all = true}, context);
    return cost.seconds < patience && context.has_room(kMargin * cost.bytes);
  } catch (const OverLimit&) {
    context.check();
    return false;
  }
}

Tilings tilings_of(const Lowered& lowered, const Stream<cover::Solution>& solutions,
                   const Context& context) {
  std::shared_ptr<cover::Classes> classes;
  if (!lowered.cover.symmetries.empty())
    classes = std::make_shared<cover::Classes>(lowered.cover.symmetries, context);
  return [&lowered, solutions, classes]() -> std::optional<Tiling> {
    while (std::optional<cover::Solution> solution = solutions()) {
      if (classes) solution = classes->meet(*solution);
      if (solution) return lowered.tiling(*solution);
    }
    return {};
  };
}

std::shared_ptr<TilingSearch> start_search(const Wanted& wanted, Context& context) {
  context.require("search", search_cost(wanted.problem));
  return std::make_shared<TilingSearch>(lower(wanted.problem, wanted.symmetries, context), context);
}

std::shared_ptr<TilingPaths> sweep_whole(const Wanted& wanted, Context& context) {
  return std::make_shared<TilingPaths>(lower(wanted.problem, wanted.symmetries, context), false,
                                       context);
}

i64 short_search_nodes(const cover::Search& search) { return 100'000 + 4 * search.items(); }

Tilings tilings_by_search(const std::shared_ptr<TilingSearch>& all, const Context& context) {
  const auto solutions = [all]() -> std::optional<cover::Solution> {
    const std::vector<u32>* options = all->search.next();
    if (options == nullptr) return {};
    cover::Solution solution = *options;
    std::ranges::sort(solution);
    return solution;
  };
  return tilings_of(all->lowered, solutions, context);
}

Tilings tilings_by_sweep(const Wanted& wanted, Context& context) {
  const std::shared_ptr<TilingPaths> all = sweep_whole(wanted, context);
  return tilings_of(
      all->lowered, [all] { return all->paths.next(); }, context);
}

}  // namespace gridtally::tile
