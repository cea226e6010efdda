// What the verbs for single tilings and for shares have in common: their way to
// solve/solutions.hpp.
#pragma once

#include "family/tile/sweep_cost.hpp"
#include "family/tile/tilings.hpp"
#include "solve/solutions.hpp"

#include <memory>
#include <span>
#include <vector>

namespace gridtally::tile {

using Tiling = std::vector<Placement>;

// The choices of the part are places in `placements`, which ascend.
struct TilingCover {
  TilingCover(Problem problem, std::span<const int> symmetries, bool detour, Context& context);

  cover::Part part;
  std::shared_ptr<const std::vector<Placement>> placements;
};
Tiling tiling_of(const cover::Solution& solution, std::span<const Placement> placements);

// What make() offers, unless a smaller board shows that no sweep of this one can be kept. That
// spares the list of its placements. With a supply, a search may yet answer.
template <class Make>
auto unless_too_large(const Problem& problem, const cover::Asking& asking, Context& context,
                      Make make) {
  using Planned = decltype(make());
  if (asking.method != cover::kBySearch && !problem.limited() &&
      is_priced_by_a_smaller_board(problem)) {
    const Cost cost = sweep_cost(problem, {.keeps_all = true}, context);
    if (!context.affords(cost.least()))
      return Planned{cover::kBySweep, {cost, [make] { return make().offer.work(); }}};
  }
  return make();
}

Cost over_the_board(const Cost& each_cell, const Wanted& wanted);

inline Features any_tiling_and(Features more) {
  more.insert(more.end(), {kWeights, kZeroWeight, kPieceWeights});
  return any_cover_and(more);
}
inline Features features_wanted(const Wanted& wanted) { return features_of(wanted.problem); }
inline std::string_view smaller_board(const Wanted& /*wanted*/) {
  return "a smaller board would help";
}

}  // namespace gridtally::tile
