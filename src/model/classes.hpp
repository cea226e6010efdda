// One solution of each class under symmetry: the least, as a list of options.
//
// Waiting for the least needs no memory, but a search may give millions of others first. So a class
// is answered when it is first met, and remembered until all its solutions have gone by. Once too
// many are remembered, each new class waits for its least solution after all.
#pragma once

#include "model/cover.hpp"
#include "run/context.hpp"

#include <map>

namespace gridtally::cover {

class Classes {
 public:
  using Filter = std::function<bool(const Solution&)>;

  // They are a group. With `will_come`, only the solutions that it passes are met, and it passes
  // one of each class at least.
  Classes(std::vector<Symmetry> symmetries, const Context& context, Filter will_come = {});

  // Takes each solution once, in any order. Gives the least of its class, if it is its turn.
  std::optional<Solution> meet(const Solution& solution);

 private:
  std::vector<Solution> members_of(const Solution& solution) const;

  std::vector<Symmetry> symmetries_;
  Filter will_come_;
  std::map<Solution, Index> to_come_;  // by least solution: the others of its class yet to be met
  double room_;
  double held_ = 0;
  bool is_full_ = false;
};

}  // namespace gridtally::cover
