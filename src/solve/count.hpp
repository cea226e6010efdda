// The total weight of a cover's solutions: by its tallied supply, or else all under 0.
#pragma once

#include "engine/sweep/cover/rule.hpp"

namespace gridtally::cover {

// The totals may need reducing. A checkpoint and ranks serve it.
Tally tally_by_sweep(const Rule& rule, Modulus mod, Context& context);

// By engine/search/enumerate/enumeration.hpp, which also prices and lists. Throws OverLimit after
// `most_nodes`.
Tally tally_by_search(const Cover& cover, const Order& order, i64 most_nodes, Context& context);

}  // namespace gridtally::cover
