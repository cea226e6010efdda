// Good placements soon, with no proof. Work is counted and never timed, so that runs repeat.
#pragma once

#include "family/light/network.hpp"

namespace gridtally::light {

class LocalSearch {
 public:
  virtual ~LocalSearch() = default;

  // The sites of the best placement so far, in no order.
  const std::optional<std::vector<u32>>& best() const { return best_; }
  // Goes on for about so long, by a model.
  virtual void work(double seconds) = 0;

 protected:
  std::optional<std::vector<u32>> best_;
};

// The network must outlive these, and have no obstacle. Each starts from a greedy placement, which
// can fail only where lamps must keep apart and the reach does not go both ways.
std::unique_ptr<LocalSearch> search_for_fewest(const Network& network);
std::unique_ptr<LocalSearch> search_for_most(const Network& network);

}  // namespace gridtally::light
