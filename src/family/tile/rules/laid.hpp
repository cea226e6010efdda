// The pieces that are laid already, and the placements that are banned. Both go by their cells.
#pragma once

#include "lattice/forms.hpp"

#include <map>

namespace gridtally::tile {

class Laid {
 public:
  // Throws BadInput if two given pieces overlap.
  Laid(std::vector<Form> given, std::vector<Form> banned, const Board& board);

  // These ascend, and so do the cells of each.
  const std::vector<Form>& given() const { return given_; }
  const std::vector<Form>& banned() const { return banned_; }

  // Null if no given piece is on the cell.
  const Form* given_on(Cell cell) const;
  // Whether a piece may lie on these ascending cells: it is not banned, and it is a given piece or
  // else overlaps none.
  bool allows(const Form& cells) const;

 private:
  std::vector<Form> given_;
  std::vector<Form> banned_;
  std::map<Cell, std::size_t> owners_;  // places in `given_`
};

}  // namespace gridtally::tile
