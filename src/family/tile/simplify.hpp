// The plainest form of a question, so that the way of asking does not change its cost.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// For any board: without the pieces of which there are none, and with dominoes in their usual
// order.
Problem without_absent_pieces(Problem problem);

// For its own board: also without the pieces that no tiling has room for, and without a supply that
// the area alone settles. A tallied kind that goes is tallied no more. For dominoes,
// the weights of pieces, the given pieces and the bans all become weights by place.
Problem simplified(Problem problem);

// By shape of the simplified problem: the same shape in the problem as it was asked.
std::vector<u32> shapes_as_asked(const Problem& plain, const Problem& asked);

// A solid that is one cube thick, as a board of squares with the pieces that lie flat on it. Its
// counts are the same, and its cells are not. Nothing for any other problem.
std::optional<Problem> in_a_plane(const Problem& problem);

}  // namespace gridtally::tile
