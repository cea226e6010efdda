// The pieces and the sets that have names.
#pragma once

#include "family/tile/pieces/pieces.hpp"

namespace gridtally::tile {

inline constexpr Index kMostPieceCells = 1 << 16;

// The ways in which a piece may lie.
std::vector<Form> forms_of(const Form& form, Orient orient, Lattice lattice);

// A set, a rectangle, a drawing in place or a single piece, in any letter case. Throws BadInput if
// it is none of those.
std::vector<Piece> pieces_named(std::string_view typed, Orient orient, Sides sides,
                                Lattice lattice = Lattice::kSquare);

// A piece for each form of this one that the allowed turns and flips do not join to another.
std::vector<Piece> variants_of(const Piece& piece, Orient orient, Lattice lattice);

}  // namespace gridtally::tile
