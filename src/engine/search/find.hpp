// One solution of a cover, as soon as may be.
//
// A backtracking search that errs near its root may never get back there, so its times have a heavy
// tail. Short searches in random orders cut that tail off. They race with one search that never
// starts again, and that ends with the proof if there is no solution.
#pragma once

#include "engine/search/race.hpp"
#include "engine/search/search.hpp"

namespace gridtally::cover {

// Nothing only if there is none. The result depends on the seed alone, and is fixed without one.
std::optional<Solution> find_one(const Cover& cover, const Order& order, std::optional<u64> seed,
                                 Context& context);

// What `find_one` races, for a caller that has other racers too.
std::vector<Racer<Solution>> racers_for(const Cover& cover, const Order& order,
                                        std::optional<u64> seed, Context& context);

// One of them: a search that is begun again and again, in snug orders. Its runs grow without bound,
// so it is exhaustive too.
class Restarts {
 public:
  Restarts(Search search, Random random) : search_(std::move(search)), random_(random) {}

  Outcome<Solution> operator()(i64 work);
  i64 work() const { return search_.work(); }

 private:
  Search search_;
  Random random_;
  u64 runs_ = 0;
  i64 end_of_run_ = 0;  // in nodes
};

}  // namespace gridtally::cover
