#include "lattice/cells.hpp"
#include "render/grids.hpp"
#include "tile/tileable/tileable.hpp"
#include "verbs/tile.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

Board drawn_at_random(const Request& request) {
  const Board shape = request.shape();
  const double wall_share = request.value(kWalls) / 100;
  if (request.has(kTileable)) {
    tile::Options options{.pieces = "", .orient = orient_on(shape.lattice(), request)};
    add_pieces(request, options);
    return tile::random_tileable(shape, wall_share, request.seed(), options, request.run).board;
  }
  if (request.has(kPieces) || request.has(kOrient))
    fail<BadInput>("{} needs {}",
                   request.word_for(request.has(kOrient) ? Option(kOrient) : Option(kPieces)),
                   request.word_for(kTileable));
  return with_random_walls(shape, wall_share, request.seed(), request.run);
}

Answers random_board(const Request& request) {
  const Board board = drawn_at_random(request);
  const bool is_verified = request.run.verify && request.has(kTileable);
  return only(on_board({.text = [=](std::ostream& out) { write_board(out, board); },
                        .json = [=](JsonObject& json) { json.board("board", board); },
                        .picture = [=] { return render::draw_board(board); },
                        .route = {"", is_verified ? "checking its tiling" : ""},
                        .result = shared(board)},
                       board));
}

}  // namespace

Family board_family() {
  return {"board",
          "Make boards",
          {{"random",
            "RxC",
            "Print a shape with random walls",
            "gridtally board random 4x6 --walls 25 --seed 1",
            {kLattice, kWalls, kTileable, kPieces, kOrient, kSeed},
            random_board,
            Verb::kDraws}}};
}

}  // namespace gridtally::verbs
