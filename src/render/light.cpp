#include "render/light.hpp"

#include "render/canvas.hpp"

namespace gridtally::render {
namespace {

constexpr Index kColours = 8;

// By colour: how many lamps of it light a cell.
using Shades = std::array<u32, kColours>;

Colour tint_of(const Shades& shades) {
  constexpr double kStrength = 0.4;
  Colour mix = kPaper;
  double lamps = 0;
  for (Index colour = 0; colour < kColours; ++colour) {
    if (shades[colour] == 0) continue;
    lamps += shades[colour];
    mix = mixed(mix, palette(colour), shades[colour] / lamps);
  }
  return mixed(kPaper, mix, kStrength);
}

}  // namespace

// A lamp takes the colour that its cells have least of, and of those the one that has waited
// longest.
Picture draw_light(const Board& board, const Cells& cells, std::span<const Cell> lamps,
                   const light::Manner& manner) {
  Canvas canvas(board);
  Reacher reacher(cells, manner.stencil, manner.wrap);
  std::vector<Shades> shades(cells.size());
  std::vector<Index> colours;
  std::vector<u32> lit;
  // Where lamps are so many that choosing would take long, their colours could not be told anyway.
  constexpr double kMostWork = 5e7;
  if (manner.stencil.cells_on(board) * std::ssize(lamps) > kMostWork) {
    Context untimed({.threads = 1});
    const Grid<u32> lighting = lamps_lighting(cells, light::marked(cells, lamps), manner, untimed);
    for (Index i = 0; i < cells.size(); ++i) shades[i][0] = lighting[i];
    colours.resize(lamps.size());
  }
  for (const Cell lamp : lamps.subspan(colours.size())) {
    const u32 place = lamp.row * cells.columns() + lamp.column;
    const std::span<const u32> reached = reacher.from(place);
    lit.assign(reached.begin(), reached.end());
    if (!manner.total) lit.push_back(place);
    std::pair<u64, Index> best{UINT64_MAX, 0};
    for (Index turn = std::ssize(colours); turn < std::ssize(colours) + kColours; ++turn) {
      u64 met = 0;
      for (const u32 cell : lit) met += shades[cell][turn % kColours];
      best = std::min(best, {met, turn});
    }
    colours.push_back(best.second % kColours);
    for (const u32 cell : lit) ++shades[cell][colours.back()];
  }
  canvas.back_all(board);
  for (Index i = 0; i < cells.size(); ++i)
    if (cells[i] != 0) canvas.fill(cell_at(cells, i), tint_of(shades[i]));
  for (std::size_t i = 0; i < lamps.size(); ++i) canvas.disc(lamps[i], palette(colours[i]));
  return std::move(canvas).finish();
}

}  // namespace gridtally::render
