#include "board/segments.hpp"

namespace gridtally {

Grid<u32> reach_of(const Cells& cells, Context& context) {
  if (cells.rows() + cells.columns() > UINT32_MAX)
    throw OverLimit("rows and columns together are limited to 2^32 on a board with walls");
  Grid<u32> reach(cells.rows(), cells.columns());
  context.for_ranges(cells.columns(), 2048, [&](Index begin, Index end) {
    for (Index r = 0; r < cells.rows(); ++r)
      for (Index c = begin; c < end; ++c)
        reach(r, c) = cells(r, c) * (r > 0 ? reach(r - 1, c) + 1 : 1);
    for (Index r = cells.rows() - 2; r >= 0; --r)
      for (Index c = begin; c < end; ++c)
        reach(r, c) = cells(r, c) * std::max(reach(r, c), reach(r + 1, c));
  });
  context.for_ranges(cells.rows(), rows_per_task(cells.columns()), [&](Index first, Index last) {
    for (Index r = first; r < last; ++r)
      for_each_run(cells, r, [&](Index begin, Index end) {
        for (Index c = begin; c < end; ++c) reach(r, c) += end - begin - 1;
      });
  });
  return reach;
}

}  // namespace gridtally
