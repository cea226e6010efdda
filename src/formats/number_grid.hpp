// Grids of integers: fields and plans.
#pragma once

#include "formats/grid/rules.hpp"
#include "formats/lines/text.hpp"

namespace gridtally {

// Reads all that is left of the text, under the rules of a field or a plan.
Numbers read_numbers(TextReader& text, const GridRules& rules, Context& context);

}  // namespace gridtally
