// Questions that a count at each cell answers: of the lamps that could light it, or of the cells
// that a lamp there would light. Time and memory are those of lattice/reach.hpp.
#include "family/light/manner.hpp"
#include "lattice/segments.hpp"

namespace gridtally::light {
namespace {

// For estimates, by the cell: a rook's reaches, and the same by way of the segments.
constexpr double kSecondsToReach = 1e-8;
constexpr double kSecondsToCheckReach = 3e-8;
constexpr double kBytesToCheckReach = 28;
// The cells and their reaches, and then a chance for each, or the marks of one lamp's light.
constexpr double kBytesWithChances = 14;
constexpr double kBytesWithLight = 12;
constexpr double kBytesWithDarkCells = 40;

// The counts of a scene, each made twice if the run asks for that.
class Survey {
 public:
  Survey(const Scene& scene, double bytes_a_cell, const Run& run)
      : manner(manner_of(scene)), context(run) {
    const Board& board = scene.board;
    Cost once{kSecondsToReach * area(board)};
    Cost again{kSecondsToCheckReach * area(board), kBytesToCheckReach * area(board)};
    if (!manner.is_plain()) {
      once = cost_of_marks_reached(board, manner.stencil, manner.wrap);
      again.seconds = cost_of_listing(board, manner.stencil).seconds;
    }
    once.bytes += bytes_a_cell * area(board);
    context.admit("reach", run.verify ? once.then(again) : once);
    cells = cells_of(board, context);
  }

  // For each cell, the lamps that light it, if there is one on every marked cell.
  Grid<u32> lighting(const Cells& marks, const Manner& shining) {
    const bool is_rook = shining.is_plain() && marks == cells;
    Grid<u32> counts =
        is_rook ? reach_of(cells, context) : lamps_lighting(cells, marks, shining, context);
    if (context.run().verify &&
        counts != (is_rook ? reach_by_segments(cells)
                           : lamps_lighting(cells, marks, shining, context, true)))
      throw VerifyFailed("a second route gives other reaches");
    return counts;
  }

  Cells dark_cells() {
    if (manner.given.empty()) return cells;
    const Grid<u32> lit = lighting(marked(cells, manner.given), manner);
    Cells dark = cells;
    for (Index i = 0; i < cells.size(); ++i)
      if (lit[i] > 0) dark[i] = 0;
    return dark;
  }

  Route route() const {
    const char* const check = manner.is_plain() ? "segments" : "following each lamp";
    return {"reach", context.run().verify ? check : ""};
  }

  const Manner manner;
  Context context;
  Cells cells;
};

}  // namespace

// No given lamp lights a dark cell, so all those that could are left to chance.
Coverage prob(const Scene& scene, double p, const Run& run) {
  if (!(p >= 0 && p <= 1)) throw BadInput("the chance of a lamp must be from 0 to 1");
  Survey survey(scene, kBytesWithChances, run);
  const Cells dark = survey.dark_cells();
  const Grid<u32> reach = survey.lighting(survey.cells, survey.manner);
  // 1 - (1-p)^s, without rounding 1-p.
  std::vector<double> chances(std::ranges::max(reach.values()) + u64{1});
  for (std::size_t s = 1; s < chances.size(); ++s)
    chances[s] =
        std::abs(static_cast<double>(std::expm1(s * std::log1p(-static_cast<long double>(p)))));
  Coverage coverage{{reach.rows(), reach.columns()}};
  std::vector<u64> tally(chances.size());
  for (Index i = 0; i < reach.size(); ++i) {
    coverage.chance[i] = dark[i] != 0 ? chances[reach[i]] : survey.cells[i] != 0 ? 1 : NAN;
    tally[reach[i]] += dark[i];
  }
  for (std::size_t s = 1; s < chances.size(); ++s) coverage.expected += chances[s] * tally[s];
  coverage.expected += count_open(survey.cells) - count_open(dark);
  coverage.route = survey.route();
  return coverage;
}

// With the light reversed, the dark cells are the lamps, and they light the cells that reach them.
Placement best(const Scene& scene, const Run& run) {
  Survey survey(scene, kBytesWithLight, run);
  const Cells& cells = survey.cells;
  const Cells dark = survey.dark_cells();
  Manner reversed = survey.manner;
  reversed.stencil = reversed.stencil.reversed();
  const Grid<u32> gain = survey.lighting(dark, reversed);
  const Cells taken = marked(cells, survey.manner.given);
  std::optional<Index> place;
  for (Index i = 0; i < cells.size(); ++i)
    if (cells[i] > taken[i] && (!place || gain[i] > gain[*place])) place = i;

  const Index lit = count_open(cells) - count_open(dark) + (place ? gain[*place] : 0);
  Placement placement{lit, lit, survey.manner.given, survey.route()};
  if (place) placement.lamps.push_back(cell_at(cells, *place));
  std::ranges::sort(placement.lamps);
  const Grid<u32> light = lamps_lighting(cells, marked(cells, placement.lamps), survey.manner,
                                         survey.context, placement.lamps.size() == 1);
  if (cells.size() - std::ranges::count(light.values(), 0) != lit)
    throw VerifyFailed("the lamps light another number of cells");
  return placement;
}

Inspection check(const Scene& scene, const Run& run) {
  Survey survey(scene, kBytesWithDarkCells, run);
  const auto look = [&](bool as_check) {
    return inspect(survey.cells, survey.manner.given, survey.manner, survey.context, as_check);
  };
  Inspection found = look(false);
  found.route.method = "reach";
  if (!run.verify) return found;
  if (const Inspection second = look(true);
      second.dark != found.dark || second.clashing != found.clashing)
    throw VerifyFailed("following each lamp lights other cells");
  found.route.verified_by = "following each lamp";
  return found;
}

Coverage prob(const Board& board, double p, const Run& run) { return prob(Scene{board}, p, run); }

Placement best(const Board& board, const Run& run) { return best(Scene{board}, run); }

}  // namespace gridtally::light
