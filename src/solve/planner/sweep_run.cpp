#include "solve/planner/sweep_run.hpp"

#include "base/tuning.hpp"
#include "engine/sweep/mapping.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/order/order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridtally::cover {
namespace {

// These choices are part of the checkpoint format.
std::optional<Fold> fold_for(const Task& task, const Order& order, Pruning pruning) {
  const PlanHints& hints = task.hints;
  if (!hints.half_turn || task.goal != Goal::kCount) return {};
  if (task.cover.tallied && !has_terms(task.cover, pruning)) return {};
  const long double states = load_of(task.cover, order).states;
  if (states >= tuning().sweep.probed_states && hints.order_to_fold)
    if (const std::optional<Order> better = hints.order_to_fold())
      return Fold::of(task.cover, *better, *hints.half_turn, pruning);
  if (states < tuning().sweep.folded_states) return {};
  return Fold::of(task.cover, order, *hints.half_turn, pruning);
}

}  // namespace

SweepRun::SweepRun(const Task& task, const Order& order, Pruning pruning, Context& context)
    : context_(context),
      mod_(task.goal == Goal::kCount ? task.mod : Modulus()),
      fold_(fold_for(task, order, pruning)) {
  constexpr double kSecondsPerMappedStep = 3e-6;
  if (task.automaton)
    mapped_ = sweep::model_of(task.automaton, task.keep);
  else if (!fold_)
    rule_.emplace(task.cover, order, pruning);
  sweep_.emplace(steps(), mod_, context);
  key_words_ = sweep_->layer().words;
  if (task.automaton) {
    Widths widths(*task.automaton);
    widths_ = std::move(widths.by_step);
    stay_ = widths.stay;
    step_seconds_ = kSecondsPerMappedStep;
  } else {
    size_steps_of_cover();
  }
}

void SweepRun::size_steps_of_cover() {
  constexpr double kSecondsPerMove = 4e-7, kSecondsPerTerm = 1.5e-7, kSecondsPerStep = 2e-6;
  constexpr Index kSampledSteps = 7;
  const sweep::Rule& steps = this->steps();
  const auto counters = steps.item_bits.end() - steps.counters;
  const int counter_bits = std::accumulate(counters, steps.item_bits.end(), 0);
  const double item_bits = std::accumulate(steps.item_bits.begin(), counters, 0.0);
  for (Index step = 0; step < steps.steps; ++step) {
    const int width = sweep_->schedule().widths()[step] - counter_bits;
    if (step < end()) widths_.push_back(width);
    stay_ += width / std::max(item_bits, 1.0);
  }
  const Index samples = std::min(kSampledSteps, end());
  double terms = 0;
  for (Index i = 0; i < samples; ++i)
    for (const sweep::Move& move : steps.moves((2 * i + 1) * end() / (2 * samples), false)) {
      moves_ += 1.0 / samples;
      sorts_ += move.forgets.empty() ? 0 : 1.0 / samples;
      terms += 1.0 * (move.needs.size() + move.forgets.size()) / samples;
    }
  step_seconds_ = kSecondsPerStep + kSecondsPerMove * moves_ + kSecondsPerTerm * terms;
}

double SweepRun::state_seconds(double limbs, double terms) const {
  constexpr double kShareForFurtherTerm = 0.4, kSecondsToMap = 1.5e-7;
  constexpr double kSecondsPerState = 8e-9, kSecondsPerWord = 3e-9, kSecondsPerMove = 4e-10;
  // A key of several words is sorted by comparisons.
  constexpr double kSecondsToSort = 1.5e-8, kSecondsToSortLong = 8e-8;
  return (mapped_.rule ? kSecondsToMap : kSecondsPerState) +
         kSecondsPerWord * (key_words_ + limbs * (1 + kShareForFurtherTerm * (terms - 1))) +
         kSecondsPerMove * moves_ * key_words_ +
         sorts_ * (key_words_ == 1 ? kSecondsToSort : kSecondsToSortLong);
}

