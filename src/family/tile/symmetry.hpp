// The symmetries of a question about tilings.
#pragma once

#include "family/tile/problem.hpp"
#include "lattice/motion.hpp"

namespace gridtally::tile {

// Those of problem.distinct that keep the board with all that is `laid` on it, the pieces with
// their supplies and weights, and the tallied kind. The identity is the first.
std::vector<int> symmetries_of(const Problem& problem);

// Where one of those sends cells and placements. The problem must outlive it.
class Symmetry {
 public:
  Symmetry(const Problem& problem, int symmetry);

  Cell operator()(Cell cell) const { return motion_(cell); }
  Placement operator()(const Placement& piece) const;
  u32 of_kind(u32 kind) const { return kinds_[kind]; }

 private:
  const Problem& problem_;
  Motion motion_;
  std::vector<u32> kinds_;
  std::vector<u32> shapes_;
  std::vector<Cell> leaders_;  // by shape: the cell whose image is the first of the new shape
};

}  // namespace gridtally::tile
