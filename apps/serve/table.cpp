#include "serve/table.hpp"

#include "family/tile/pieces/names.hpp"
#include "lattice/geometry/geometry.hpp"
#include "verbs/verbs.hpp"

#include <nlohmann/json.hpp>

namespace gridtally::serve {
namespace {

using nlohmann::json;

json options_table() {
  json table;
  for (const verbs::Family& family : verbs::families())
    for (const verbs::Verb& verb : family.verbs)
      for (const verbs::Option& option : verbs::options_of(verb, verbs::kPage))
        table[std::string(family.name)][std::string(verb.name)][std::string(option.name)] = {
            {"type", option.type_name()},
            {"choices", verbs::choices_of(option)},
            {"default", option.otherwise},
            {"help", verbs::help_of(option)},
            {"phrase", option.phrase}};
  return table;
}

json members_of(std::string_view name, Lattice lattice) {
  const bool is_solid = lattice == Lattice::kCube;
  const tile::Orient orient = is_solid ? tile::Orient::kOneSided : tile::Orient::kFree;
  json members = json::array();
  for (const tile::Piece& piece : tile::pieces_named(name, orient, {}, lattice)) {
    json cells = json::array();
    for (const Cell cell : piece.cells)
      cells.push_back(is_solid ? geometry_of(lattice).point_of(cell)
                               : Point{cell.row, cell.column, 0});
    members.push_back({{"name", piece.name}, {"cells", cells}});
  }
  return members;
}

json sets_on(Lattice lattice, std::initializer_list<std::string_view> drawn,
             std::initializer_list<std::string_view> too_many) {
  json sets = json::array();
  for (const std::string_view name : drawn)
    sets.push_back({{"name", name}, {"members", members_of(name, lattice)}});
  for (const std::string_view name : too_many)
    sets.push_back({{"name", name}, {"members", json::array()}});
  return sets;
}

json pieces_table() {
  json table;
  table["square"] = sets_on(
      Lattice::kSquare, {"monomino", "domino", "2x3", "trominoes", "tetrominoes", "pentominoes"},
      {"hexominoes", "squares", "rectangles"});
  table["triangle"] =
      sets_on(Lattice::kTriangle,
              {"monomino", "domino", "triamonds", "tetriamonds", "pentiamonds", "hexiamonds"},
              {"heptiamonds"});
  table["hex"] =
      sets_on(Lattice::kHex, {"monomino", "domino", "trihexes", "tetrahexes", "pentahexes"}, {});
  table["cube"] = sets_on(Lattice::kCube,
                          {"monomino", "domino", "tricubes", "tetracubes", "soma", "pentominoes"},
                          {"pentacubes"});
  return table;
}

}  // namespace

std::string table_module() {
  return fmt::format("export const TABLE = {};\nexport const PIECES = {};\n",
                     options_table().dump(), pieces_table().dump());
}

}  // namespace gridtally::serve
