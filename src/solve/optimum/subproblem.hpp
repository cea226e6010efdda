// What is left of a cover when most of a solution stays as it is.
#pragma once

#include "solve/optimum/flat.hpp"

namespace gridtally::cover {

// The ways to complete `rest` by some of the candidates, which are its options. Each of them must
// fit beside `rest`, and they must meet every item that is short. Its one order follows `place_of`.
Cover subproblem(const FlatCover& flat, const Partial& rest, std::span<const u32> candidates,
                 std::span<const u32> place_of);

}  // namespace gridtally::cover
