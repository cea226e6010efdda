// The cheapest solution of a cover, by solvers that take turns.
//
// Nothing predicts which solver will settle a problem, and they help each other: a better solution
// or better prices from one let the others prune. So each gets a share of a round, and each round
// is a few times as long as the last. That costs a constant factor over the best of them (Gomes and
// Selman, "Algorithm portfolios", Artif. Intell. 126, 2001). Turns are measured in modelled work,
// and taken one after another, so the result depends on neither the clock nor the threads.
#pragma once

#include "solve/optimum/solvers.hpp"

#include <deque>
#include <exception>
#include <string_view>

namespace gridtally::cover {

class Portfolio {
 public:
  struct Member {
    std::string_view name;
    std::unique_ptr<Solver> solver;  // null once it has given up
    double share = 1;                // of each round
    // A local search only finds solutions. Its turns grow shorter while they gain nothing, since
    // the best may be the optimum already.
    bool is_local_search = false;
    double backoff = 1;
  };

  // Its members are "prices", "relaxation", "repair", "sweep", "search" and "cbc".
  Portfolio(Cover cover, Costs costs, bool detour, Context& context);

  // Throws OverLimit if the run must stop, or the last member has given up.
  void give_turn(Member& member, double seconds);

  Minimisation problem;
  std::vector<Member> members;
  std::string_view prover;  // the last member that raised the bound

 private:
  std::exception_ptr refusal_;  // of the last member that gave up
};

// Gives turns to problems that share a context, by their sizes, so that a deadline finds each about
// equally far. It ends when all are settled, one is shown to have no solution, `most_seconds` have
// been handed out, or time is up and each has a solution. Returns the seconds handed out.
double take_turns(std::deque<Portfolio>& parts, double most_seconds, Context& context);

}  // namespace gridtally::cover
