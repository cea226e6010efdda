// Orders for a cover that comes with no geometry.
#pragma once

#include "model/cover.hpp"
#include "run/context.hpp"

namespace gridtally::cover {

// The items as they are given, and then in orders that keep those which share options together.
std::vector<Order> candidate_orders(const Cover& cover, const Order& given, Context& context);

// An item that is not in the order is forgotten at its last option, and doubles that step's moves.
// Where many end together, this gives them steps of their own.
Order order_for_sweep(const Cover& cover, const Order& order);

}  // namespace gridtally::cover
