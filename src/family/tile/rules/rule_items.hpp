// The rules, as more items of the cover.
//
// Tatami. Four pieces meet at a corner just if each holds one of its four cells. So a corner is an
// item of range 0..3, met by the pieces that hold exactly one cell there.
//
//     a a b      At the left corner a has two cells, so only c and d meet its item.
//     c d e      At the right one, a, b, d and e all do, and that is too many.
//
// Fault-free. A grid line is an item of range 1..many, met by the pieces that it cuts.
//
// Maximal. Each cell has a second item, "covered", that pieces meet and gaps do not. Each placement
// has a "room": an item that is relayed by those of its cells, since one of them must be covered.
// A piece whose supply is used up needs no room. For such a kind, one of two options that lay
// nothing guesses whether it will be. The guess "used up" meets an item that relays all of the
// kind's rooms. A further supply holds the guess to the truth: with at most m copies, it takes
// m to 2m-1, where each copy draws 1 and the guess "some left" draws m.
#pragma once

#include "family/tile/features.hpp"
#include "family/tile/rules/cell_items.hpp"
#include "family/tile/rules/grid_lines.hpp"
#include "family/tile/symmetry.hpp"

namespace gridtally::tile {

class RuleItems {
 public:
  // The cover has the items of the cells, and the supplies of the kinds. All three outlive this.
  RuleItems(const Problem& problem, const CellItems& cells, cover::Cover& cover);

  // Adds what the piece meets and draws on, beside its cells and its kind.
  void add_met(const Placement& piece, std::vector<u32>& items, std::vector<u32>& supplies) const;
  // For each placement that could be laid, in order, whatever its weight.
  void add_room(const Placement& piece);
  // After the last of those: adds the relays, and the options that guess.
  void finish();

  // An order of the cells, with the items that need a step of their own.
  cover::Order completed(const cover::Order& order) const;
  // Appends the images of its items and options.
  void add_images(const Symmetry& image, cover::Symmetry& symmetry) const;

 private:
  // For a kind whose supply may be used up.
  struct Guess {
    u32 choice;   // the item that one of the two options must meet
    u32 used_up;  // an item
    u32 supply;
    u32 options = 0;  // the first of the two
  };

  u32 add_items(Index count, cover::Range range);
  void add_corners();
  void add_guesses();
  u32 corner_at(Cell cell) const;
  void add_corners_met(const std::vector<Cell>& cells, std::vector<u32>& items) const;
  void add_line_images(const Symmetry& image, std::vector<u32>& items) const;

  const Problem& problem_;
  bool adds_items_ = !has_cells_alone(problem_);
  const CellItems& cells_;
  cover::Cover& cover_;
  Grid<u32> corners_;  // by the cell above and to the left
  std::optional<GridLines> lines_;
  u32 first_line_ = 0;
  u32 first_covered_ = 0;
  std::map<u32, Guess> guesses_;  // by kind
  u32 first_room_ = 0;
  std::vector<Placement> rooms_;
};

}  // namespace gridtally::tile
