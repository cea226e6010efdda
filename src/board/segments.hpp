// A segment is a run of open cells in a row or a column, from wall to wall.
#pragma once

#include "board/cells.hpp"

namespace gridtally {

// Calls visit(row, begin, end) for each segment along a row.
template <class Visit>
void for_each_run(const Cells& cells, Index row, Visit visit) {
  for (Index begin = 0; begin < cells.columns(); ++begin) {
    Index end = begin;
    while (end < cells.columns() && cells(row, end) != 0) ++end;
    if (end > begin) visit(begin, end);
    begin = end;
  }
}

// How many cells a lamp lights from each cell: the two segments through it. 0 on walls.
Grid<u32> reach_of(const Cells& cells, Context& context);

}  // namespace gridtally
