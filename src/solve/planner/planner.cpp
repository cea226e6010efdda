// The rounds of the planner, and its rules for ending them.
//
// The two methods fail in different ways. A sweep's start shows a bound on its cost from below, and
// if it turns out larger, the memory ends it. A search's dives may be too low by any factor, and
// nothing ends a search. So a deep search is never chosen over a sweep that may fit on the word of
// its dives: it has to finish within a budget. As with any doubling, the work that is lost is
// within a small factor of the better method's (Luby, Sinclair and Zuckerman, 1993).
#include "solve/planner.hpp"

#include "base/tuning.hpp"
#include "run/method.hpp"
#include "solve/planner/dense_trial.hpp"
#include "solve/planner/find_trial.hpp"
#include "solve/planner/search_trial.hpp"
#include "solve/planner/sweep_trial.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

// A search is given so many times what it is predicted to take.
constexpr double kRoomForSearch = 4;
constexpr double kFarAhead = 100;
constexpr double kFew = 1e4;  // solutions of a list

double first_budget() { return 1e-6 * tuning().planner.first_microseconds; }

class Planner : public std::enable_shared_from_this<Planner> {
 public:
  Planner(Task task, Context& context)
      : task_(std::move(task)), context_(context), sweep_(task_, context), find_(task_, context) {}

  Plan run() {
    if (task_.method == kBySearch) return by_search();
    if (task_.method == kByDenseSweep) {
      dense_.emplace(task_, context_).settle();
      return by_dense_sweep();
    }
    for (budget_ = first_budget();; budget_ *= 2) {
      const std::string_view method = task_.method.empty() ? run_round() : run_forced_round();
      if (task_.method.empty() && is_dense_ahead_of(method)) return by_dense_sweep();
      if (method == kBySweep) return by_sweep();
      if (method == kBySearch) return by_search();
    }
  }

 private:
  // Each round gives the method that it has settled on, or kUndecided.
  static constexpr std::string_view kUndecided{};

  std::string_view run_forced_round() {
    sweep_.advance(budget_);
    return is_sweep_sized() ? kBySweep : kUndecided;
  }

  std::string_view run_round() {
    if (task_.goal == Goal::kFind && task_.keep == sweep::Keep::kAll) return run_round_to_find();
    if (budget_ == first_budget() && is_search_soon_over()) return kBySearch;
    // A sweep that is behind still gets a share, or a refuted search would be left without a rival.
    constexpr double kShareIfBehind = 0.125;
    const bool is_behind = search_ && sorted_seconds(0) > search_seconds();
    sweep_.advance(is_behind ? kShareIfBehind * budget_ : budget_);
    if (sweep_.tally() != nullptr && (sweep_.may_fit() || sweep_.tally()->empty()) &&
        (task_.goal == Goal::kCount || sweep_.likely_seconds() <= unnoticed_seconds()))
      return kBySweep;
    try_dense(budget_);
    if (is_rival_ahead()) return kBySweep;
    if (!is_worth_a_rival()) return is_sweep_sized() && sweep_.is_firm() ? kBySweep : kUndecided;
    if (task_.goal == Goal::kList && lists_sooner_by_search()) return kBySearch;

    set_up_search();
    if (!sweep_.may_fit() && std::isinf(dense_seconds()))
      return sweep_.has_its_order() ? without_the_sweep() : try_search();
    if (const std::string_view method = try_search(); method != kUndecided) return method;
    return is_sweep_ahead() && is_sweep_sized() ? kBySweep : kUndecided;
  }

  // The time that the dense sweep has to beat.
  double others_seconds() const {
    return std::min(sorted_seconds(budget_),
                    search_ && search_->is_trusted() ? search_seconds() : HUGE_VAL);
  }

  void try_dense(double seconds) {
    const double bar = std::min(others_seconds(), task_.rival_seconds);
    const double worth = tuning().planner.unnoticed_seconds +
                         tuning().planner.fixed_costs_for_dense * sweep_.fixed_seconds();
    if (task_.goal != Goal::kCount || sweep_.tally() != nullptr || bar <= worth) return;
    if (!dense_) dense_.emplace(task_, context_);
    dense_->advance(seconds, bar);
  }

