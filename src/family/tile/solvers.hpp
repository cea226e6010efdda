// A cover's search, giving tilings.
#pragma once

#include "engine/search/search.hpp"
#include "family/tile/lower.hpp"
#include "solve/order/order.hpp"

namespace gridtally::tile {

struct TilingSearch {
  TilingSearch(Lowered all, Context& context)
      : lowered(std::move(all)),
        search(lowered.cover, cover::narrowest_order(lowered.cover, false, context), context) {}

  Lowered lowered;
  cover::Search search;
};

// Throws NoTiling if the area, the colours or a cell that no piece reaches, shows that there is
// none.
void require_plausible(const Problem& problem, Context& context);
[[noreturn]] void report_no_tiling(std::string_view method);

}  // namespace gridtally::tile
