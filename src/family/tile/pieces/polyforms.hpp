// The pieces and the sets that have names on triangles, hexagons and cubes. They are generated.
#pragma once

#include "family/tile/pieces/pieces.hpp"
#include "text/tokens.hpp"

namespace gridtally::tile {

// A set, or one of its pieces, by its name in lower case. Empty if the lattice has none such.
std::vector<Piece> polyforms_named(const std::string& name, Orient orient, Lattice lattice);
// The names of the lattice's sets.
Tokens polyform_sets(Lattice lattice);

}  // namespace gridtally::tile
