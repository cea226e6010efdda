// A sorted sweep in one order, which can be taken a little at a time and then finished.
#pragma once

#include "engine/sweep/cover/fold.hpp"
#include "solve/planner.hpp"
#include "solve/planner/forecast.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace gridtally::cover {

// Whether long work has to go through the run's checkpoint or ranks, and cannot go on from a trial.
inline bool is_saved_or_shared(const Context& context) {
  return context.checkpoint() != nullptr || context.cluster() != nullptr;
}

class SweepRun {
 public:
  // A count is folded where the task's hints allow. Throws OverLimit if the frontier is too wide.
  SweepRun(const Task& task, const Order& order, Pruning pruning, Context& context);
  SweepRun(const SweepRun&) = delete;

  // Steps on, while all its steps so far take no more than this. Throws OverLimit, and can then
  // only begin afresh.
  void advance(double seconds);
  double spent() const { return spent_; }
  // Set once it has come to the end.
  const std::optional<Tally>& tally() const { return tally_; }
  SweepSize seen() const;
  Forecast forecast() const;
  // The bits of the largest count so far.
  double count_bits() const { return count_bits_; }

  // The share of the whole order that it takes.
  double share() const { return fold_ ? 0.5 : 1; }
  // What its steps take, whatever their states.
  Cost fixed_cost() const;
  // And what so many states take, if the counts end with so many bits.
  Cost cost_of(const SweepSize& size, double count_bits, bool keeps_layers) const;

  // The rest of it, or with a checkpoint or ranks the whole.
  Tally finish();
  // The whole, with any modulus.
  Tally afresh(Modulus mod);

 private:
  const Rule& rule() const { return fold_ ? fold_->rule() : *rule_; }
  const sweep::Rule& steps() const { return mapped_.rule ? *mapped_.rule : rule().for_sweep(); }
  Index end() const { return fold_ ? fold_->half() : steps().steps; }
  void size_steps_of_cover();
  double state_seconds(double limbs, double terms) const;
  Tally totals(const sweep::Sweep& sweep) const;
  Tally run_out(sweep::Sweep& sweep) const;

  Context& context_;
  Modulus mod_;
  std::optional<Fold> fold_;
  std::optional<Rule> rule_;  // unless it is folded
  sweep::Model mapped_;       // in place of both, for an automaton
  std::optional<sweep::Sweep> sweep_;
  std::vector<int> widths_;  // by step
  double stay_ = 0;          // of an item on the frontier, in steps
  double moves_ = 0;         // of a step, on average
  double sorts_ = 0;         // those of them that forget
  double step_seconds_ = 0;  // to compile those
  int key_words_ = 1;
  std::vector<double> states_{1};  // before each step so far, and after the last
  double count_bits_ = 0;
  int terms_ = 1;  // of a count so far
  double spent_ = 0;
  std::optional<Tally> tally_;
};

}  // namespace gridtally::cover
