#include "family/light/lighting.hpp"

#include "lattice/segments.hpp"

namespace gridtally::light {
namespace {

// These numbers of the segments are part of the checkpoint format.
Lighting plain_lighting(const Cells& cells) {
  const Segments segments(cells);
  Lighting lighting{{}, segments.size()};
  for (Index i = 0; i < cells.size(); ++i)
    if (cells[i] != 0)
      lighting.sites.push_back({cell_at(cells, i), segments.across[i], segments.down[i]});
  return lighting;
}

}  // namespace

bool has_segments(const Manner& manner) {
  return manner.stencil.axes.size() == 2 && manner.stencil.radius == Stencil::kEndless &&
         !manner.total;
}

Lighting lighting_of(const Board& board, const Manner& manner, bool apart, Context& context) {
  constexpr double kBytesPerCell = 250;  // with the copies that a method makes
  context.require_memory(kBytesPerCell * area(board), "the graph of segments");
  const Cells cells = cells_of(board, context);
  if (manner.is_plain()) return plain_lighting(cells);

  const Cells given = marked(cells, manner.given);
  const Cells passed = cells_passed(cells, manner.stencil);
  std::vector<Index> lamps;  // by segment
  const auto number_along = [&](Cell axis) {
    Grid<u32> segment_at(cells.rows(), cells.columns());
    for_each_line(passed, axis, manner.wrap, [&](std::span<const u32> line, bool /*is_loop*/) {
      lamps.push_back(std::ranges::count(line, 1, [&](u32 place) { return given[place]; }));
      for (const u32 place : line) segment_at[place] = lamps.size() - 1;
    });
    return segment_at;
  };
  const Grid<u32> across = number_along(manner.stencil.axes[0]);
  const Grid<u32> down = number_along(manner.stencil.axes[1]);

  Lighting lighting{.segments = std::ssize(lamps)};
  lighting.has_clash = apart && std::ranges::any_of(lamps, [](Index on_it) { return on_it > 1; });
  for (Index i = 0; i < cells.size(); ++i) {
    if (cells[i] == 0 || given[i] != 0) continue;
    const bool is_lit = lamps[across[i]] + lamps[down[i]] > 0;
    if (!is_lit || !apart)
      lighting.sites.push_back(
          {.cell = cell_at(cells, i), .across = across[i], .down = down[i], .is_lit = is_lit});
  }
  return lighting;
}

}  // namespace gridtally::light
