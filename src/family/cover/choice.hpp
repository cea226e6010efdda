// Sweep or search, for a cover of which nothing is known.
//
// The width of a frontier says little: queens have a wide one with few states, and pentominoes a
// narrow one whose states seldom merge. So the search is sized by random dives, and the sweep is
// run for a share of that time. Work is modelled and never timed, so the choice is the same on any
// machine.
#pragma once

#include "family/cover/posed.hpp"
#include "solve/planner.hpp"

namespace gridtally::cover {

// What the start of a sweep has shown.
struct SweepStart {
  std::optional<mpz_class> count;  // if it came to the end
  bool merges = false;             // some state stands for very many partial solutions
  // Unknown unless it came to the end. `kept` is for a sweep that keeps all its steps.
  Cost cost{kUnknownTime}, kept{kUnknownTime};
};

// For about so many seconds.
SweepStart try_sweep(const Posed& posed, double seconds, Context& context);

struct MethodChoice {
  std::string_view method;
  SweepStart trial = {};
};

// The one that is likely to go through all the solutions sooner.
MethodChoice choose_method(const Posed& posed, Context& context);

// Whether a sweep that nobody asked for may give way to the search, having passed a limit.
inline bool may_give_way(const Context& context) {
  return !context.must_stop() && context.cluster() == nullptr;
}

}  // namespace gridtally::cover
