// Pieces of two cells as the edges of a graph, on any lattice and with any wrap.
#pragma once

#include "base/adjacency.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

// The vertices are the open cells that no given piece is on. The edges are the placements of two
// cells that may be used, and weigh something.
class PairGraph {
 public:
  PairGraph(const Problem& problem, Context& context);

  // By vertex: its partner in a largest matching, or Matching::kFree.
  std::vector<u32> largest_matching(Context& context) const;
  // Those of a matching, and the given ones. Throws NoTiling if one of those may not be used.
  std::vector<Placement> pieces_of(const std::vector<u32>& partners) const;

  std::vector<Cell> cells;  // in reading order
  Adjacency edges;          // each both ways
  // By vertex, if every edge joins a black cell to a white one. Otherwise empty.
  std::vector<bool> is_black;

  // The edges of the black vertices alone.
  Adjacency from_black() const;

 private:
  bool may_use(const Placement& piece) const;

  const Problem& problem_;
  std::vector<Placement> pieces_;  // by edge
};

// Whether a tiling is a perfect matching of that graph: all pieces have two cells, and there is no
// supply or rule.
bool has_only_pairs(const Problem& problem);
// Nothing if there is none.
std::optional<std::vector<Placement>> find_by_pairing(const Problem& problem, Context& context);

// For dominoes alone: throws NoTiling if there is none, with a proof where there is a short one.
void require_pairing(const Problem& problem, Context& context);

// For dominoes alone: whether src/dimer can eliminate its matrix.
inline bool has_a_matrix(const Problem& problem) {
  return problem.board.lattice() != Lattice::kHex || problem.wrap == Wrap::kNone;
}

}  // namespace gridtally::tile
