// The table of the methods that list tilings.
#include "engine/search/enumerate/enumeration.hpp"
#include "family/tile/single/offers.hpp"

namespace gridtally::tile {
namespace {

std::optional<Offer<Tilings>> list_sweep(const Wanted& wanted, Context& context) {
  return offer_paths<Tilings>(wanted, context, [&] { return tilings_by_sweep(wanted, context); });
}

bool short_search_finds(const Wanted& wanted, Context& context) {
  const auto all = start_search(wanted, context);
  cover::Search& search = all->search;
  for (i64 found = 0; found < wanted.tilings; ++found)
    if (search.next(short_search_nodes(search) - search.nodes()) == nullptr) return false;
  return true;
}

// The sweep gives nothing until it has ended, so it is taken unasked only if that is soon, and not
// for a few tilings that a search has at once.
std::optional<Offer<Tilings>> list_quick_sweep(const Wanted& wanted, Context& context) {
  constexpr double kPatience = 20, kUnnoticed = 0.5;
  if (!sweep_fits(wanted.problem, kPatience, context)) return {};
  auto offer = list_sweep(wanted, context);
  const bool wants_few = !std::isnan(wanted.tilings);
  if (offer && wants_few && offer->cost.seconds > kUnnoticed && short_search_finds(wanted, context))
    return {};
  return offer;
}

// By a search of the whole tree on all threads, if probes say that one thread would be through it
// in so many seconds. That does not depend on the machine, and so neither does the order.
std::optional<Offer<Tilings>> list_within(double seconds, const Wanted& wanted, Context& context) {
  if (!can_be_probed(wanted.problem)) return {};
  const auto lowered = std::make_shared<Lowered>(lower(wanted.problem, wanted.symmetries, context));
  const cover::Order order = cover::narrowest_order(lowered->cover, false, context);
  const auto search =
      std::make_shared<cover::Enumeration>(std::move(lowered->cover), order, context);
  if (search->work_seconds() > seconds) return {};
  const auto work = [lowered, search]() -> Tilings {
    return [lowered, search, solutions = search->solutions()]() -> std::optional<Tiling> {
      const std::optional<cover::Solution> solution = solutions();
      if (!solution) return {};
      return lowered->tiling(*solution);
    };
  };
  return Offer<Tilings>{search_cost(wanted.problem), work};
}

std::optional<Offer<Tilings>> list_puzzle(const Wanted& wanted, Context& context) {
  constexpr double kPatience = 20;
  if (!is_a_puzzle(wanted.problem)) return {};
  return list_within(kPatience, wanted, context);
}

double sweep_comes_after_a_puzzle(const Wanted& wanted) {
  return is_a_puzzle(wanted.problem) ? HUGE_VAL : 0;
}

// Where nobody will see the end of the list, what counts is that it begins soon. The search that
// finds single tilings is better at that.
std::optional<Offer<Tilings>> list_search(const Wanted& wanted, Context& context) {
  constexpr double kWithinReach = 1e4;
  if (auto whole = list_within(kWithinReach, wanted, context)) return whole;
  return Offer<Tilings>{search_cost(wanted.problem),
                        [&] { return tilings_by_search(start_search(wanted, context), context); }};
}

}  // namespace

const Ladder<Wanted, Tilings>& list_ladder() {
  static const Features any = any_cover_and({kWeights, kZeroWeight, kPieceWeights});
  static const Ladder<Wanted, Tilings> ladder{
      .methods = {{{"search", any, {}, Use::kShortcut}, list_puzzle},
                  {{"sweep", any, {}, Use::kShortcut},
                   list_quick_sweep,
                   sweep_comes_after_a_puzzle},
                  {{"search", any, {}, Use::kFallback}, list_search},
                  {{"sweep", any, {}, Use::kFallback}, list_sweep}},
      .features_of = features_wanted,
      .help = smaller_board};
  return ladder;
}

}  // namespace gridtally::tile
