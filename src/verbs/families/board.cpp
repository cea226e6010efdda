#include "family/tile/tileable/tileable.hpp"
#include "lattice/cells.hpp"
#include "render/grids.hpp"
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

Answer board_answer(const Board& board) {
  return on_board({.text = [=](std::ostream& out) { write_board(out, board); },
                   .json = [=](JsonObject& json) { json.board("board", board); },
                   .picture = [=] { return render::draw_board(board); },
                   .result = shared(board)},
                  board);
}

Answers random_board(const Request& request) {
  Answer answer = board_answer(drawn_at_random(request));
  if (request.run.verify && request.has(kTileable))
    answer.route.verified_by = "checking its tiling";
  return only(answer);
}

Answers show_board(const Request& request) {
  const Board board = request.board();
  Context(request.run).require_memory(area(board), "the board");
  return only(board_answer(board));
}

}  // namespace

Family board_family() {
  return {"board",
          "Make boards, and show how one is read",
          {{"random",
            "RxC",
            "Print a shape with random walls",
            "gridtally board random 4x6 --walls 25 --seed 1",
            {kLattice, kWalls, kTileable, kPieces, kOrient, kSeed},
            random_board,
            Verb::kDraws},
           {"show",
            "BOARD",
            "Print a board as it was read",
            "echo '0 0 12' | gridtally board show - --cells 0",
            {kLattice, kCells},
            show_board,
            Verb::kDraws}}};
}

}  // namespace gridtally::verbs
