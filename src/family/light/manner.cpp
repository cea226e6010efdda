#include "family/light/manner.hpp"

namespace gridtally::light {

Manner manner_of(const Scene& scene) {
  const Board& board = scene.board;
  require_wrappable(board, scene.wrap);
  Manner manner{stencil_of(scene.reach, board), scene.wrap, scene.total, scene.lamps};
  const Index longest_line = std::max(board.rows(), board.columns());
  if (scene.wrap == Wrap::kNone && manner.stencil.radius >= longest_line - 1)
    manner.stencil.radius = Stencil::kEndless;
  // The lines of a rook on a rectangle have no wall to go round.
  if (board.is_rectangle() && manner.stencil == Stencil::rook()) manner.wrap = Wrap::kNone;
  if (scene.through && manner.stencil.walk > 1)
    throw BadInput("only rays pass through walls, and a walk of steps goes round them");
  manner.stencil.through = scene.through && !manner.stencil.axes.empty() && !board.is_rectangle();
  std::ranges::sort(manner.given);
  for (const Cell lamp : manner.given)
    if (!board.open(lamp.row, lamp.column))
      fail<BadInput>("the lamp at {} is not on an open cell", describe(lamp, board));
  if (const auto twice = std::ranges::adjacent_find(manner.given); twice != manner.given.end())
    fail<BadInput>("there are two lamps at {}", describe(*twice, board));
  return manner;
}

Features features_of(const Board& board, const Manner& manner, Features others) {
  Features all = features_where({{!board.is_rectangle(), kWalls},
                                 {manner.stencil != Stencil::rook(), kReach},
                                 {manner.wrap != Wrap::kNone, kWrap},
                                 {manner.total, kTotal},
                                 {!manner.given.empty(), kGiven}});
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

Cells marked(const Cells& cells, std::span<const Cell> some) {
  Cells marks(cells.rows(), cells.columns());
  for (const Cell cell : some) marks(cell.row, cell.column) = 1;
  return marks;
}

Grid<u32> lamps_lighting(const Cells& cells, const Cells& lamps, const Manner& manner,
                         Context& context, bool as_check) {
  const auto count = as_check ? marks_reached_backwards : marks_reached;
  Grid<u32> lighting = count(cells, lamps, manner.stencil.reversed(), manner.wrap, context);
  if (!manner.total)
    for (Index i = 0; i < cells.size(); ++i) lighting[i] += lamps[i];
  return lighting;
}

Inspection inspect(const Cells& cells, std::span<const Cell> lamps, const Manner& manner,
                   Context& context, bool as_check) {
  const Cells has_lamp = marked(cells, lamps);
  const Grid<u32> lighting = lamps_lighting(cells, has_lamp, manner, context, as_check);
  const u32 own_light = manner.total ? 0 : 1;
  Inspection found;
  for (Index i = 0; i < cells.size(); ++i) {
    if (lighting[i] > 0) ++found.lit;
    if (lighting[i] == 0 && cells[i] != 0) found.dark.push_back(cell_at(cells, i));
    if (lighting[i] > own_light && has_lamp[i] != 0) found.clashing.push_back(cell_at(cells, i));
  }
  return found;
}

void require_placement(const Cells& cells, std::span<const Cell> lamps, const Manner& manner,
                       bool apart, bool partial, const Context& context) {
  Context untimed(
      {.threads = 1, .max_memory = context.run().max_memory, .cancel = context.run().cancel});
  const auto is_on_board = [&](Cell lamp) { return is_open(cells, lamp.row, lamp.column); };
  if (std::ranges::all_of(lamps, is_on_board) && std::ranges::adjacent_find(lamps) == lamps.end() &&
      std::ranges::includes(lamps, manner.given)) {
    const Inspection light = inspect(cells, lamps, manner, untimed);
    if ((partial || light.dark.empty()) && (!apart || light.clashing.empty())) return;
  }
  throw VerifyFailed("the lamps that were found break a rule");
}

}  // namespace gridtally::light
