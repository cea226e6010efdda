#include "render/paths.hpp"

#include "render/canvas.hpp"

namespace gridtally::render {
namespace {

// The shorter way, which may be across a seam.
Cell move_between(Cell from, Cell to, const Board& board, Wrap wrap) {
  const auto shorter = [](Index apart, Index side) {
    return 2 * std::abs(apart) <= side ? apart : apart - (apart > 0 ? side : -side);
  };
  Cell move = to - from;
  if (wrap != Wrap::kNone) move.column = shorter(move.column, board.columns());
  if (wrap == Wrap::kTorus) move.row = shorter(move.row, board.rows());
  return move;
}

}  // namespace

Picture draw_paths(const Board& board, Wrap wrap, const path::Paths& paths, bool are_closed) {
  constexpr i32 kLeastSide = 4;  // for a line and the gap beside it
  Canvas canvas(board, kLeastSide);
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c) || (canvas.has_squares() && board.layers() == 1))
        canvas.underlay({r, c}, board.open(r, c) ? kBlank : kInk);
  for (Index i = 0; i < std::ssize(paths); ++i) {
    const std::vector<Cell>& path = paths[i];
    for (std::size_t k = 0; k + (are_closed ? 0 : 1) < path.size(); ++k) {
      const Cell from = path[k], to = path[(k + 1) % path.size()];
      const Cell move = move_between(from, to, board, wrap);
      const bool crosses_seam = from + move != to;
      canvas.line(from, from + move, crosses_seam ? 0.5F : 1, palette(i));
      if (crosses_seam) canvas.line(to, to - move, 0.5F, palette(i));
    }
    if (are_closed) continue;
    canvas.disc(path[0], kGreen);
    canvas.disc(path.back(), kRed);
  }
  return std::move(canvas).finish();
}

}  // namespace gridtally::render
