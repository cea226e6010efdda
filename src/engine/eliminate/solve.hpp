// Solves and kernels, from the records that Goal::kSolve keeps. Every row and every column must
// have an entry, which may be 0: a line without one is in no front, and would go unnoticed.
#pragma once

#include "engine/eliminate/factors.hpp"

namespace gridtally::eliminate {

// A vector, as the lines at which it is not 0 and its values there.
using Sparse = std::vector<std::pair<u32, u64>>;

template <class Word>
class Solver {
 public:
  // A line that found no pivot: the node that gave it up, and its place in that node's rest.
  struct Loose {
    u32 node;
    u32 place;
  };
  struct Solution {
    std::vector<u64> values;      // with 0 for the loose columns
    std::vector<Loose> violated;  // loose rows whose equations fail, so that there is no solution
  };

  Solver(const Matrix& matrix, const Factors<Word>& factors, const Ring<Word>& ring,
         Context& context);

  Solution solve(std::span<const u64> right_side) const;
  // One for each dimension of the kernel.
  std::vector<Loose> loose_columns() const;
  // Only the part of the tree that the vector touches is visited, so a local vector is cheap.
  Sparse kernel_vector(Loose column) const { return null_vector(column, Side::kColumns); }
  // A combination of rows that is 0.
  Sparse cokernel_vector(Loose row) const { return null_vector(row, Side::kRows); }

 private:
  enum class Side { kRows, kColumns };
  using Values = std::vector<u64>;  // by place in a front

  // The pass from the leaves to the root.
  struct Ascent {
    std::span<const u64> right_side;
    // By node and step: the value of the pivot's column, if all later columns were 0.
    std::vector<Values> constants;
    std::vector<Loose> violated;
  };
  // The pass from a node down to the leaves.
  struct Descent {
    Side side;
    const std::vector<Values>* constants = nullptr;  // null if they are all 0
    Sparse found;                                    // a line comes once for each leaf that has it
  };

  u32 root() const { return records_.size() - 1; }
  Index rest_size(u32 node, Side side) const;
  Values gather(u32 node, Ascent& ascent) const;
  Values ascend(u32 node, Ascent& ascent) const;
  void undo_steps(u32 node, Values& values, std::vector<u32>& support,
                  const Descent& descent) const;
  void descend(u32 node, Values values, Descent& descent) const;
  Sparse null_vector(Loose line, Side side) const;

  const Matrix& matrix_;
  const std::vector<Record<Word>>& records_;
  const Ring<Word>& ring_;
  Context& context_;
  u64 over_r_;  // undoes the scaling of the multipliers
};

}  // namespace gridtally::eliminate
