// Backtracking on one thread, made to come to its first solutions soon.
//
// It goes through the tree of engine/search/position.hpp, and adds what a single solution gains by:
// it tries the likeliest branch first, it prunes by the cover's valuations, and it can begin again
// in another order. On a large cover it branches only just ahead of the first bare item, so that
// what is laid stays in one piece. Nothing predicts the time.
#pragma once

#include "arith/random.hpp"
#include "engine/search/position.hpp"
#include "run/context.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace gridtally::cover {

// A copy goes its own way, and shares the matrix.
class Search {
 public:
  // The order in which the branches are tried. Every order meets every solution once.
  enum class Ordering {
    kUrgent,  // the most urgent first, and then as the cover lists them
    kSnug,    // the urgent, and those that spoil few others, with a little chance
    kAny,     // at random
  };

  Search(const Cover& cover, const Order& order, Context& context);

  // No solution has more options.
  Index items() const { return matrix_->leading; }
  // The options of the next solution, in no order. Null at the end, or once `nodes` more have been
  // counted, or `work` more has been done. It lasts until the next call.
  const std::vector<u32>* next(i64 nodes = INT64_MAX, i64 work = INT64_MAX);
  // A node counts when it is entered, and again when it is left.
  i64 nodes() const { return nodes_; }
  // In units of some five nanoseconds, by a model: a clock that is the same on every machine.
  i64 work() const { return work_; }
  bool exhausted() const { return started_ && levels_.empty(); }
  // Begins again from the root. The clocks run on.
  void restart(Ordering ordering, Random random);
  // Before the first call of `next`: goes straight to this solution, and on from there.
  void begin_at(Solution solution) { goal_ = std::move(solution); }

 private:
  // A column that does not lead, and is to be met an exact number of times.
  struct Quota {
    u32 options_end;  // one past its last option
    u32 column;

    auto operator<=>(const Quota&) const = default;
  };
  // An open node.
  struct Level {
    u32 taken;          // to get here
    u32 first_branch;   // a place in `branches_`
    u32 first_lacking;  // a place in `quotas_`; those before it are met
  };

  bool sums_allow();
  void choose_column(Level& level);
  i64 appeal_of(u32 option);
  void put_goal_first();
  void enter(u32 taken);
  void leave();
  const std::vector<u32>* solution_with(u32 last);

  std::shared_ptr<const backtrack::Matrix> matrix_;
  backtrack::Position position_;
  backtrack::Node root_;
  u32 root_column_ = 0;  // as the position chose it
  backtrack::SumBound sums_;
  std::vector<Quota> quotas_;  // ascending
  Context& context_;
  Ordering ordering_ = Ordering::kUrgent;
  Random random_{0};
  std::optional<Solution> goal_;  // until it is reached
  std::vector<Level> levels_;
  std::vector<u32> branches_;  // that the levels have yet to try, each one's next at its end
  std::vector<u32> solution_;
  std::vector<Index> on_offer_;
  std::vector<std::pair<i64, u32>> ranked_;
  bool started_ = false;
  i64 nodes_ = 0;
  i64 work_ = 0;
  i64 next_check_ = 0;  // in nodes
};

}  // namespace gridtally::cover