  double dense_seconds() const {
    return dense_ && dense_->is_firm() ? dense_->likely_seconds() : HUGE_VAL;
  }

  // Of the method that the round has settled on, if any.
  bool is_dense_ahead_of(std::string_view method) {
    constexpr double kShareOfDense = 0.05;
    if (sweep_.tally() != nullptr || (search_ && search_->tally())) return false;
    if (method != kUndecided) try_dense(last_budget());
    if (dense_seconds() >= others_seconds()) return false;
    return method != kUndecided || budget_ >= kShareOfDense * dense_seconds() ||
           (!search_ && sweep_.least_seconds() > dense_seconds());
  }

  Plan by_dense_sweep() {
    dense_->require_running();
    sweep_.release();
    const auto self = shared_from_this();
    return {.method = kByDenseSweep,
            .cost = dense_->cost(),
            .closer_cost = [self] { return self->closer_cost_of_dense_sweep(); },
            .count = [self] { return self->count_by_dense_sweep(); }};
  }

  // If it meets a limit, the sorted sweep will take over.
  Cost closer_cost_of_dense_sweep() {
    try {
      return dense_->closer_cost();
    } catch (const OverLimit&) {
      if (!task_.method.empty() || context_.must_stop()) throw;
      return {kUnknownTime};
    }
  }

  Tally count_by_dense_sweep() {
    try {
      return dense_->count();
    } catch (const OverLimit&) {
      if (!task_.method.empty() || context_.must_stop() || context_.cluster() != nullptr) throw;
    }
    context_.note("the dense sweep does not fit, so the sorted one takes over");
    throw GiveWay(kBySweep);
  }

  // With many pieces of a limited supply, even the sweep's first steps may outlast the search.
  bool is_search_soon_over() {
    constexpr Index kManyForAnItem = 20, kMostOptions = 20'000;
    const Cover& cover = task_.cover;
    if (task_.goal == Goal::kCount || !has_limits(cover)) return false;
    if (task_.goal == Goal::kList && task_.wanted <= kFew) return lists_sooner_by_search();
    const Index options = cover.options.size();
    if (options < kManyForAnItem * cover.size() || options > kMostOptions) return false;
    set_up_search();
    return search_ && search_->is_trusted() && search_seconds() < tuning().planner.trusted_seconds;
  }

  double last_budget() const {
    const bool is_lost = is_saved_or_shared(context_) || context_.wants_estimate();
    return is_lost ? tuning().planner.last_lost_seconds : tuning().planner.last_seconds;
  }
  double unnoticed_seconds() const {
    return tuning().planner.unnoticed_seconds + 3 * sweep_.fixed_seconds();
  }

  // Whether more of the sweep's trial would neither change its order nor end in a refusal.
  bool is_sweep_sized() const {
    constexpr double kConfirmingSeconds = 0.06, kShareToConfirm = 0.1;
    if (!sweep_.has_its_order()) return false;
    if (sweep_.tally() != nullptr) return true;
    // Smaller boards may mislead, and the dense sweep cannot take over later.
    const bool is_confirmed =
        !dense_ || !sweep_.may_fit() ||
        budget_ >= std::min(kShareToConfirm * sweep_.likely_seconds(), last_budget());
    if (sweep_.is_firm()) return is_confirmed;
    if (!is_confirmed && dense_->likely_seconds() < sweep_.likely_seconds()) return false;
    if (budget_ < std::min(kConfirmingSeconds, tuning().planner.last_seconds)) return false;
    const Cost cost = sweep_.cost();
    const bool fits_well = context_.affords({cost.seconds, cost.bytes * std::sqrt(cost.slack)});
    return !sweep_.may_fit() || fits_well || budget_ >= tuning().planner.last_lost_seconds;
  }

