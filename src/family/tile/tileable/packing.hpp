// Pieces that lie on a board without overlap, and can be laid and lifted one at a time.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

class Packing {
 public:
  // A shape, by the place of its first cell in reading order.
  struct Laid {
    Index place = 0;
    u32 shape = 0;
  };
  // More is better: first the required pieces, and then the area.
  struct Score {
    Index required = 0;  // the cells under pieces that a least supply asks for
    Index covered = 0;
    friend auto operator<=>(const Score&, const Score&) = default;
  };

  // On the first rows and columns of the problem's board. The problem must outlive it.
  Packing(const Problem& problem, Index rows, Index columns);

  Index rows() const { return owners_.rows(); }
  Index columns() const { return owners_.columns(); }
  Index size() const { return owners_.size(); }
  // Its open cells.
  Index room() const { return room_; }
  Score score() const { return score_; }
  // The area of the required pieces that are not laid yet.
  Index missing() const { return all_required_ - score_.required; }
  bool is_bare(Index place) const { return owners_[place] == kBare; }
  bool is_covered(Index place) const { return owners_[place] >= 0; }
  // The piece on a covered cell.
  Laid piece_on(Index place) const { return {owners_[place], shapes_[owners_[place]]}; }
  std::vector<Laid> pieces() const;
  // What to add to a piece's place to get each of its cells.
  std::span<const Index> offsets(u32 shape) const { return offsets_[shape]; }
  bool is_required(u32 shape) const;

  // Whether its cells are bare, a copy is left, and the pieces with those still missing would cover
  // no more than `most_area`.
  bool can_lay(Laid piece, Index most_area) const;
  void lay(Laid piece);
  void lift(Laid piece);
  // The cells that `can_lay` and `lay` have looked at: a clock that is the same on every machine.
  Index work() const { return work_; }

 private:
  static constexpr i32 kBare = -1, kOutside = -2;

  const Problem* problem_;
  std::vector<std::vector<Index>> offsets_;  // by shape
  std::vector<Index> first_columns_;         // by shape
  std::vector<Cell> last_corners_;           // by shape, of its box
  Grid<i32> owners_;                         // the place of the piece on each cell
  Grid<u32> shapes_;                         // at each piece's place
  std::vector<Index> used_;                  // by kind
  Index room_ = 0;
  Index all_required_ = 0;
  Score score_;
  mutable Index work_ = 0;
};

}  // namespace gridtally::tile
