// What ties pieces to places: those that are laid already, the placements that are banned, the
// cells that may stay bare, and colours. All of them go by cells.
#pragma once

#include <gridtally/tile.hpp>

#include "lattice/forms.hpp"

#include <map>

namespace gridtally::tile {

class Laid {
 public:
  // Throws BadInput if two given pieces overlap, or a wall may stay bare.
  Laid(const Options& options, const Board& board);
  // Whether the options have any of this.
  static bool is_needed(const Options& options);

  // These ascend, and so do the cells of each.
  const std::vector<Form>& given() const { return given_; }
  const std::vector<Form>& banned() const { return banned_; }
  // Ascending. If there are any, no other cell may stay bare.
  const Form& may_stay_bare() const { return may_stay_bare_; }
  const Colours& colours() const { return colours_; }
  // Whether there is more to it than given and banned pieces.
  bool marks_cells() const { return has_colours_ || !may_stay_bare_.empty(); }

  // Null if no given piece is on the cell.
  const Form* given_on(Cell cell) const;
  // Whether a piece may lie on these ascending cells: it is not banned, and it is a given piece or
  // else overlaps none.
  bool allows(const Form& cells) const;
  bool allows_gap(Cell cell) const;
  int colour_of(Cell cell) const;
  // Whether a piece's cells of these colours may lie there. It may have no colours.
  bool fits(std::span<const int> colours, const Form& cells) const;

 private:
  std::vector<Form> given_;
  std::vector<Form> banned_;
  std::map<Cell, std::size_t> owners_;  // places in `given_`
  Form may_stay_bare_;
  Colours colours_;
  bool has_colours_;
};

}  // namespace gridtally::tile