  // Whether the caller's own method is so quick that no more trials would pay.
  bool is_rival_ahead() const {
    constexpr double kShareOfRival = 0.1;
    return std::isfinite(task_.rival_seconds) &&
           (budget_ >= kShareOfRival * task_.rival_seconds || sweep_.is_firm() ||
            sweep_.least_seconds() > task_.rival_seconds);
  }

  // What a search would take to go through as many partial solutions as the sweep has met.
  double seconds_to_meet_all() const {
    constexpr double kSecondsPerNode = 1e-9, kMostBits = 500;
    return kSecondsPerNode * std::exp2(std::min(sweep_.count_bits(), kMostBits));
  }

  // If smaller boards have so many solutions, this one has too, unless a limit or a parity tells.
  bool has_solutions_for(double seconds) const {
    return seconds_to_meet_all() > seconds && task_.keep == sweep::Keep::kAll &&
           !has_limits(task_.cover);
  }
  bool has_countless_solutions() const {
    constexpr double kYears = 1e8;
    return has_solutions_for(kYears);
  }

  bool is_worth_a_rival() const {
    constexpr double kWorthRefuting = 1;  // a search may yet show at once that there is no solution
    if (search_ || budget_ >= last_budget()) return true;
    const double seconds = std::min(sweep_.fair_seconds(), dense_seconds());
    if (task_.goal != Goal::kList && has_solutions_for(kFarAhead * seconds))
      return seconds > kWorthRefuting;
    if (sweep_.is_firm()) return seconds > 3 * unnoticed_seconds();
    return (has_limits(task_.cover) ? sweep_.likely_seconds() : seconds) > unnoticed_seconds();
  }

  void set_up_search() {
    if (std::exchange(has_asked_for_search_, true)) return;
    try {
      if (std::optional<Cover> cover = cover_to_search(task_))
        search_.emplace(std::move(*cover), task_, context_);
    } catch (const OverLimit&) {
      if (context_.must_stop() || task_.method == kBySearch) throw;
    }
  }

  // Going through the solutions one by one takes longer than counting them.
  double search_seconds() const {
    constexpr double kForEachSolution = 2;
    if (!search_) return HUGE_VAL;
    if (search_->overruns() > 0 &&
        seconds_to_meet_all() > kFarAhead * kFarAhead * sweep_.likely_seconds())
      return HUGE_VAL;
    return search_->seconds() * (task_.goal == Goal::kCount ? 1 : kForEachSolution);
  }

  // The time that the search has to beat.
  double sweep_seconds() const { return std::min(sorted_seconds(budget_), dense_seconds()); }

  // A trial of a count is the start of the count itself. Until its forecast is firm, it is
  // `at_least` so long.
  double sorted_seconds(double at_least) const {
    constexpr double kFairTry = 0.04;  // of the search's time
    const double spent = task_.goal == Goal::kCount ? sweep_.spent() : 0;
    if (sweep_.is_firm()) return sweep_.likely_seconds() - spent;
    // Under a limited supply the states go on growing, so the low bound is far too low.
    const bool has_had_its_try = has_limits(task_.cover) && search_ && search_->is_trusted() &&
                                 sweep_.spent() > kFairTry * search_seconds();
    const double whole = has_had_its_try ? sweep_.likely_seconds() : sweep_.fair_seconds();
    return std::max({whole - spent, 2 * sweep_.spent(), at_least});
  }

  std::string_view try_search() {
    if (!search_) return kUndecided;
    const bool awaits_order = !sweep_.has_its_order();
    double bar = awaits_order ? std::min(sweep_seconds(), 16 * budget_) : sweep_seconds();
    if (!sweep_.is_firm()) bar = std::max(bar, tuning().planner.unnoticed_seconds);
    while (search_seconds() < bar) {
      if (search_->is_trusted() && search_->seconds() >= tuning().planner.trusted_seconds)
        return kBySearch;
      // The more often its dives were refuted, the further ahead it has to be.
      const double handicap = search_->is_trusted() ? 1 : search_->overruns() < 2 ? 2 : 16;
      if (handicap * search_seconds() > bar) break;
      if (search_->seconds() > last_budget())
        return search_->overruns() == 0 ? kBySearch : kUndecided;
      run_search(search_->is_trusted() ? HUGE_VAL : bar);
      if (search_->tally()) return kBySearch;
    }
    return kUndecided;
  }

