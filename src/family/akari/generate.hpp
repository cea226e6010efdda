// Many puzzles from one seed.
#pragma once

#include <gridtally/akari.hpp>

#include "base/base.hpp"

namespace gridtally::akari {

// The puzzles of `generate` for a stream of seeds, less any that came before. It throws OverLimit
// when no new one turns up. The estimate is for `wanted` of them.
Stream<Puzzle> different_puzzles(Index rows, Index columns, u64 seed,
                                 const GenerateOptions& options, Run run, i64 wanted);

}  // namespace gridtally::akari
