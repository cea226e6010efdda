#include "family/tile/single/offers.hpp"

#include "family/tile/lower.hpp"
#include "family/tile/task.hpp"

namespace gridtally::tile {

TilingCover::TilingCover(Problem problem, std::span<const int> symmetries, bool detour,
                         Context& context) {
  problem.detour = detour;
  Lowered lowered = lower(problem, symmetries, context);
  part = {{.cover = std::move(lowered.cover),
           .seed = problem.seed,
           .hints = {.smaller = smaller_covers(problem, context)}},
          cover::first_choices(std::ssize(lowered.placements))};
  placements = std::make_shared<const std::vector<Placement>>(std::move(lowered.placements));
}

Tiling tiling_of(const cover::Solution& solution, std::span<const Placement> placements) {
  Tiling tiling;
  tiling.reserve(solution.size());
  for (const u32 choice : solution) tiling.push_back(placements[choice]);
  return tiling;
}

Cost over_the_board(const Cost& each_cell, const Wanted& wanted) {
  const double cells = area(wanted.problem.board);
  return {each_cell.seconds * cells, each_cell.bytes * cells};
}

}  // namespace gridtally::tile
