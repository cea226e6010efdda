// An optimum with its multiplicity. States that differ only in a counter can be finished in the
// same ways, so only the one in which it is least can end with the least.
#pragma once

#include "engine/sweep/layer.hpp"
#include "engine/sweep/rule.hpp"
#include "run/context.hpp"

namespace gridtally::sweep {

// Drops the states that the rule does not keep.
void keep_extremes(const Rule& rule, Layer& layer, Context& context);

}  // namespace gridtally::sweep
