// The integer points of a polytope, through isl. Its arithmetic is exact, so "none" is a proof.
#pragma once

#include "run/context.hpp"

#include <optional>
#include <span>
#include <vector>

struct isl_basic_set;

namespace gridtally {

// Cheap to copy. The copies share one allowance of work, and must stay on one thread.
class Polytope {
 public:
  struct OutOfWork : std::exception {};

  // All of space, until it is cut. `most_work` counts isl's pivots and allocations.
  Polytope(Index dimensions, u64 most_work, Context& context);

  // Keeps the points at which the sum of these coordinates is from `least` to `most`.
  void cut(std::span<const u32> coordinates, i64 least, i64 most);
  void cut(u32 coordinate, i64 least, i64 most) { cut({&coordinate, 1}, least, most); }

  // Any integer point. Every coordinate must have been bounded.
  std::optional<std::vector<i64>> point() const;

 private:
  class Session;

  std::shared_ptr<Session> session_;
  Index dimensions_;
  std::shared_ptr<isl_basic_set> set_;
};

}  // namespace gridtally
