#include "family/tile/count/by_search.hpp"

#include "engine/search/enumerate/enumeration.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/symmetry.hpp"
#include "solve/order/order.hpp"

namespace gridtally::tile {
namespace {

// A detour does without the symmetries, so that it checks their use too.
cover::Cover cover_to_search(const Problem& problem, Context& context) {
  if (problem.symmetry != 0 || problem.detour || problem.wrap != Wrap::kNone || problem.weighted)
    return cover_to_count(problem, context);
  Problem under_all = problem;
  under_all.distinct = Group::kAll;
  std::vector<int> symmetries = symmetries_of(under_all);
  symmetries.erase(symmetries.begin());
  return lower(problem, symmetries, context).cover;
}

// A search that is set up when it is first asked for, and only once.
class PlannedSearch {
 public:
  PlannedSearch(const Problem& problem, Context& context) : problem_(problem), context_(context) {}

  cover::Enumeration& get() {
    if (!search_) {
      cover::Cover cover = cover_to_search(problem_, context_);
      const cover::Order order = cover::narrowest_order(cover, problem_.detour, context_);
      search_ = std::make_unique<cover::Enumeration>(std::move(cover), order, context_);
    }
    return *search_;
  }

 private:
  const Problem& problem_;
  Context& context_;
  std::unique_ptr<cover::Enumeration> search_;
};

}  // namespace

std::optional<Offer<Tally>> offer_search(const Problem& problem, Context& context) {
  const auto search = std::make_shared<PlannedSearch>(problem, context);
  // It is a unit of its own, since a sweep that gave way may have left a state in the outer one.
  const auto work = [search, &context] {
    return tally_once("search", context, [&] { return search->get().tally(); });
  };
  Offer<Tally> offer{search_cost(problem), work};
  // With so many pieces, hardly a dive gets deep enough to tell.
  if (!can_be_probed(problem) || supply_explodes(problem)) return offer;
  offer.closer_cost = [search] { return search->get().close_cost(); };
  if (problem.limited() && !context.resumes_format_1()) offer.cost = search->get().rough_cost();
  return offer;
}

double least_search_seconds(const Problem& problem) {
  constexpr double kForAPuzzle = 0.002, kWorthProbing = 0.2;
  if (supply_explodes(problem)) return 1;
  if (!problem.limited() || !can_be_probed(problem)) return HUGE_VAL;
  return is_a_puzzle(problem) ? kForAPuzzle : kWorthProbing;
}

std::optional<Offer<Tally>> offer_short_search(const Problem& problem, Context& context) {
  constexpr double kSmallArea = 64, kSeconds = 0.5;
  constexpr i64 kNodes = 2'000'000;
  if (area(problem.board) > kSmallArea || context.cluster() != nullptr) return {};
  return Offer<Tally>{{kSeconds, search_cost(problem).bytes},
                      [&] { return PlannedSearch(problem, context).get().tally(kNodes); }};
}

}  // namespace gridtally::tile