  void run_search(double most_seconds) {
    search_->run_within(
        std::min(std::max(kRoomForSearch * search_->seconds(), first_budget()), most_seconds));
  }

  bool is_sweep_ahead() const {
    return sweep_.is_firm() || budget_ >= last_budget() ||
           search_seconds() > kFarAhead * sweep_.likely_seconds();
  }

  // A sweep that is chosen here is refused, which is the refusal of both.
  std::string_view without_the_sweep() {
    constexpr double kLastChanceSeconds = 0.05;
    if (!search_) return is_sweep_sized() ? kBySweep : kUndecided;
    const bool is_countless = has_countless_solutions();
    while (is_countless && !search_->tally() && search_->seconds() < kLastChanceSeconds)
      run_search(HUGE_VAL);
    if (search_->tally() || task_.goal == Goal::kList) return kBySearch;
    if (!is_countless && context_.affords({search_->seconds() / context_.threads()}))
      return kBySearch;
    return is_sweep_sized() ? kBySweep : kUndecided;
  }

  // A search usually finds one, and the sweep is far better at showing that there is none.
  std::string_view run_round_to_find() {
    if (find_.advance(budget_)) return kBySearch;
    sweep_.advance(budget_);
    if (sweep_.tally() != nullptr && sweep_.tally()->empty()) return kBySweep;
    if (!find_.is_running()) return is_sweep_sized() ? kBySweep : kUndecided;
    if (!sweep_.has_its_order()) return kUndecided;
    if (sweep_.is_firm() && sweep_.is_likely_to_fit())
      return sweep_.likely_seconds() <= 2 * budget_ || budget_ >= last_budget() ? kBySweep
                                                                                : kUndecided;
    return budget_ >= last_budget() || sweep_.least_seconds() > last_budget() ? kBySearch
                                                                              : kUndecided;
  }

  // The sweep gives nothing until it has ended. Where few solutions are wanted, or nobody will see
  // the end of the list, what counts is that it begins soon.
  bool lists_sooner_by_search() {
    constexpr double kPatience = 20, kShareOfSweep = 0.1;
    if (task_.keep != sweep::Keep::kAll) return false;
    if (task_.wanted > kFew) {
      if (sweep_seconds() < kPatience) return false;
      set_up_search();
      if (search_seconds() < sweep_seconds()) return false;
    }
    if (!find_.advance(budget_)) return false;
    if (!find_.outcome().found || task_.wanted > kFew) return true;
    if (sweep_.has_its_order() && !sweep_.may_fit()) return true;
    // The next solutions may lie far from the first, and then the sweep may yet be quicker.
    const double share = sweep_.may_fit() ? kShareOfSweep * sweep_.fair_seconds() : 0;
    return find_.do_others_follow(std::max(std::min(share, last_budget()), budget_));
  }

  // With Task::keep, a search shows what is least or most only by ending. If it does not end soon,
  // a list begins at a solution that the family knows to be kept.
  bool lists_from_an_optimum() {
    const double soon = 3 * tuning().planner.trusted_seconds;
    if (task_.goal != Goal::kList || task_.keep == sweep::Keep::kAll || !task_.hints.find)
      return false;
    set_up_search();
    while (search_ && !search_->tally() && search_->seconds() < soon) run_search(HUGE_VAL);
    return search_ && !search_->tally() && find_.advance(HUGE_VAL);
  }

