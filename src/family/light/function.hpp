// The counts of lamps on the boards of a pattern, and for one width their generating function.
#pragma once

#include <gridtally/light.hpp>
#include <gridtally/tile.hpp>

#include "lattice/pattern.hpp"

namespace gridtally::light {

// The scene gives all but the board. It is proved as tile::generating_function is.
tile::GeneratingFunction generating_function(const BoardPattern& pattern, Scene scene,
                                             const CountOptions& options, const Run& run);

// The counts of a pattern of boards. Those of a long strip are read off one sweep.
Stream<tile::Term> series(const BoardPattern& pattern, Index from, Index to, const Scene& scene,
                          const CountOptions& options, const Run& run);

// For a pattern of fixed width: the most slices from a lamp to a cell that it lights. Throws
// BadInput unless the counts obey a linear recurrence that a sweep shows.
Index reach_along(const BoardPattern& pattern, const Scene& scene, const CountOptions& options);

}  // namespace gridtally::light
