#include "solve/optimum/quest.hpp"

#include "solve/order/order.hpp"

namespace gridtally::cover {
namespace {

std::vector<u32> places_in(const Order& order, Index items) {
  std::vector<u32> places(items, kNone);
  u32 next = 0;
  for (const u32 item : order) places[item] = next++;
  for (u32& place : places)
    if (place == kNone) place = next++;
  return places;
}

}  // namespace

Quest::Quest(const Cover& of, Goal wanted, bool detour, Context& within)
    : cover(of),
      goal(std::move(wanted)),
      context(within),
      flat(cover),
      order(narrowest_order(cover, detour, context)),
      place_of(places_in(order, flat.size())),
      prices(even_prices(flat, goal.costs)),
      bound_(goal.least),
      ceiling_(std::accumulate(goal.costs.begin(), goal.costs.end(), i64{0})) {
  raise_bound(prices.cost_with(0));
}

i64 Quest::cost_of(const Solution& solution) const {
  i64 cost = 0;
  for (const u32 option : solution) cost += goal.costs[option];
  return cost;
}

void Quest::offer(Solution solution) {
  std::ranges::sort(solution);
  Partial all(flat);
  bool is_valid = std::ranges::adjacent_find(solution) == solution.end();
  for (const u32 option : solution) {
    is_valid &= flat.is_usable(option);
    all.take(option);
  }
  const i64 cost = cost_of(solution);
  if (!is_valid || !all.is_solution()) throw VerifyFailed("what was found is not a solution");
  if (cost < bound_ || (cost - goal.least) % goal.unit != 0)
    throw VerifyFailed("a solution has a cost that was ruled out");
  if (best_ && cost > ceiling_ + goal.unit) return;
  best_ = std::move(solution);
  ceiling_ = cost - goal.unit;
}

void Quest::raise_bound(i64 cost) {
  cost = std::min(cost, ceiling_ + 1);
  if (cost > bound_) bound_ += round_up(cost - bound_, goal.unit);
}

}  // namespace gridtally::cover
