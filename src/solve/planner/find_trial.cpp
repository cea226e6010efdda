#include "solve/planner/find_trial.hpp"

#include "engine/search/find.hpp"
#include "solve/planner/search_trial.hpp"

#include <algorithm>

namespace gridtally::cover {

bool FindTrial::set_up() {
  if (!std::exchange(is_set_up_, true)) {
    cover_ = cover_to_search(task_);
    if (cover_) order_ = order_to_search(*cover_, task_.detour, context_);
  }
  return cover_.has_value();
}

bool FindTrial::advance(double seconds) {
  if (outcome_.is_settled()) return true;
  if (task_.hints.find) {
    outcome_ = task_.hints.find(seconds * kWorkPerSecond);  // it begins afresh each time
    return outcome_.is_settled();
  }
  if (!set_up()) return false;
  if (!race_) {
    race_.emplace(context_);
    for (Racer<Solution>& racer : racers_for(*cover_, order_, task_.seed, context_))
      race_->enter(std::move(racer));
  }
  while (!outcome_.is_settled() && race_->work() / kWorkPerSecond < 2 * seconds)
    outcome_ = race_->run_round();
  return outcome_.is_settled();
}

Order FindTrial::order() {
  if (!set_up()) throw BadInput("method search does not apply here");
  return order_;
}

bool FindTrial::do_others_follow(double seconds) {
  constexpr double kEnough = 100;
  if (!follower_) {
    if (!outcome_.found || !set_up()) return false;
    follower_.emplace(*cover_, order_, context_);
    follower_->begin_at(*outcome_.found);
  }
  const auto work = static_cast<i64>(kWorkPerSecond * seconds);
  for (; followers_ < std::min(task_.wanted, kEnough); ++followers_)
    if (follower_->next(INT64_MAX, work - follower_->work()) == nullptr)
      return follower_->exhausted();
  return true;
}

}  // namespace gridtally::cover
