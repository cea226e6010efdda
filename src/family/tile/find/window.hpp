// A small part of a floor, tiled afresh by an exact search.
#pragma once

#include "arith/random.hpp"
#include "engine/search/race.hpp"
#include "family/tile/find/floor.hpp"
#include "model/cover.hpp"

#include <unordered_map>

namespace gridtally::tile {

// The cells nearest to a centre, and the rest of every piece on them. They must all be covered.
// The bare cells beyond may be, which is the slack that lets a window be solved.
//
//     a a b b c c      a a b b c c
//     a d d b c e      a o o o o e      A window of the cells `o`, which was opened at the
//     f d * g e e      f o o o o e      bare cell `*` that no piece could cover.
//     f f g g . .      f f o o . .
//     . . . . . .      . . . . . .
class Window {
 public:
  // Lifts the pieces on the nearest `cells` cells, by walks that keep off the walls.
  Window(Floor& floor, u32 centre, Index cells);

  // Whether it has every bare cell of the floor.
  bool is_last() const { return std::ssize(inside_) == floor_.bare_cells(); }
  // By kind.
  const std::vector<Index>& lifted_copies() const { return lifted_copies_; }

  // By kind: how many copies it may take, and how soon the kind is tried.
  struct Terms {
    std::vector<cover::Range> copies;
    std::vector<i32> urgency;
  };
  // Lays new pieces and returns them, or else puts the old ones back. It searches for no more than
  // `patience`, and adds all that it does to `work`.
  cover::Outcome<std::vector<Placement>> mend(const Terms& terms, i64 patience, Random random,
                                              i64& work, Context& context);

 private:
  void gather(u32 centre, Index cells);
  void lift_pieces();
  void add_option(const Placement& piece, u32 from_item, const Terms& terms);
  u32 supply_for(std::unordered_map<u32, u32>& supplies, u32 place, Index most);
  void lower(const Terms& terms, Context& context);

  Floor& floor_;
  std::vector<u32> inside_;             // places, by item
  std::unordered_map<u32, u32> items_;  // by place
  std::vector<Placement> lifted_;
  std::vector<Index> lifted_copies_;

  cover::Cover cover_;
  std::vector<Placement> placements_;  // by option
  // A bare cell beyond the window is a supply of 1, and so is never branched on. Both go by place.
  std::unordered_map<u32, u32> cells_beyond_, corners_;
  std::vector<u32> met_, drawn_;
};

}  // namespace gridtally::tile