  Plan by_sweep() {
    sweep_.require_running();
    dense_.reset();
    Plan plan{.method = sweep_.goes_by_primes() ? kByPrimes : kBySweep,
              .order = sweep_.order(),
              .pruning = sweep_.pruning(),
              .cost = sweep_.cost()};
    if (const Tally* const tally = sweep_.tally()) {
      plan.tally = *tally;
      plan.has_no_solution = tally->empty();
      if (task_.goal == Goal::kCount || tally->empty()) plan.cost.bytes = sweep_.fixed_bytes();
    }
    plan.closer_cost = [self = shared_from_this()] { return self->closer_cost_of_sweep(); };
    if (task_.goal == Goal::kCount)
      plan.count = [self = shared_from_this()] { return self->count_by_sweep(); };
    return plan;
  }

  Cost closer_cost_of_sweep() {
    const double last = tuning().planner.last_lost_seconds / 2;
    while (sweep_.tally() == nullptr && budget_ < last && !sweep_.has_run_out_of_memory())
      sweep_.advance(budget_ *= 2, true);
    Cost cost = sweep_.cost();
    if (!sweep_.is_firm() || sweep_.has_run_out_of_memory()) cost.seconds = kUnknownTime;
    return cost;
  }

  // Ranks cannot tell each other that one of them is out of memory, so they keep to their choice.
  Tally count_by_sweep() {
    try {
      return sweep_.count();
    } catch (const OverLimit&) {
      if (!task_.method.empty() || context_.must_stop() || context_.cluster() != nullptr) throw;
      const bool has_primes = sweep_.turn_to_primes();
      set_up_search();
      const double bar = has_primes ? sweep_.likely_seconds() : HUGE_VAL;
      if (search_ && !has_countless_solutions() && search_seconds() < bar &&
          context_.affords({search_->seconds() / context_.threads()})) {
        context_.note(kSearchTakesOver);
        throw GiveWay(kBySearch);
      }
      if (!has_primes) throw;
    }
    context_.note("the exact sweep does not fit, so it goes prime by prime");
    throw GiveWay(kByPrimes);
  }

  Plan by_search() {
    constexpr double kWithinReach = 1e4;
    dense_.reset();
    Plan plan{.method = kBySearch, .cost = {kUnknownTime}};
    plan.closer_cost = [cost = plan.cost] { return cost; };
    const bool needs_one =
        (task_.goal == Goal::kFind && task_.keep == sweep::Keep::kAll) || lists_from_an_optimum();
    plan.found = find_.outcome().found;
    plan.has_no_solution = find_.outcome().is_refuted;
    if (needs_one) {
      plan.order = find_.order();
      return plan;
    }
    set_up_search();
    if (!search_) throw BadInput("method search does not apply here");
    const bool is_narrowed = task_.goal != Goal::kCount && task_.keep != sweep::Keep::kAll;
    plan.tally = is_narrowed ? search_->count() : search_->tally();
    plan.has_no_solution = plan.has_no_solution || (plan.tally && plan.tally->empty());
    plan.order = search_->order();
    const bool has_an_end = search_->is_trusted() ? search_->seconds() < kWithinReach : !plan.found;
    if (task_.goal != Goal::kList || plan.tally ||
        (has_an_end && search_->seconds() < kWithinReach))
      plan.search = search_->search();
    if (task_.goal == Goal::kList) return plan;

    plan.cost = search_->cost();
    plan.closer_cost = [self = shared_from_this()] { return self->search_->closer_cost(); };
    const bool takes_over = sweep_.has_run_out_of_memory();
    sweep_.release();
    if (task_.goal == Goal::kCount)
      plan.count = [self = shared_from_this(), takes_over] {
        if (takes_over) self->context_.note(kSearchTakesOver);
        return self->search_->count();
      };
    return plan;
  }

  static constexpr std::string_view kSearchTakesOver =
      "the sweep does not fit, so the search takes over";

  Task task_;
  Context& context_;
  double budget_ = 0;
  SweepTrial sweep_;
  std::optional<DenseTrial> dense_;
  bool has_asked_for_search_ = false;
  std::optional<SearchTrial> search_;
  FindTrial find_;
};

}  // namespace

Plan plan(Task task, Context& context) {
  return std::make_shared<Planner>(std::move(task), context)->run();
}

}  // namespace gridtally::cover
