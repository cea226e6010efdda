#include "solve/planner/sweep_trial.hpp"

#include "base/tuning.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/order/growth.hpp"
#include "solve/planner/primes.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

// For the budgets of beams and surveys, which are in states.
constexpr double kUsualStateSeconds = 1.5e-8;

// Ranks exchange states of one length, and a snapshot's states have to be read as they were saved.
bool may_have_terms(const Task& task, const Context& context) {
  return task.goal == Goal::kCount && task.cover.tallied && context.cluster() == nullptr &&
         is_new_or_marked(pinned::kTerms, context);
}

SweepSize larger_of(const SweepSize& a, const SweepSize& b) {
  return {std::max(a.states, b.states), std::max(a.peak, b.peak)};
}

SweepSize scaled(const SweepSize& size, double share) { return {share * size.states, size.peak}; }

}  // namespace

SweepTrial::SweepTrial(const Task& task, Context& context)
    : task_(task),
      context_(context),
      pruning_{
          .is_on = !task.detour, .keep = task.keep, .has_terms = may_have_terms(task, context)} {
  if (task.hints.compares_orders)
    contest_ = std::make_unique<OrderContest>(task.cover, task.hints.smaller);
}

void SweepTrial::advance(double seconds, bool closely) {
  if (!has_its_order()) improve_order(seconds);
  if (!run_ || tally() != nullptr) return;
  // Smaller boards tell sooner whether it fits.
  constexpr double kShareIfDoubted = 0.1;
  const bool is_doubted = survey_ && !survey_->is_empty() && !is_likely_to_fit();
  try {
    run_->advance(is_doubted ? kShareIfDoubted * seconds : seconds);
  } catch (const OverLimit&) {
    context_.check();
    refusal_ = std::current_exception();
  }
  foresee();
  // Under a limited supply, smaller boards say nothing of the search, and so are of less use.
  const double worth_a_survey =
      tuning().planner.unnoticed_seconds * (has_limits(task_.cover) ? 30 : 1);
  const bool is_long = fair_seconds() > worth_a_survey && !forecast_.is_firm;
  if (task_.hints.smaller && (is_long || (closely && !run_->forecast().is_firm))) {
    survey(seconds, closely || is_doubted);
    foresee();
  }
  goes_by_primes_ = false;
  if (task_.method == kByPrimes || (task_.method.empty() && !may_fit())) turn_to_primes();
}

// Whether its keys do.
bool SweepTrial::counts_supplies() const {
  return has_limits(task_.cover) || (task_.cover.tallied && !has_terms(task_.cover, pruning_));
}

bool SweepTrial::has_its_order() const {
  constexpr double kShareForBeams = 0.3;
  if (tally() != nullptr) return true;
  if (beams_.wanted == 0 || (contest_ && !contest_->is_over())) return false;
  if (std::isinf(beams_.wanted)) return true;
  return may_fit() && kUsualStateSeconds * beams_.wanted > kShareForBeams * likely_seconds();
}

// A snapshot names no order, so a run that saves takes the one that no budget bears on.
void SweepTrial::improve_order(double seconds) {
  if (task_.automaton) {
    beams_.wanted = HUGE_VAL;
    return start({});
  }
  const double states = is_saved_or_shared(context_) ? HUGE_VAL : seconds / kUsualStateSeconds;
  bool has_news = beams_.wanted <= states;
  while (contest_ && !contest_->is_over() &&
         (beams_.wanted == 0 || contest_->next_states() <= states)) {
    const std::size_t before = contest_->best();
    contest_->run_round(context_);
    has_news = has_news || contest_->best() != before || task_.cover.seeks_order;
    beams_.wanted = std::max(beams_.wanted, 1.0);
    if (!counts_supplies() || contest_->best() != before) survey_.reset();
  }
  if (!has_news) return;

  beams_ = {.most = states};
  std::optional<Cover> narrowed;
  if (contest_) {
    narrowed = task_.cover;
    narrowed->orders = {task_.cover.orders[contest_->best()]};
    narrowed->growth = contest_->survey().growth();
  }
  Order order =
      narrowest_order(narrowed ? *narrowed : task_.cover, task_.detour, context_, &beams_);
  if (task_.hints.spreads_endings) order = order_for_sweep(task_.cover, order);
  if (order != order_ || (!run_ && !refusal_)) start(std::move(order));
}

void SweepTrial::start(Order order) {
  order_ = std::move(order);
  run_.reset();
  refusal_ = nullptr;
  widths_.clear();
  goes_by_primes_ = false;
  try {
    run_ = std::make_unique<SweepRun>(task_, order_, pruning(), context_);
  } catch (const OverLimit&) {
    context_.check();
    refusal_ = std::current_exception();
  }
}

