// The sets of pieces that leave one tiling. For dominoes they are called forcing sets.
//
// All the tilings are listed. A set is grown in the order of the pieces' numbers, beside the
// tilings that have all of it, so only sets that occur are met.
#pragma once

#include <gridtally/tile.hpp>

#include "base/adjacency.hpp"
#include "base/pace.hpp"
#include "lattice/forms.hpp"
#include "run/context.hpp"

namespace gridtally::tile {

class ClueSearch {
 public:
  // Throws NoTiling, and OverLimit if there are too many tilings. The context must outlive this.
  ClueSearch(const Board& board, const Options& options, Context& context);

  Index most_pieces() const { return most_pieces_; }
  // Up to so many of those that have at most `size` pieces. Throws OverLimit after some ten
  // seconds' work in all.
  std::vector<Challenge> sets_of(Index size, Index wanted);

 private:
  void add(const Layout& tiling);
  void grow(std::span<const u32> tilings, u32 first);
  void keep(u32 tiling);

  Pace pace_;
  std::optional<Layout> any_;
  std::map<Placement, u32> numbers_;
  std::map<Form, u32> by_cells_;
  Adjacency pieces_;                   // by tiling
  std::vector<Placement> placements_;  // by entry of that
  Index most_pieces_ = 0;
  i64 work_ = 0;
  // Of the search in hand.
  Index size_ = 0, wanted_ = 0;
  std::vector<u32> chosen_, times_;
  std::vector<Challenge> found_;
};

}  // namespace gridtally::tile
