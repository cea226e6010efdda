// The cheapest path through a rule's steps: a sweep in which a state carries the least cost of a
// way to it, and not the number of ways.
//
// No cost is negative, so a state that costs more than a ceiling can be dropped. If more states are
// left than a given breadth, the dearest go too, which makes this a beam search. It still proves
// something: a path that it missed costs at least as much as the cheapest state that it dropped.
//
// The path is found by walking backwards. Of n large layers only every sqrt(n)-th is kept, and
// those between are made again when the walk comes to them.
#pragma once

#include "engine/sweep/paths.hpp"

namespace gridtally::sweep {

class Cheapest {
 public:
  struct Limits {
    i64 ceiling;    // the dearest path that is of interest
    Index breadth;  // about the most states of a layer
  };
  struct Result {
    std::optional<Path> path;
    // No path costs less. Past the ceiling if none is within it.
    i64 bound = 0;
    double seconds = 0;  // by a model
  };

  // Compiles the steps, once for all runs. The rule must outlive this. Its weights are not used.
  Cheapest(const Rule& rule, bool prune, std::function<bool(const Outcome&)> accepts,
           Context& context);

  // `costs` go by tag, and a tag past them is free.
  Result run(std::span<const i64> costs, Limits limits);
  // By the model: the time of a run, for each state of its breadth.
  double seconds_per_breadth() const;

 private:
  Layer after_step(Index step, Layer& before, bool frees_input);
  void thin(Layer& layer);
  void keep(Index step, Layer layer);
  Path path_to(WideKey key, u64 cost);

  const Rule& rule_;
  std::function<bool(const Outcome&)> accepts_;
  Context& context_;
  int widest_ = 0;
  std::vector<Step> steps_;
  double step_bytes_ = 0;
  std::vector<Schedule::Slot> last_slots_;

  // Of the run in hand.
  std::vector<mpz_class> costs_;
  Limits limits_{};
  Result result_;
  std::vector<std::optional<Layer>> kept_;  // by step: the states before it
  double kept_bytes_ = 0;
};

}  // namespace gridtally::sweep
