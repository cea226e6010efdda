#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// Tries to tile a large rectangle as a patchwork of small ones, which spares a search from
// discovering an early mistake at the far end. Finding nothing proves nothing.
std::optional<std::vector<Placement>> find_by_blocks(const Problem& problem, Context& context);

// The same for the box of any board, without a thought for walls, rules, weights by place, or given
// and banned pieces.
std::optional<std::vector<Placement>> patchwork_of_box(const Problem& problem, Context& context);

}  // namespace gridtally::tile