void SweepRun::advance(double seconds) {
  if (!sweep_) return;
  try {
    while (sweep_->position() < end() && states_.back() > 0) {
      const sweep::Layer& layer = sweep_->layer();
      const double each = state_seconds(layer.term_limbs(), layer.terms), before = states_.back();
      const double growth = states_.size() < 2 ? 1 : std::max(before / states_.end()[-2], 1.0);
      if (spent_ + step_seconds_ + each * before * growth > seconds) return;
      sweep_->step();
      states_.push_back(sweep_->states());
      spent_ += step_seconds_ + each * std::max(before, states_.back());
      count_bits_ = std::max<double>(count_bits_, layer.count_bits - 1);
      terms_ = layer.used_terms;
    }
    // Ranks join the halves of a fold only together.
    if (fold_ && context_.cluster() != nullptr) return;
    tally_ = states_.back() > 0 ? totals(*sweep_) : Tally();
  } catch (const OverLimit&) {
    sweep_.reset();
    throw;
  }
  sweep_.reset();
}

SweepSize SweepRun::seen() const {
  return {std::reduce(states_.begin(), states_.end()), std::ranges::max(states_)};
}

Forecast SweepRun::forecast() const {
  Forecast ahead = forecast_from_start(states_, widths_, stay_);
  ahead.count_bits = count_bits_ * widths_.size() / states_.size();
  ahead.is_firm = ahead.is_firm || tally_;
  return ahead;
}

Cost SweepRun::fixed_cost() const {
  constexpr double kBytesPerOption = 130;
  return {step_seconds_ * end(),
          kBytesPerOption * (mapped_.rule ? end() : rule().cover().options.size())};
}

Cost SweepRun::cost_of(const SweepSize& size, double count_bits, bool keeps_layers) const {
  constexpr double kLayersHeld = 2.6;  // two, and the room of the tasks between them
  constexpr double kBytesPerKeptMove = 500, kStepsLikeAJoin = 6;
  const double limbs = 1 + std::floor(count_bits / 64), mean_limbs = (1 + limbs) / 2;
  const double terms =
      1 + (terms_ - 1.0) * std::ssize(widths_) / std::max<Index>(std::ssize(states_) - 1, 1);
  const double states = size.states + (fold_ ? kStepsLikeAJoin * size.peak : 0);
  const double bytes = keeps_layers
                           ? sizeof(u64) * (key_words_ + mean_limbs) * size.states +
                                 kBytesPerKeptMove * moves_ * end()
                           : kLayersHeld * sizeof(u64) * (key_words_ + limbs * terms) * size.peak;
  // The transitions of an automaton are held while they are sorted, and kept with its layers.
  constexpr double kBytesOfTransitions = 80;
  const double mapped =
      mapped_.rule ? kBytesOfTransitions * (keeps_layers ? size.states : size.peak) : 0;
  return {states * state_seconds(mean_limbs, (1 + terms) / 2), bytes + mapped};
}

Tally SweepRun::totals(const sweep::Sweep& sweep) const {
  if (!mapped_.rule) return fold_ ? fold_->totals(sweep, context_) : rule().totals(sweep);
  Tally totals;
  for (const sweep::Outcome& outcome : sweep.outcomes())
    if (mapped_.accepts(outcome)) totals[outcome.counters[0]] = outcome.count;
  return totals;
}

Tally SweepRun::run_out(sweep::Sweep& sweep) const {
  if (!fold_) {
    sweep.finish();
    return totals(sweep);
  }
  return tally_once(pinned::kFolded, context_, [&] {
    sweep.run_to(end());
    return totals(sweep);
  });
}

Tally SweepRun::finish() {
  if (is_saved_or_shared(context_) || (!tally_ && !sweep_)) return afresh(mod_);
  if (tally_) return *tally_;
  const std::shared_ptr<void> release(nullptr, [&](void* /*nothing*/) { sweep_.reset(); });
  return run_out(*sweep_);
}

Tally SweepRun::afresh(Modulus mod) {
  sweep_.reset();
  sweep::Sweep sweep(steps(), mod, context_);
  return run_out(sweep);
}

}  // namespace gridtally::cover
