// The check on every answer. It uses neither the chase nor the segment equations, so that a fault
// in those cannot hide. Time and memory are linear in the cells, or for another reach, time
// goes with the cells that the presses reach.
#include "family/lightsout/press.hpp"

#include "family/lightsout/puzzle.hpp"
#include "lattice/segments.hpp"

namespace gridtally::lightsout {

namespace {

std::vector<u32> changes_by_any_reach(const Lights& presses, const Options& options,
                                      const Context& context) {
  const Cells cells = cells_of(presses);
  Reacher reacher(cells, stencil_of(options), options.wrap);
  std::vector<u32> added(cells.size());
  for (u32 place = 0; place < cells.size(); ++place) {
    if (presses[place] <= 0) continue;
    if (context.cancelled()) throw Interrupted();
    const auto add = [&](u32 other) {
      added[other] = (added[other] + presses[place]) % options.states;
    };
    add(place);
    std::ranges::for_each(reacher.from(place), add);
  }
  return added;
}

// Calls visit(place, added) for each cell, from any thread. What is added may need reducing.
template <class Visit>
void for_each_change(const Lights& presses, const Options& options, Context& context, Visit visit) {
  if (options.any_reach) {
    const std::vector<u32> added = changes_by_any_reach(presses, options, context);
    for (Index place = 0; place < presses.size(); ++place)
      if (presses[place] != kMissing) visit(place, added[place]);
    return;
  }
  const Index height = presses.rows();
  const Index width = presses.columns();
  std::optional<Segments> segments;
  std::vector<u32> totals;
  if (options.reach == Reach::kLines) {
    totals.resize(segments.emplace(cells_of(presses), options.wrap).size());
    for (Index s = 0; s < segments->size(); ++s)
      for (const u32 place : segments->members[s])
        totals[s] = (totals[s] + presses[place]) % options.states;
  }
  const bool round_across = options.wrap != Wrap::kNone && width > 2;
  const bool round_down = options.wrap == Wrap::kTorus && height > 2;
  const auto at = [&](Index r, Index c) -> u32 {
    if (!presses.contains(r, c)) {
      if (round_down) r = (r + height) % height;
      if (round_across) c = (c + width) % width;
    }
    return presses.contains(r, c) ? std::max<int>(presses(r, c), 0) : 0;
  };
  // Not for_ranges, which stops at the deadline: the best presses by then are still to be checked.
  context.for_each(ceil_div(height, rows_per_task(width)), [&](Index task) {
    for (Index r = task * rows_per_task(width);
         r < std::min(height, (task + 1) * rows_per_task(width)); ++r)
      for (Index c = 0; c < width; ++c) {
        if (presses(r, c) == kMissing) continue;
        const u32 added =
            segments ? totals[segments->across(r, c)] + totals[segments->down(r, c)] +
                           options.states - at(r, c)
                     : at(r, c) + at(r - 1, c) + at(r + 1, c) + at(r, c - 1) + at(r, c + 1);
        visit(r * width + c, added);
      }
  });
}

}  // namespace

bool clears(const Lights& presses, const Lights& lights, bool lit, const Options& options,
            Context& context) {
  const auto is_missing = [](int value) { return value == kMissing; };
  std::atomic<bool> clear =
      std::ranges::equal(presses.values(), lights.values(), {}, is_missing, is_missing);
  for_each_change(presses, options, context, [&](Index place, u32 added) {
    if ((added + (lit ? lights[place] : 0)) % options.states != 0) clear = false;
  });
  return clear;
}

Lights lit_by(const Lights& presses, const Options& options, Context& context) {
  Lights lights = presses;
  for_each_change(presses, options, context, [&](Index place, u32 added) {
    lights[place] = static_cast<std::int16_t>(added % options.states);
  });
  return lights;
}

Lights apply(const Puzzle& presses, const Options& asked, const Run& run) {
  constexpr double kSecondsPerCell = 1e-8, kBytesPerCell = 16;
  const Options options = checked(presses, asked);
  Context context(run);
  const Lights times = lights_of(presses, context);
  Cost cost{kSecondsPerCell * times.size(), kBytesPerCell * times.size()};
  if (options.any_reach)
    cost = cost.then(cost_of_listing(Board(cells_of(times)), stencil_of(options)));
  context.admit("pressing", cost);
  return lit_by(times, options, context);
}

}  // namespace gridtally::lightsout
