// The choice is a cover: each list is an item that is met once, and each grid line one to be
// crossed.
#include "family/tile/rules/twins.hpp"

#include "family/tile/rules/grid_lines.hpp"
#include "solve/order/order.hpp"
#include "solve/solutions/kept_sweep.hpp"

namespace gridtally::tile {

std::vector<Placement> kindest_reading(const std::vector<std::vector<Placement>>& twins,
                                       const Problem& problem, Context& context) {
  std::vector<Placement> firsts, all;
  for (const std::vector<Placement>& own : twins) {
    firsts.push_back(own[0]);
    all.insert(all.end(), own.begin(), own.end());
  }
  if (all.size() == firsts.size() || !(problem.limited() || problem.rules.fault_free))
    return firsts;

  const u32 lists = twins.size();
  const GridLines lines(problem);
  cover::Cover choice{.items = std::vector<cover::Range>(lists), .seeks_order = false};
  if (problem.rules.fault_free) choice.items.resize(lists + lines.size(), {1, cover::kMany});
  for (const Kind& kind : problem.kinds)
    choice.supplies.push_back({{kind.least, kind.most.value_or(cover::kMany)}, lists});
  for (u32 list = 0; list < lists; ++list)
    for (const Placement& piece : twins[list]) {
      std::vector<u32> met{list};
      for (const u32 line : lines.cutting(piece))
        if (line < choice.items.size() - lists) met.push_back(lists + line);
      choice.add_option(met, {&problem.kind_of[piece.shape], 1});
    }
  for (const auto line : {&Placement::row, &Placement::column}) {
    cover::Order& order = choice.orders.emplace_back(lists);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](u32 list) { return firsts[list].*line; });
  }
  const cover::Order order = cover::narrowest_order(choice, /*detour=*/false, context);
  const auto chosen =
      cover::KeptSweep(std::make_shared<const cover::Rule>(std::move(choice), order), context)
          .next();
  for (u32 list = 0; chosen && list < lists; ++list) firsts[list] = all[(*chosen)[list]];
  return firsts;
}

}  // namespace gridtally::tile
