// One tiling, by whichever of the methods that suit the problem ends first.
#pragma once

#include "engine/search/race.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

// Whether a sweep is expected to end within so many seconds.
using SweepTest = std::function<bool(double seconds)>;

// Nothing only if there is no tiling. The result depends on the problem and its seed, and not on
// the threads. Throws GiveWay for the sweep, once that is the better way on.
std::optional<std::vector<Placement>> find_by_portfolio(const Problem& problem,
                                                        const SweepTest& is_sweep_within,
                                                        Context& context);

// The same without the sweep. It ends unsettled after about so much work.
cover::Outcome<std::vector<Placement>> find_within(const Problem& problem, double work,
                                                   Context& context);

}  // namespace gridtally::tile
