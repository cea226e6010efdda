#include "family/cover/choice.hpp"

#include "base/tuning.hpp"
#include "engine/search/enumerate/enumeration.hpp"
#include "engine/sweep/cover/rule.hpp"
#include "solve/order/growth.hpp"

namespace gridtally::cover {
namespace {

// A trial is no part of the run's progress, its checkpoint or its ranks.
Run run_aside(const Context& context, double most_bytes) {
  const Run& run = context.run();
  return {.threads = context.threads(),
          .max_memory = static_cast<u64>(std::min(context.memory_budget(), most_bytes)),
          .max_vector_bits = run.max_vector_bits,
          .deadline = run.deadline,
          .cancel = run.cancel};
}

void run_trial(const Posed& posed, double seconds, SweepStart& trial, Context& context) {
  constexpr double kSecondsPerMove = 1e-6, kSecondsPerState = 1.5e-8, kSecondsPerTest = 5e-10;
  constexpr double kLayersHeld = 2.6, kBytesPerKeptMove = 500, kSlack = 4;
  const Order order = order_for_sweep(posed.cover, posed.order);
  const Steps steps(posed.cover, order);
  const Rule rule(posed.cover, order);
  sweep::Sweep sweep(rule.for_sweep(), {}, context);
  double spent = 0, most_bytes = 0, all_bytes = 0;
  while (sweep.position() < steps.size()) {
    const auto moves = static_cast<double>(steps.options[sweep.position()].size() + 1);
    spent += kSecondsPerMove * moves +
             static_cast<double>(sweep.states()) * (kSecondsPerState + kSecondsPerTest * moves);
    if (spent > seconds) return;
    sweep.step();
    trial.merges |= sweep.layer().count_bits > tuning().cover.merged_bits;
    most_bytes = std::max<double>(most_bytes, sweep.layer().bytes());
    all_bytes += sweep.layer().bytes() + kBytesPerKeptMove * moves;
  }
  trial.count = rule.totals(sweep)[0];
  trial.cost = {spent, kLayersHeld * most_bytes, kSlack};
  trial.kept = {spent, all_bytes, kSlack};
}

}  // namespace

SweepStart try_sweep(const Posed& posed, double seconds, Context& context) {
  // One step can multiply the states by its moves, so memory has to bound a trial too.
  constexpr double kLeastBytes = 32 << 20, kBytesPerSecond = 256 << 20;
  Context aside(run_aside(context, kLeastBytes + kBytesPerSecond * seconds));
  SweepStart trial;
  try {
    run_trial(posed, seconds, trial, aside);
  } catch (const OverLimit&) {
    context.check();
  }
  return trial;
}

MethodChoice choose_method(const Posed& posed, Context& context) {
  constexpr double kShareOfSearch = 0.25;
  const Tuning::Cover& limits = tuning().cover;
  const double search_seconds = Enumeration(posed.cover, posed.order, context).work_seconds();
  const double seconds = std::min(kShareOfSearch * search_seconds, limits.trial_seconds);
  SweepStart trial = try_sweep(posed, seconds, context);
  const double patience =
      trial.merges ? limits.long_search_seconds : limits.hopeless_search_seconds;
  return {trial.count || search_seconds > patience ? kBySweep : kBySearch, std::move(trial)};
}

}  // namespace gridtally::cover
