// From named and drawn pieces to the shapes that can be laid.
#pragma once

#include <gridtally/tile.hpp>

#include "lattice/forms.hpp"

namespace gridtally::tile {

// A form with a colour for each of its cells, or with no colours at all.
struct PaintedForm {
  Form cells;
  std::vector<int> colours;

  friend auto operator<=>(const PaintedForm&, const PaintedForm&) = default;
};
PaintedForm image_of(const Geometry& geometry, const PaintedForm& form, int symmetry);

// Pieces that are not told apart.
struct Kind {
  std::vector<std::string> names;  // the first is printed
  std::vector<Form> forms;         // on geometry_of(lattice), and not on a board
  Index least = 0;
  std::optional<Index> most;
  mpq_class weight = 1;                        // of each copy
  bool is_gap = false;                         // no piece, but a cell that stays bare
  std::vector<std::vector<int>> colours = {};  // by form, or empty

  std::span<const int> colours_of(std::size_t form) const {
    return colours.empty() ? std::span<const int>() : colours[form];
  }
  PaintedForm painted(std::size_t form) const {
    return {forms[form], {colours_of(form).begin(), colours_of(form).end()}};
  }
  Index size() const { return std::ssize(forms[0]); }
  bool limited() const { return least > 0 || most; }
};

// Of the box around a board. They bound the sets that have pieces of every size.
struct Sides {
  Index shorter = 1;
  Index longer = 1;
};

std::vector<Kind> kinds_of(const Options& options, Sides sides, Lattice lattice = Lattice::kSquare);

// Whether the options name a set that has more pieces on every longer board.
bool has_ever_longer_pieces(const Options& options);

// Among the options' `kinds`, by a name that it was given, or any other name of its shape. Nothing
// if a set of every size has it only on larger boards. `purpose` is what needs it, for a message.
std::optional<u32> kind_named(const std::vector<Kind>& kinds, const std::string& name,
                              const Options& options, Lattice lattice,
                              std::string_view purpose = "a count by a piece");

}  // namespace gridtally::tile
