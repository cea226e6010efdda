// Generating functions, for any family whose covers grow a slice at a time.
#pragma once

#include <gridtally/tile.hpp>

#include "lattice/pattern.hpp"
#include "run/context.hpp"

namespace gridtally::tile {

// From twice as many terms as a proven bound on their order. If the run verifies, `check` gets the
// number and the value of the next term that the function predicts, and names its route.
GeneratingFunction function_of(const std::vector<mpz_class>& terms,
                               const std::function<std::string(Index, const mpz_class&)>& check,
                               Context& context);

// For a pattern of fixed width: the most slices that one piece lies in. Throws BadInput unless the
// counts obey a linear recurrence.
Index reach_along(const BoardPattern& pattern, const Options& options);

}  // namespace gridtally::tile
