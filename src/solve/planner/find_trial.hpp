// The searches for one solution, as the planner tries them: they give the answer of `find`, and
// tell whether a list can begin at once.
#pragma once

#include "engine/search/search.hpp"
#include "solve/planner.hpp"

#include <optional>

namespace gridtally::cover {

class FindTrial {
 public:
  // Both must outlive this.
  FindTrial(const Task& task, Context& context) : task_(task), context_(context) {}

  // Raises their budget to this. False if they are still at it.
  bool advance(double seconds);
  const Outcome<Solution>& outcome() const { return outcome_; }
  // After `advance`: whether the task has a cover to search.
  bool is_running() const { return cover_.has_value(); }
  // Throws BadInput if it has none.
  Order order();

  // Whether a search from the solution that was found comes to enough others within this time.
  bool do_others_follow(double seconds);

 private:
  bool set_up();

  const Task& task_;
  Context& context_;
  bool is_set_up_ = false;
  std::optional<Cover> cover_;
  Order order_;
  std::optional<Race<Solution>> race_;
  Outcome<Solution> outcome_;
  std::optional<Search> follower_;
  int followers_ = 0;
};

}  // namespace gridtally::cover
