// Carries the reachable states of a rule across its steps, with the number of ways to each.
//
// This is the transfer-matrix method, with no matrix stored. Two partial solutions that agree on
// the frontier, the items that both past and future steps name, can be finished in the same ways.
// So only their number is kept. engine/sweep/rule.hpp says what a caller supplies,
// engine/sweep/schedule.hpp draws a frontier and its key, and engine/sweep/step.cpp draws a step.
//
// Time goes as the states times the moves, summed over the steps, and memory as the states of the
// largest layer. Only reachable states are held, but those still tend to grow exponentially with
// the frontier, so the order of the steps matters most.
#pragma once

#include "engine/sweep/step.hpp"
#include "run/snapshot/archive.hpp"

#include <memory>

namespace gridtally::sweep {

// A state in which every item but the counters is 0.
struct Outcome {
  std::vector<u32> counters;
  mpz_class count;
  WideKey key;
};

// A rule, and which of its outcomes are solutions. It keeps alive all that those refer to.
struct Model {
  std::shared_ptr<const Rule> rule;
  std::function<bool(const Outcome&)> accepts;
};

// A finished step, and the states before it.
struct Stage {
  Layer before;
  Step step;
};

// The start of a sweep whose keys have up to so many bits: one state, in which every item is 0.
Layer first_layer(int bits, u64 count);
// `slots` says where the items are in the layer's keys.
std::vector<Outcome> outcomes_in(const Layer& layer, const Rule& rule,
                                 std::span<const Schedule::Slot> slots);

// The memory that each rank needs, of a sweep whose states take this much.
double share_of_a_rank(double bytes, const Context& context);

class Sweep {
 public:
  // The rule must outlive the sweep. With `history`, every stage is kept there.
  Sweep(const Rule& rule, Modulus mod, Context& context, std::vector<Stage>* history = nullptr);

  const Schedule& schedule() const { return schedule_; }
  Index position() const { return position_; }
  Index states() const { return layer_.states(); }
  void step();
  // The steps before `end`, with progress. Unless there is a history, they are saved to the run's
  // checkpoint, and shared among its ranks, whose layers then have counts of one length.
  void run_to(Index end);
  // So to the last step. Each rank then ends with all the final states.
  void finish();

  std::vector<Outcome> outcomes() const { return outcomes_in(layer_, rule_, slots_); }
  // Each state, as its items that are not 0.
  void for_each_state(const std::function<void(const Pattern&)>& visit) const;
  const Layer& layer() const { return layer_; }
  // Where the items are in the layer's keys.
  const std::vector<Schedule::Slot>& slots() const { return slots_; }

 private:
  void save(Writer& out) const;
  void restore(Reader& saved);
  void gather(Cluster& cluster);
  void check_invariants() const;

  const Rule& rule_;
  Context& context_;
  std::vector<Stage>* history_;
  StepOptions options_;
  Schedule schedule_;             // may be a step ahead
  std::optional<Step> prepared_;  // the next step, if the schedule is ahead
  std::vector<Schedule::Slot> slots_;
  Index position_ = 0;
  Layer layer_;
};

}  // namespace gridtally::sweep
