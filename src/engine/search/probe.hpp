// The size of a search, from random dives (Knuth, "Estimating the efficiency of backtrack
// programs", 1975). A dive goes down one branch of each node, and takes the others to be like it.
// The mean of many dives is unbiased, but it is often too low and now and then far too high.
//
// The dives are seeded and their work is modelled, so a prediction depends on the matrix alone.
#pragma once

#include "arith/random.hpp"
#include "base/workers.hpp"
#include "engine/search/walk.hpp"

namespace gridtally::cover::backtrack {

class Probe {
 public:
  Probe(const Matrix& matrix, Branching branching);

  // Dives until all dives together have taken so long.
  void dive_for(double seconds, const Workers& workers);

  const Branching& branching() const { return branching_; }
  double spent() const { return spent_; }
  // Of the whole search, on one thread and without a memo.
  double seconds() const { return sum_ / dives_; }
  // The mean time of one of its nodes.
  double node_seconds() const;
  // Whether the dives agree well enough for that to be told to anyone.
  bool is_steady() const;

 private:
  double dive();

  const Matrix* matrix_;
  Branching branching_;
  std::unique_ptr<Walk> walk_;
  Random random_{0};
  double dives_ = 0, sum_ = 0, sum_of_squares_ = 0;
  double sum_of_nodes_ = 0;
  double spent_ = 0;
  bool was_cut_short_ = false;
};

// Of a node that the walk has just gone to: the matrix's roots if the path is empty and it has any.
Path branches_at(const Path& path, const Matrix& matrix, Walk& walk);

}  // namespace gridtally::cover::backtrack
