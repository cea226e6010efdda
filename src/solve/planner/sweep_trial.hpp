// The sweep's side of the planning: its order, its start, and what those say of its cost.
#pragma once

#include "solve/order/order.hpp"
#include "solve/planner/survey.hpp"
#include "solve/planner/sweep_run.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>

namespace gridtally::cover {

inline bool has_limits(const Cover& cover) {
  return !std::ranges::all_of(cover.supplies, &Range::is_free, &Supply::range);
}

class SweepTrial {
 public:
  // Both must outlive this.
  SweepTrial(const Task& task, Context& context);

  // Raises its budget to this. With `closely`, smaller boards get as much as the sweep itself.
  void advance(double seconds, bool closely = false);

  // Whether no further search for an order would pay.
  bool has_its_order() const;
  const Order& order() const { return order_; }
  const Pruning& pruning() const { return pruning_; }
  const Tally* tally() const { return run_ && run_->tally() ? &*run_->tally() : nullptr; }
  double spent() const { return run_ ? run_->spent() : 0; }

  // Whether it may keep within the limits, if need be prime by prime.
  bool may_fit() const;
  bool is_likely_to_fit() const { return may_fit() && context_.affords(cost()); }
  // Throws OverLimit if it has passed a limit for good.
  void require_running() const;
  bool has_run_out_of_memory() const { return run_ && refusal_; }
  bool goes_by_primes() const { return goes_by_primes_; }
  // For an exact count that has outgrown the memory. False if the primes would not help.
  bool turn_to_primes();

  // On one thread, and infinite unless it may fit.
  double least_seconds() const;
  double likely_seconds() const;
  // That which a rival has to beat: the likely time if it is firm, and otherwise between the two.
  double fair_seconds() const;
  // What its steps take, whatever their states.
  double fixed_seconds() const { return run_ ? run_->fixed_cost().seconds : 0; }
  double fixed_bytes() const { return run_ ? run_->fixed_cost().bytes : 0; }
  bool is_firm() const { return run_ && forecast_.is_firm; }
  // On the run's threads and ranks.
  Cost cost() const;
  // The bits of the number of partial solutions, as far as they have been seen.
  double count_bits() const;

  Tally count();
  // Frees its states, once another method is chosen.
  void release() { run_.reset(); }

 private:
  bool keeps_layers() const { return task_.goal != Goal::kCount; }
  bool counts_supplies() const;
  void improve_order(double seconds);
  void start(Order order);
  void survey(double seconds, bool closely);
  void foresee();
  Cost cost_of(const SweepSize& size, unsigned threads) const;

  const Task& task_;
  Context& context_;
  Pruning pruning_;
  std::unique_ptr<OrderContest> contest_;
  BeamBudget beams_{.wanted = 0};  // until there is an order
  Order order_;
  std::unique_ptr<SweepRun> run_;  // null if that order is too wide
  std::exception_ptr refusal_;
  std::unique_ptr<SmallerCovers> smaller_;
  std::optional<Survey> survey_;
  std::vector<Index> widths_;  // of the order, for the survey
  Forecast forecast_;
  double surveyed_bits_ = 0;
  Index primes_ = 0;  // that it would take; 0 until that is asked
  bool goes_by_primes_ = false;
};

}  // namespace gridtally::cover
