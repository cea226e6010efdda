#include "family/tile/pieces/polyforms.hpp"

#include "family/tile/pieces/names.hpp"

namespace gridtally::tile {
namespace {

// A set's pieces are numbered from 1 in the order of their least forms, as in hexiamond7. One that
// is alone in its set has no number.
struct PolyformSet {
  Lattice lattice;
  std::string_view name;
  std::string_view each;
  Index cells;
};

constexpr std::array<PolyformSet, 22> kPolyformSets{{
    {Lattice::kTriangle, "monominoes", "monomino", 1},
    {Lattice::kTriangle, "dominoes", "domino", 2},
    {Lattice::kTriangle, "lozenges", "lozenge", 2},
    {Lattice::kTriangle, "triamonds", "triamond", 3},
    {Lattice::kTriangle, "tetriamonds", "tetriamond", 4},
    {Lattice::kTriangle, "pentiamonds", "pentiamond", 5},
    {Lattice::kTriangle, "hexiamonds", "hexiamond", 6},
    {Lattice::kTriangle, "heptiamonds", "heptiamond", 7},
    {Lattice::kTriangle, "octiamonds", "octiamond", 8},
    {Lattice::kHex, "monominoes", "monomino", 1},
    {Lattice::kHex, "dominoes", "domino", 2},
    {Lattice::kHex, "dihexes", "dihex", 2},
    {Lattice::kHex, "trihexes", "trihex", 3},
    {Lattice::kHex, "tetrahexes", "tetrahex", 4},
    {Lattice::kHex, "pentahexes", "pentahex", 5},
    {Lattice::kHex, "hexahexes", "hexahex", 6},
    {Lattice::kCube, "dominoes", "domino", 2},
    {Lattice::kCube, "tricubes", "tricube", 3},
    {Lattice::kCube, "tetracubes", "tetracube", 4},
    {Lattice::kCube, "pentacubes", "pentacube", 5},
    {Lattice::kCube, "hexacubes", "hexacube", 6},
    {Lattice::kCube, "soma", "soma", 4},
}};

bool is_brick(const Form& form) {
  Point size{};
  for (const Cell cell : form)
    std::ranges::transform(size, geometry_of(Lattice::kCube).point_of(cell), size.begin(),
                           [](Index side, Index at) { return std::max(side, at + 1); });
  return size[0] * size[1] * size[2] == std::ssize(form);
}

// Soma's are the solids of up to four cubes that are not bricks. Two are each other's mirror
// images, so they go under one number, with an m for the second.
std::vector<Piece> free_pieces_of(const PolyformSet& set) {
  const bool is_soma = set.name == "soma";
  std::vector<Piece> pieces;
  for (Index cells = is_soma ? 1 : set.cells; cells <= set.cells; ++cells)
    for (const Form& form : free_forms(geometry_of(set.lattice), cells))
      if (!is_soma || !is_brick(form))
        pieces.push_back({fmt::format("{}{}", set.each, pieces.size() + 1), form});
  if (pieces.size() == 1) pieces[0].name = set.each;
  return pieces;
}

std::vector<Piece> pieces_in(const PolyformSet& set, Orient orient) {
  // Soma has seven pieces, even if they may be mirrored.
  if (set.name == "soma" && orient == Orient::kFree) orient = Orient::kOneSided;
  std::vector<Piece> pieces;
  for (const Piece& piece : free_pieces_of(set))
    std::ranges::move(variants_of(piece, orient, set.lattice), std::back_inserter(pieces));
  return pieces;
}

}  // namespace

std::vector<Piece> polyforms_named(const std::string& name, Orient orient, Lattice lattice) {
  for (const PolyformSet& set : kPolyformSets) {
    if (set.lattice != lattice) continue;
    if (name == set.name) return pieces_in(set, orient);
    if (!name.starts_with(set.each)) continue;
    for (Piece& piece : pieces_in(set, Orient::kFixed))
      if (piece.name == name) return {std::move(piece)};
  }
  return {};
}

Tokens polyform_sets(Lattice lattice) {
  Tokens names;
  for (const PolyformSet& set : kPolyformSets)
    if (set.lattice == lattice && !set.each.ends_with("omino"))
      names.push_back(set.cells == 2 ? set.each : set.name);
  return names;
}

}  // namespace gridtally::tile
