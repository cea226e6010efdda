// How many cells have each reach: the number of lamps that could light them.
#include "family/light/sum.hpp"
#include "lattice/segments.hpp"

namespace gridtally::light {

Histogram histogram_of(const Grid<u32>& reach, const Cells& marks) {
  std::vector<u64> tally(std::ranges::max(reach.values()) + u64{1});
  for (Index i = 0; i < reach.size(); ++i) tally[reach[i]] += marks[i];
  Histogram histogram;
  for (u64 lamps = 0; lamps < tally.size(); ++lamps)
    if (tally[lamps] != 0) histogram.push_back({lamps, tally[lamps]});
  return histogram;
}

Census census_of(const Board& board, const Manner& manner, bool as_check, Context& context) {
  const Cells cells = cells_of(board, context);
  const Index open = count_open(cells), given = std::ssize(manner.given);
  Census census{.cells = open, .places = open - given, .given = given};
  if (manner.is_plain()) {
    census.dark =
        histogram_of(as_check ? reach_by_segments(cells) : reach_of(cells, context), cells);
    return census;
  }
  Cells dark = cells;
  const Grid<u32> lit =
      lamps_lighting(cells, marked(cells, manner.given), manner, context, as_check);
  for (Index i = 0; i < cells.size(); ++i)
    if (lit[i] > 0) dark[i] = 0;
  census.dark = histogram_of(lamps_lighting(cells, cells, manner, context, as_check), dark);
  return census;
}

// The rows that lie farther than the extent from both edges are alike, so one stands for them all.
Board small_likeness(const Board& rectangle, const Stencil& stencil) {
  if (stencil == Stencil::rook()) return Board::rectangle(1, 1);
  const Index extent = stencil.extent();
  const auto shortened = [&](Index side) { return extent < side / 2 ? 2 * extent + 1 : side; };
  return Board::rectangle(shortened(rectangle.rows()), shortened(rectangle.columns()));
}

Census census_of_rectangle(const Board& rectangle, const Manner& manner, Context& context) {
  const mpz_class rows = rectangle.rows(), columns = rectangle.columns();
  Census census{.cells = rows * columns, .places = rows * columns};
  if (manner.stencil == Stencil::rook()) {
    census.dark = {{rows + columns - (manner.total ? 2 : 1), census.cells}};
    return census;
  }
  const Cells cells = cells_of(small_likeness(rectangle, manner.stencil), context);
  const Grid<u32> reach = lamps_lighting(cells, cells, manner, context);
  const Cell middle{cells.rows() / 2, cells.columns() / 2};
  const mpz_class more_rows = rows - cells.rows(), more_columns = columns - cells.columns();
  std::map<u32, mpz_class> tally;
  for (const ReachClass& group : histogram_of(reach, cells))
    tally[group.reach.get_ui()] = group.cells;
  for (Index c = 0; c < cells.columns(); ++c) tally[reach(middle.row, c)] += more_rows;
  for (Index r = 0; r < cells.rows(); ++r) tally[reach(r, middle.column)] += more_columns;
  tally[reach(middle.row, middle.column)] += more_rows * more_columns;
  for (const auto& [lamps, number] : tally) census.dark.push_back({lamps, number});
  return census;
}

}  // namespace gridtally::light