void SweepTrial::survey(double seconds, bool closely) {
  constexpr double kShareOfSweep = 0.02, kShareOfBudget = 0.25;
  if (!survey_ && contest_ && !counts_supplies()) survey_ = contest_->survey();
  if (!survey_) {
    if (!smaller_) smaller_ = std::make_unique<SmallerCovers>(task_.hints.smaller, false);
    survey_.emplace(*smaller_, contest_ ? std::optional(contest_->best()) : std::nullopt, pruning(),
                    task_.cover.growth);
  }
  const double worth = std::min(kShareOfBudget * seconds, kShareOfSweep * fair_seconds());
  const double states = (closely ? seconds / 2 : worth) / kUsualStateSeconds;
  survey_->widen(std::max(states, tuning().planner.first_survey_states), context_);
}

// The sweep's own start has the last word, once that is firm.
void SweepTrial::foresee() {
  const Forecast own = run_->forecast();
  forecast_ = own;
  if (!survey_ || survey_->is_empty()) return;
  if (widths_.empty()) widths_ = widths_of(task_.cover, order_);
  const Forecast surveyed = survey_->forecast(widths_);
  surveyed_bits_ = surveyed.count_bits;
  if (own.is_firm) return;
  const double share = run_->share();
  forecast_.low = larger_of(run_->seen(), scaled(surveyed.low, share));
  forecast_.likely = larger_of(forecast_.low, scaled(surveyed.likely, share));
  forecast_.count_bits = std::max(own.count_bits, share * surveyed.count_bits);
  forecast_.is_firm = surveyed.is_firm && forecast_.likely.states >= own.low.states / 2;
}

Cost SweepTrial::cost_of(const SweepSize& size, unsigned threads) const {
  constexpr double kWayBack = 20;  // for shares, which is in GMP's integers, on one thread
  const bool is_modular = goes_by_primes() || (task_.mod && !keeps_layers());
  const Cost fixed = run_->fixed_cost();
  const Cost states = run_->cost_of(size, is_modular ? 0 : forecast_.count_bits, keeps_layers());
  const double seconds = states.seconds * (task_.goal == Goal::kShares ? kWayBack : 1.0 / threads);
  const double bytes =
      keeps_layers() ? states.bytes : sweep::share_of_a_rank(states.bytes, context_);
  return Cost{fixed.seconds + seconds, fixed.bytes + bytes}.times(goes_by_primes_ ? primes_ : 1);
}

Cost SweepTrial::cost() const {
  constexpr double kErrorOfModel = 1.5;
  if (!run_) return {kUnknownTime};
  Cost likely = cost_of(forecast_.likely, context_.threads());
  const Cost low = cost_of(forecast_.low, context_.threads());
  likely.slack = kErrorOfModel * std::max({1.0, likely.bytes / std::max(low.bytes, 1.0),
                                           likely.seconds / std::max(low.seconds, 1e-9)});
  return likely;
}

bool SweepTrial::may_fit() const {
  if (!run_ || (refusal_ && !goes_by_primes())) return false;
  if (tally() != nullptr && !keeps_layers()) return true;
  return context_.affords(cost().least());
}

void SweepTrial::require_running() const {
  if (refusal_ && !goes_by_primes()) std::rethrow_exception(refusal_);
}

bool SweepTrial::turn_to_primes() {
  if (!run_ || task_.automaton || task_.goal != Goal::kCount || task_.mod || goes_by_primes())
    return false;
  const bool is_forced = task_.method == kByPrimes;
  if (!is_forced && forecast_.count_bits < 64) return false;
  const Index known = std::exchange(primes_, 1);
  goes_by_primes_ = true;
  // The bound takes passes over the cover, so it waits until one prime would fit.
  if (known == 0 && (is_forced || may_fit()))
    primes_ = primes_for(task_.cover, order_);
  else
    primes_ = known;
  goes_by_primes_ = is_forced || (primes_ > 1 && may_fit());
  return goes_by_primes_;
}

double SweepTrial::least_seconds() const {
  return may_fit() ? cost_of(forecast_.low, 1).seconds : HUGE_VAL;
}

double SweepTrial::likely_seconds() const {
  return may_fit() ? cost_of(forecast_.likely, 1).seconds : HUGE_VAL;
}

double SweepTrial::fair_seconds() const {
  return is_firm() ? likely_seconds() : std::sqrt(least_seconds()) * std::sqrt(likely_seconds());
}

double SweepTrial::count_bits() const {
  if (!task_.cover.weight_of.empty() || !run_) return surveyed_bits_;
  return std::max(surveyed_bits_, run_->count_bits());
}

Tally SweepTrial::count() {
  if (!goes_by_primes()) return run_->finish();
  return tally_by_primes(
      primes_, [&](u64 prime) { return run_->afresh(prime); }, context_);
}

}  // namespace gridtally::cover
