// The order in which to decide a cover's items. It settles the cost of a sweep, which carries a
// state for each way in which the items on the frontier, begun and not finished, can stand.
#pragma once

#include "model/cover.hpp"
#include "run/context.hpp"

#include <cmath>
#include <span>
#include <vector>

namespace gridtally::cover {

// What the search for an order may spend, in the time of so many states of a sweep.
struct BeamBudget {
  double most = HUGE_VAL;
  double wanted = HUGE_VAL;  // set to what the cheapest beam that was left out would take
};

// Takes the parts that share no item one after another, and for each the best of the cover's
// orders. Where each option has only one item of the orders, a beam search tries to do better.
// Backwards for a `detour`. Without a budget, the choice is part of the checkpoint format.
Order narrowest_order(const Cover& cover, bool detour, Context& context,
                      BeamBudget* budget = nullptr);

// By place in the order: the items on the frontier.
std::vector<Index> widths_of(const Cover& cover, const Order& order);

struct Load {
  long double states = 0;  // guessed from Cover::growth, and summed over the order
  Index widest = 0;        // items on the frontier
};
Load load_of(const Cover& cover, const Order& order);
Load load_of(std::span<const Index> widths, double growth);

}  // namespace gridtally::cover
