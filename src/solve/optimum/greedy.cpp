// A first solution, in one pass and without going back. It may well fail where options are scarce.
#include "solve/optimum/solvers.hpp"

#include <algorithm>

namespace gridtally::cover {
namespace {

// Of the options that help a supply that is short, or else of all, each item takes the one with
// the least key.
template <class Key>
bool complete_by(Minimisation& problem, Solution options, Key key) {
  const FlatCover& flat = problem.flat;
  Partial partial(flat);
  std::vector<bool> is_taken(flat.options.size());
  for (const u32 option : options) {
    partial.take(option);
    is_taken[option] = true;
  }
  const auto rank = [&](u32 option) {
    const bool is_needed = std::ranges::any_of(flat.options[option], [&](u32 item) {
      return item >= flat.first_supply && partial.is_short(item);
    });
    return std::pair(!is_needed, key(option));
  };
  std::vector<u32> items(flat.size());
  for (u32 item = 0; item < flat.size(); ++item) items[problem.place_of[item]] = item;
  for (const u32 item : items)
    while (partial.is_short(item)) {
      u32 best = kNone;
      for (const u32 option : flat.meeting[item])
        if (!is_taken[option] && partial.fits(option) &&
            (best == kNone || rank(option) < rank(best)))
          best = option;
      if (best == kNone) return false;
      partial.take(best);
      is_taken[best] = true;
      options.push_back(best);
    }
  problem.offer(std::move(options));
  return true;
}

}  // namespace

void complete_greedily(Minimisation& problem, const Solution& start) {
  const auto least_waste = [&](u32 option) { return problem.prices.excess[option]; };
  const auto most_items = [&](u32 option) { return -std::ssize(problem.flat.options[option]); };
  if (!complete_by(problem, start, least_waste)) complete_by(problem, start, most_items);
}

}  // namespace gridtally::cover
