#include <gridtally/tile.hpp>

#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

Answers tile_count(const Request& request) {
  const tile::Options options{request.text("pieces", "domino"), request.mod(),
                              request.text("method")};
  return only(answer_of(tile::count(request.board(), options, request.run)));
}

}  // namespace

Family tile_family() {
  return {"tile",
          "Pieces that cover every open cell once",
          {{"count",
            "BOARD",
            "Count the tilings",
            "gridtally tile count 8x8",
            {{"pieces", "LIST", "domino (default) or monomino,domino"},
             kMod,
             kCells,
             {"method", "NAME", "profile"}},
            tile_count}}};
}

}  // namespace gridtally::verbs
