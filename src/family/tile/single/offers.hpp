// What the ladders that find, list and sample tilings share.
#pragma once

#include "family/tile/solvers.hpp"
#include "family/tile/sweep_cost.hpp"
#include "family/tile/tilings.hpp"

namespace gridtally::tile {

using Tiling = std::vector<Placement>;

Cost over_the_board(const Cost& each_cell, const Wanted& wanted);
// To check and print the tilings that are wanted.
Cost output_cost(const Wanted& wanted);

// A sweep that is kept whole, and then walked back for each tiling.
template <class Result>
Offer<Result> offer_paths(const Wanted& wanted, Context& context, std::function<Result()> work) {
  const auto cost = [&](bool closely) {
    constexpr double kSecondsPerStep = 4e-7, kSecondsPerMove = 1e-7;
    const Problem& problem = wanted.problem;
    const double walk =
        area(problem.board) * (kSecondsPerStep + kSecondsPerMove * problem.shapes.size());
    return sweep_cost(problem, {.keeps_all = true, .closely = closely}, context)
        .then({walk * wanted.tilings})
        .then(output_cost(wanted));
  };
  return {cost(false), std::move(work), [cost] { return cost(true); }};
}

bool sweep_fits(const Problem& problem, double patience, Context& context);

// `lowered` must last as long as `solutions` does.
Tilings tilings_of(const Lowered& lowered, const Stream<cover::Solution>& solutions,
                   const Context& context);

std::shared_ptr<TilingSearch> start_search(const Wanted& wanted, Context& context);
std::shared_ptr<TilingPaths> sweep_whole(const Wanted& wanted, Context& context);
// A fraction of a second's worth.
i64 short_search_nodes(const cover::Search& search);
Tilings tilings_by_search(const std::shared_ptr<TilingSearch>& all, const Context& context);
Tilings tilings_by_sweep(const Wanted& wanted, Context& context);

inline Features features_wanted(const Wanted& wanted) { return features_of(wanted.problem); }
inline std::string_view smaller_board(const Wanted& /*wanted*/) {
  return "a smaller board would help";
}

}  // namespace gridtally::tile
