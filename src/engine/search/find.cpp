#include "engine/search/find.hpp"

namespace gridtally::cover {
namespace {

Outcome<Solution> outcome_of(const std::vector<u32>* options, const Search& search) {
  if (options == nullptr) return {.is_refuted = search.exhausted()};
  Solution solution = *options;
  std::ranges::sort(solution);
  return {.found = std::move(solution)};
}

Racer<Solution> persisting(Search search) {
  return [search = std::move(search)](i64 work) mutable {
    return outcome_of(search.next(INT64_MAX, work), search);
  };
}

}  // namespace

Outcome<Solution> Restarts::operator()(i64 work) {
  // The shortest run has room to go straight to the bottom, and to look about there.
  const i64 shortest = search_.items() + tuning().find.restart_nodes;
  const i64 end_of_work = search_.work() + work;
  Outcome<Solution> outcome;
  while (!outcome.is_settled() && search_.work() < end_of_work) {
    if (search_.nodes() >= end_of_run_) {
      search_.restart(Search::Ordering::kSnug, Random(random_.next()));
      end_of_run_ = search_.nodes() + shortest * restart_length(runs_++);
    }
    const i64 nodes = end_of_run_ - search_.nodes();
    outcome = outcome_of(search_.next(nodes, end_of_work - search_.work()), search_);
  }
  return outcome;
}

std::vector<Racer<Solution>> racers_for(const Cover& cover, const Order& order,
                                        std::optional<u64> seed, Context& context) {
  Search search(cover, order, context);
  std::vector<Racer<Solution>> racers(1);
  for (const u64 stream : {1, 2})
    racers.push_back(starting_late<Solution>(Restarts(search, random_for(seed, stream)),
                                             lead_of_plain_search()));
  // It comes first, so on an easy cover a seed may give any solution at all.
  if (seed) search.restart(Search::Ordering::kAny, random_for(seed, 0));
  racers[0] = persisting(std::move(search));
  return racers;
}

std::optional<Solution> find_one(const Cover& cover, const Order& order, std::optional<u64> seed,
                                 Context& context) {
  Race<Solution> race(context);
  for (Racer<Solution>& racer : racers_for(cover, order, seed, context))
    race.enter(std::move(racer));
  while (true)
    if (Outcome<Solution> outcome = race.run_round(); outcome.is_settled())
      return std::move(outcome.found);
}

}  // namespace gridtally::cover
