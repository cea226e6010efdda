// A search for an order of steps that keeps the frontier narrow.
#pragma once

#include "base/adjacency.hpp"
#include "run/context.hpp"

namespace gridtally::cover {

// `steps` lists the items of each step. An item on the frontier multiplies the states
// by about `base`. Returns the steps in the order found.
std::vector<u32> beam_order(const Adjacency& steps, double base, std::size_t breadth,
                            Context& context);

}  // namespace gridtally::cover
