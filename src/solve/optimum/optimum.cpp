// The solvers minimise costs that are not negative, in a cover without colours. So the most value
// is restated. An item that is met exactly once can pay a fee to whichever option meets it, and
// every solution collects all the fees. If each option has an item whose fee is at least its value,
//
//     cost = the fees of its items - its value
//
// is not negative, and the least cost is the most value. An item of range 0..1 becomes exact with
// one more option, which stands for leaving it. An option with neither gets an item of its own.
#include "solve/optimum/optimum.hpp"

#include "base/invariant.hpp"
#include "model/colours.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace gridtally::cover {
namespace {

// By item: whether it is exact, or could be made so by an option that meets it alone.
std::vector<bool> items_that_can_pay(const Cover& cover) {
  std::vector<bool> can_pay(cover.size());
  for (const u32 item : cover.orders[0]) can_pay[item] = cover.items[item].most == 1;
  for (const u32 relay : cover.relays.targets) can_pay[relay] = false;
  for (u32 item = 0; item < cover.size(); ++item)
    if (cover.items[item].is_exactly_once()) can_pay[item] = true;
  return can_pay;
}

// Each new item, from `first_own` on, comes just before the first other item of its one option.
Order with_own_items(const Order& order, const Cover& cover, const Adjacency& meeting,
                     u32 first_own) {
  Order longer;
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : order) {
    for (const u32 option : meeting[item])
      if (const u32 own = cover.options[option].back(); own >= first_own && !is_listed[own]) {
        is_listed[own] = true;
        longer.push_back(own);
      }
    longer.push_back(item);
  }
  return longer;
}

// Turns values into costs, as above, and returns the sum of the fees.
i64 restate_most(Cover& cover, Costs& values) {
  const Cover asked = std::move(cover);
  cover = {.items = asked.items,
           .supplies = asked.supplies,
           .relays = asked.relays,
           .seeks_order = asked.seeks_order,
           .growth = asked.growth};
  const std::vector<bool> can_pay = items_that_can_pay(asked);
  std::vector<i32> fees(asked.size());
  for (u32 option = 0; option < asked.options.size(); ++option) {
    std::vector<u32> met(asked.options[option].begin(), asked.options[option].end());
    const auto payer = std::ranges::find_if(met, [&](u32 item) { return can_pay[item]; });
    if (const i32 value = values.of_option[option]; payer != met.end()) {
      fees[*payer] = std::max(fees[*payer], value);
    } else if (value > 0) {
      met.push_back(cover.size());
      fees.push_back(value);
      cover.items.push_back({0, 1});
      if (cover.relays.size() != 0) cover.relays.end_vertex();
    }
    cover.add_option(met, asked.charges[option]);
  }
  const Adjacency meeting = cover.options.reversed(cover.size());
  for (const Order& order : asked.orders)
    cover.orders.push_back(with_own_items(order, cover, meeting, asked.size()));
  for (u32 item = 0; item < cover.size(); ++item)
    if (fees[item] > 0 && std::exchange(cover.items[item].least, 1) == 0)
      cover.add_option({&item, 1});

  values = {std::move(values.of_option)};
  values.of_option.resize(cover.options.size());
  for (u32 option = 0; option < cover.options.size(); ++option) {
    i32& cost = values.of_option[option];
    cost = -cost;
    for (const u32 item : cover.options[option]) cost += fees[item];
  }
  return std::reduce(fees.begin(), fees.end(), i64{0});
}

// A forced sweep or search has the help of the prices. A check does without what proved the answer.
bool takes_part(std::string_view name, const Attempt& attempt) {
  if (attempt.only.empty()) return !attempt.is_check || name != attempt.first->prover;
  return name == attempt.only || (name == "prices" && attempt.only != "cbc" && !attempt.is_check);
}

// Nothing predicts a check's time, so it is given what the ladder would allow if something did.
double seconds_for(const Attempt& attempt) {
  constexpr double kCheckFactor = 10, kLeastPatience = 10;
  if (!attempt.is_check) return HUGE_VAL;
  return std::max(kLeastPatience, kCheckFactor * attempt.first->seconds);
}

// In costs, and with the options that restating added.
Extremum sum_of(const std::deque<Portfolio>& portfolios) {
  Extremum sum{.solutions = std::vector<Solution>()};
  for (const Portfolio& part : portfolios)
    if (part.problem.is_settled() && !part.problem.best())
      return {.rests_on_rounding = part.problem.rests_on_rounding(), .prover = part.prover};
  for (const Portfolio& part : portfolios) {
    const Minimisation& problem = part.problem;
    if (!problem.best()) throw OverLimit(kOutOfTime);
    sum.solutions->push_back(*problem.best());
    sum.value += problem.cost_of(*problem.best());
    sum.bound += problem.bound();
    sum.rests_on_rounding |= problem.rests_on_rounding();
    if (sum.prover != "cbc" && !part.prover.empty()) sum.prover = part.prover;
  }
  return sum;
}

}  // namespace

Extremum optimum(std::vector<ValuedCover> parts, Wants wants, const Attempt& attempt,
                 Context& context) {
  std::deque<Portfolio> portfolios;
  std::vector<u32> options_asked;  // by part
  i64 fees = 0;
  for (ValuedCover& asked : parts) {
    auto [cover, values, add_solvers] = std::move(asked);
    ensure(std::ssize(values.of_option) == cover.options.size(), "values go by option");
    options_asked.push_back(cover.options.size());
    if (cover.has_colours()) cover = without_colours(cover);
    values.of_option.resize(cover.options.size());
    if (wants == Wants::kMost) fees += restate_most(cover, values);
    Portfolio& part =
        portfolios.emplace_back(std::move(cover), std::move(values), attempt.is_check, context);
    if (add_solvers) add_solvers(part);
    std::erase_if(part.members, [&](const auto& each) { return !takes_part(each.name, attempt); });
    if (!part.problem.is_settled() && !part.problem.best()) complete_greedily(part.problem);
  }
  const double seconds = take_turns(portfolios, seconds_for(attempt), context);

  Extremum found = sum_of(portfolios);
  if (attempt.is_check && found.value != found.bound) throw OverLimit(kOutOfTime);
  if (!attempt.is_check) *attempt.first = {found.prover, seconds};
  if (!found.solutions) return found;
  for (std::size_t part = 0; part < parts.size(); ++part)
    std::erase_if((*found.solutions)[part], [&](u32 each) { return each >= options_asked[part]; });
  if (wants == Wants::kMost) {
    found.value = fees - found.value;
    found.bound = fees - found.bound;
  }
  return found;
}

void note_rounding(const Context& context) {
  context.note("the bound on the optimum rests on CBC's floating point, and so is not proven");
}

}  // namespace gridtally::cover
