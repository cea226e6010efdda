// The one planner: it chooses among the two sweeps and the search, by trying them.
//
// The width of a frontier says little. Queens have a wide one with few states, and pentominoes a
// narrow one whose states seldom merge. The size of a search tree is no easier to foresee. So each
// method gets a small budget of work and reports how far it got, and the budgets are doubled until
// one has finished or is clearly ahead. The search for a better order is paid from the same budget.
//
// Work is counted and never timed, and is given in the seconds that one thread would take by a
// model. So a question gets the same plan on every run, with any number of threads.
#pragma once

#include "engine/search/race.hpp"
#include "engine/sweep/cover/rule.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace gridtally::cover {

class Enumeration;

inline constexpr std::string_view kBySweep = "sweep", kBySearch = "search";
// An exact count by a sweep for each of some primes. That takes longer, and less memory.
inline constexpr std::string_view kByPrimes = "primes";
// For a count alone. The sweep of the other names is the sorted one.
inline constexpr std::string_view kByDenseSweep = "dense";

// For all but a count, the sweep keeps every layer.
enum class Goal { kCount, kFind, kList, kSample, kShares };

// What a family knows beyond its cover. None of it changes an answer.
struct PlanHints {
  // Another cover of the same solutions, which suits the search, or nothing if no search should be
  // tried. Its symmetries only save time. It is needed if the first has options that must be alone.
  std::function<std::optional<Cover>()> for_search = {};
  // For a list: a quicker way to one solution of that cover, which ends after about so much work.
  // With Task::keep it is one of those that are kept, and the work has no bound.
  std::function<Outcome<Solution>(double work)> find = {};
  // The same question on ever larger boards that are smaller than its own. A copy begins afresh.
  Stream<Cover> smaller = {};
  // Whether those have the cover's orders, place by place, and are to tell which is best.
  bool compares_orders = false;
  // Whether items that end together get steps of their own, as in solve/order/growth.hpp.
  bool spreads_endings = false;
  // A symmetry that may turn the order end for end, so that half a sweep gives the count. For a
  // long sweep, the function may give an order that folds better than the narrowest.
  std::optional<Symmetry> half_turn = {};
  std::function<std::optional<Order>()> order_to_fold = {};
};

struct Task {
  Cover cover;
  Goal goal = Goal::kCount;
  std::string method = {};  // empty for the planner's own choice
  Modulus mod = {};         // for a count
  sweep::Keep keep = sweep::Keep::kAll;
  bool detour = false;           // for a check: backwards, and with no pruning of the sweep
  std::optional<u64> seed = {};  // for the solution that is found
  double wanted = HUGE_VAL;      // the solutions that a list is asked for
  // The time of a method that the caller has in hand. The trials take only a share of it.
  double rival_seconds = HUGE_VAL;
  PlanHints hints = {};
  // In place of the cover, with footprints. Its labels stand for options, and it has no search.
  std::shared_ptr<const Automaton> automaton = {};
};

struct Plan {
  std::string_view method;
  // For the sweep's Rule, or for a search of the cover that suits it.
  Order order = {};
  Pruning pruning = {};
  // A guide for a choice, and for Context::require, which refuses it only if no method can answer.
  Cost cost = {};
  // For an estimate. It may take seconds, and the time is unknown unless the trials agree.
  std::function<Cost()> closer_cost = {};

  // For a count: the answer, which goes on from the trial unless a checkpoint or ranks serve it.
  // It may need reducing. If a sweep that was not forced outgrows the memory, it throws GiveWay.
  std::function<Tally()> count = {};
  // Set if a trial came to its end: the total weight of the solutions.
  std::optional<Tally> tally = {};
  // The search of the whole tree, set up, with only the solutions that are to be kept. Null for a
  // sweep, for Goal::kFind, and for a list whose end is out of reach.
  std::shared_ptr<Enumeration> search = {};
  // A solution that a search has met on the way, in the cover that suits it.
  std::optional<Solution> found = {};
  bool has_no_solution = false;  // as a trial has proved
};

// The context must outlive the plan. The cover's symmetries are left to the caller, but for the
// plan's search. Throws OverLimit if the only method left is past a limit of its own.
Plan plan(Task task, Context& context);

}  // namespace gridtally::cover
