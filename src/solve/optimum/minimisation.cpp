#include "solve/optimum/minimisation.hpp"

#include "solve/order/order.hpp"

#include <algorithm>
#include <numeric>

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

Minimisation::Minimisation(Cover of, Costs wanted, bool detour, Context& within)
    : cover(std::move(of)),
      costs(std::move(wanted)),
      context(within),
      flat(cover),
      order(narrowest_order(cover, detour, context)),
      place_of(places_in(order, flat.size())),
      prices(even_prices(flat, costs.of_option)),
      bound_(costs.least),
      exact_bound_(costs.least),
      ceiling_(std::accumulate(costs.of_option.begin(), costs.of_option.end(), i64{0})) {
  raise_bound(prices.cost_with(0));
}

i64 Minimisation::cost_of(const Solution& solution) const {
  i64 cost = 0;
  for (const u32 option : solution) cost += costs.of_option[option];
  return cost;
}

void Minimisation::offer(Solution solution) {
  std::ranges::sort(solution);
  Partial all(flat);
  bool is_valid = std::ranges::adjacent_find(solution) == solution.end();
  for (const u32 option : solution) {
    is_valid &= flat.is_usable(option);
    all.take(option);
  }
  const i64 cost = cost_of(solution);
  if (!is_valid || !all.is_solution()) throw VerifyFailed("what was found is not a solution");
  if (cost < bound_ || (cost - costs.least) % costs.unit != 0)
    throw VerifyFailed("a solution has a cost that was ruled out");
  if (best_ && cost > ceiling_ + costs.unit) return;
  best_ = std::move(solution);
  ceiling_ = cost - costs.unit;
}

void Minimisation::raise(i64& bound, i64 cost) const {
  cost = std::min(cost, ceiling_ + 1);
  if (cost > bound) bound += round_up(cost - bound, costs.unit);
}

void Minimisation::raise_bound(i64 cost) {
  raise(bound_, cost);
  raise(exact_bound_, cost);
}

}  // namespace gridtally::cover
