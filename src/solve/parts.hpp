// A cover may fall into parts that share no item. A search of the whole would take the product of
// their times, and each may suit another method.
#pragma once

#include "model/cover.hpp"
#include "run/unit.hpp"

#include <span>
#include <vector>

namespace gridtally::cover {

// The parts, with all those of few options as one. Each may draw on the tallied supply from 0 up to
// its most. None if there is only one, or if another supply is limited.
std::vector<Cover> parts_of(const Cover& cover, Index few_options);

// As polynomials, without the terms past `most`.
Tally product_of(std::span<const Tally> factors, Index most, Modulus mod, Context& context);

}  // namespace gridtally::cover
