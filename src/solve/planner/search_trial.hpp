// The search's side of the planning: random dives predict its time, and a run with a limit on its
// nodes either gives the answer or refutes them.
//
// For the solutions that draw least, or most, on the tallied supply, it searches for each amount in
// turn until one has a solution (iterative deepening).
#pragma once

#include "engine/search/enumeration.hpp"
#include "solve/planner.hpp"

#include <memory>
#include <optional>

namespace gridtally::cover {

// The cover that suits the search, or nothing if there should be none.
std::optional<Cover> cover_to_search(const Task& task);
Order order_to_search(const Cover& cover, bool detour, Context& context);

class SearchTrial {
 public:
  // The context must outlive this.
  SearchTrial(Cover cover, const Task& task, Context& context);

  // On one thread. Once a run has passed its limit, it is at least twice that. The amounts
  // that have been searched in vain count too, since as many may follow.
  double seconds() const { return in_vain_ + std::max(search_->work_seconds(), 2 * passed_); }
  // Whether that is unlikely to be far too low.
  bool is_trusted() const;
  int overruns() const { return overruns_; }
  Cost cost() const;
  Cost closer_cost();

  // Searches from the root, for about so long at most.
  void run_within(double seconds);
  const std::optional<Tally>& tally() const { return tally_; }
  // To the end. A checkpoint and ranks serve it.
  Tally count();

  const Order& order() const { return order_; }
  // With Task::keep, it has only the solutions that are kept once it has come to the end.
  const std::shared_ptr<Enumeration>& search() const { return search_; }

 private:
  void set_up(Cover cover);
  bool deepen();

  Context& context_;
  sweep::Keep keep_;
  Order order_;
  double depth_ = 0;  // the options in a solution, roughly
  Range amounts_;     // of the tallied supply, that are still to be searched
  std::shared_ptr<Enumeration> search_;
  double in_vain_ = 0;
  double passed_ = 0;
  int overruns_ = 0;
  std::optional<Tally> tally_;
};

}  // namespace gridtally::cover
