// The search, as a method of counting tilings.
#pragma once

#include "family/tile/features.hpp"

namespace gridtally::tile {

// With a limited supply it is priced by probing, so that it can compete with the sweep.
std::optional<Offer<Tally>> offer_search(const Problem& problem, Context& context);
double least_search_seconds(const Problem& problem);

// On a small board a search often ends soon, and it shares least with the sweep. So it gets a try,
// as a check.
std::optional<Offer<Tally>> offer_short_search(const Problem& problem, Context& context);

}  // namespace gridtally::tile
