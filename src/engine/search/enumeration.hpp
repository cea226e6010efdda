// Counts and lists all the solutions of a cover by backtracking, on all threads.
//
// To read it: roots.hpp spends the symmetries, matrix.hpp restates the cover, and walk.hpp goes
// through the tree of position.hpp, or of its fast path first_column.cpp, as probe.hpp chooses. The
// tree is cut at a shallow depth into tasks, which threads and ranks share and a checkpoint holds.
// The tree and the tasks depend on the cover alone, so no result does on the threads, nor the order
// of a list.
#pragma once

#include "engine/search/probe.hpp"
#include "run/unit.hpp"

namespace gridtally::cover {

class Enumeration {
 public:
  // Takes a small share of the time that the search will. The context must outlive it. With
  // `tries_needy`, it may branch on items that can be met many times, as no snapshot's tree does.
  Enumeration(Cover cover, const Order& order, Context& context, bool tries_needy = false);
  Enumeration(const Enumeration&) = delete;
  Enumeration& operator=(const Enumeration&) = delete;

  const Cover& cover() const { return cover_; }

  // By probing, and so perhaps wrong by orders of magnitude. It is a fit guide for a choice.
  Cost rough_cost() const;
  // The same time, for one thread, so that it does not depend on the machine.
  double work_seconds() const { return seconds_; }
  // The nodes that one thread visits in so many seconds, by the same model.
  i64 nodes_within(double seconds) const;
  // After a fraction of a second's more probing. The time is unknown unless the dives agree.
  Cost close_cost();

  // The total weight of all solutions, by the tallied supply or else under 0. The cover's
  // symmetries only save time. Throws OverLimit after `most_nodes`. A checkpoint and ranks serve it
  // if there is no such limit.
  Tally tally(i64 most_nodes = INT64_MAX);

  // Every solution, or if the cover has symmetries, the least of each class. This must outlive it.
  Stream<Solution> solutions();

 private:
  void choose_branching();
  void try_short_lists();
  void try_needy_first();
  // In the order of the tree. Every solution is below one of them.
  std::vector<backtrack::Path> cut_into_tasks() const;
  double memo_bytes() const;

  Cover cover_;
  Context& context_;
  backtrack::Roots roots_;
  backtrack::Matrix matrix_;
  std::optional<backtrack::Probe> probe_;  // of the branching that was chosen; none if refuted
  double seconds_ = 0;                     // as predicted when it was
};

}  // namespace gridtally::cover
