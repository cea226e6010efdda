// The order in which to decide a cover's items. It settles the cost of a sweep, which carries a
// state for each way in which the items on the frontier, begun and not finished, can stand.
#pragma once

#include "model/cover.hpp"
#include "run/context.hpp"

namespace gridtally::cover {

// Takes the parts that share no item one after another, and for each the best of the cover's
// orders. Where each option has only one item of the orders, a beam search tries to do better.
// Backwards for a `detour`. The choice is part of the checkpoint format.
Order narrowest_order(const Cover& cover, bool detour, Context& context);

struct Load {
  long double states = 0;  // guessed from Cover::growth, and summed over the order
  Index widest = 0;        // items on the frontier
};
Load load_of(const Cover& cover, const Order& order);

}  // namespace gridtally::cover
