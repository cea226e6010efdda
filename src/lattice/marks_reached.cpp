// How many marked cells each cell reaches, without listing them where that can be spared.
#include "base/pace.hpp"
#include "lattice/reach.hpp"

#include <numeric>

namespace gridtally {
namespace {

// Across a seam, a diagonal can meet another ray from the same cell.
bool rays_may_cross(const Stencil& stencil, Wrap wrap) {
  const auto is_diagonal = [](Cell axis) { return axis.row != 0 && axis.column != 0; };
  return wrap != Wrap::kNone && std::ranges::any_of(stencil.axes, is_diagonal);
}

// A window slides along each line. A loop is laid out three times over, so that a window about the
// middle copy need not wrap.
void add_rays(const Cells& cells, const Cells& marks, Cell axis, Index radius, Wrap wrap,
              Grid<u32>& counts) {
  std::vector<u64> before;  // by place in the line: the marks before it
  for_each_line(cells, axis, wrap, [&](std::span<const u32> line, bool is_loop) {
    const Index length = std::ssize(line);
    const bool wraps = is_loop && radius < length / 2;
    const Index span = is_loop && !wraps ? length : std::min(radius, length);
    before.assign(1, 0);
    for (int copy = 0; copy < (wraps ? 3 : 1); ++copy)
      for (const u32 place : line) before.push_back(before.back() + marks[place]);
    for (Index i = 0; i < length; ++i) {
      const Index middle = wraps ? length + i : i;
      const Index begin = std::max<Index>(middle - span, 0);
      const Index end = std::min(middle + span + 1, std::ssize(before) - 1);
      counts[line[i]] += before[end] - before[begin] - marks[line[i]];
    }
  });
}

// Those that land on different cells, none of them the start.
std::vector<Cell> distinct_leaps(const Cells& cells, std::vector<Cell> leaps, Wrap wrap) {
  for (Cell& leap : leaps) {
    if (wrap != Wrap::kNone) leap.column = brought_within(leap.column, cells.columns());
    if (wrap == Wrap::kTorus) leap.row = brought_within(leap.row, cells.rows());
  }
  std::erase(leaps, Cell());
  std::ranges::sort(leaps);
  leaps.erase(std::unique(leaps.begin(), leaps.end()), leaps.end());
  return leaps;
}

// Each leap adds a shifted row of marks to a row of counts.
void add_leaps(const Cells& cells, const Cells& marks, std::span<const Cell> leaps, Wrap wrap,
               Index row, Grid<u32>& counts) {
  const Index columns = cells.columns();
  const std::span<u32> sums = counts.row(row);
  for (const Cell leap : leaps) {
    const Index other = wrap == Wrap::kTorus ? (row + leap.row) % cells.rows() : row + leap.row;
    if (other < 0 || other >= cells.rows()) continue;
    const auto add_shifted = [&, from = marks.row(other)](Index shift) {
      const Index end = std::min(columns, columns - shift);
      for (Index c = std::max<Index>(-shift, 0); c < end; ++c) sums[c] += from[c + shift];
    };
    add_shifted(leap.column);
    if (wrap != Wrap::kNone) add_shifted(leap.column - columns);
  }
  for (Index c = 0; c < columns; ++c) sums[c] *= cells(row, c);
}

// Where all is open and marked, the cells along a seam's direction are alike, and one serves.
void add_lists(const Cells& cells, const Cells& marks, const Stencil& stencil, Wrap wrap,
               Grid<u32>& counts, Context& context) {
  const bool is_even = count_open(marks) == marks.size();
  const Index rows = is_even && wrap == Wrap::kTorus ? 1 : cells.rows();
  const Index columns = is_even && wrap != Wrap::kNone ? 1 : cells.columns();
  const Index tasks = std::min<Index>(context.threads(), rows);
  context.for_each(tasks, [&](Index task) {
    Reacher reacher(cells, stencil, wrap);
    Pace pace(context);
    for (Index r = task; r < rows; r += tasks)
      for (Index c = 0; c < columns; ++c) {
        pace.spend(1);
        if (cells(r, c) == 0) continue;
        const std::span<const u32> reached = reacher.from(r * cells.columns() + c);
        pace.spend(std::ssize(reached) + std::ssize(stencil.leaps));
        for (const u32 place : reached) counts(r, c) += marks[place];
      }
  });
  for (Index r = 0; r < cells.rows(); ++r)
    for (Index c = 0; c < cells.columns(); ++c) counts(r, c) = counts(r % rows, c % columns);
}

}  // namespace

Grid<u32> marks_reached(const Cells& cells, const Cells& marks, const Stencil& stencil, Wrap wrap,
                        Context& context) {
  Grid<u32> counts(cells.rows(), cells.columns());
  if (count_open(marks) == 0) return counts;
  if (stencil.walk > 0 || rays_may_cross(stencil, wrap)) {
    add_lists(cells, marks, stencil, wrap, counts, context);
    return counts;
  }
  for (const Cell axis : stencil.axes) {
    context.check();
    add_rays(cells_passed(cells, stencil), marks, axis, stencil.radius, wrap, counts);
  }
  const std::vector<Cell> leaps = distinct_leaps(cells, stencil.leaps, wrap);
  context.for_ranges(cells.rows(), rows_per_task(cells.columns()), [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) add_leaps(cells, marks, leaps, wrap, row, counts);
  });
  return counts;
}

Grid<u32> marks_reached_backwards(const Cells& cells, const Cells& marks, const Stencil& stencil,
                                  Wrap wrap, Context& context) {
  Grid<u32> counts(cells.rows(), cells.columns());
  Reacher reacher(cells, stencil.reversed(), wrap);
  Pace pace(context);
  for (u32 place = 0; place < cells.size(); ++place) {
    pace.spend(1);
    if (marks[place] == 0) continue;
    const std::span<const u32> reached = reacher.from(place);
    pace.spend(std::ssize(reached) + std::ssize(stencil.leaps));
    for (const u32 other : reached) ++counts[other];
  }
  return counts;
}

// Walls may cut the lists short, by any factor.
Cost cost_of_listing(const Board& board, const Stencil& stencil) {
  constexpr double kSecondsPerCellListed = 1e-8, kBytesPerCell = 8, kShortestList = 10;
  const double listed = stencil.cells_on(board);
  const bool is_bounded = board.is_rectangle() || !stencil.leaps.empty() || stencil.through;
  return {kSecondsPerCellListed * area(board) * (is_bounded ? listed : kShortestList),
          kBytesPerCell * area(board)};
}

Cost cost_of_marks_reached(const Board& board, const Stencil& stencil, Wrap wrap) {
  constexpr double kSecondsPerCell = 3e-9, kSecondsPerAxis = 1.2e-8, kSecondsPerLeap = 1e-10;
  Cost cost = cost_of_listing(board, stencil);
  const double passes = area(board) * (kSecondsPerCell + kSecondsPerAxis * stencil.axes.size() +
                                       kSecondsPerLeap * stencil.leaps.size());
  if (stencil.walk == 0 && !rays_may_cross(stencil, wrap))
    cost.seconds = passes;
  else if (board.is_rectangle() && wrap != Wrap::kNone)
    cost.seconds = passes + cost.seconds / board.columns();
  return cost;
}

}  // namespace gridtally
