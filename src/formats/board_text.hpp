// Boards of `.` and `#`, read a band at a time, so that a file need not fit in memory.
#pragma once

#include "formats/grid/reading.hpp"
#include "lattice/bit_rows.hpp"

namespace gridtally {

// Where marks other than open cells and walls are listed as they are read. Null if one is not
// taken.
struct OtherMarks {
  std::vector<Cell>* lamps = nullptr;  // '*', on an open cell
  std::vector<Cell>* bars = nullptr;   // '|', on a wall between layers
  std::vector<Cell>* bare = nullptr;   // '?', on an open cell
};

// The text and the lists must outlive the source.
RowSource plain_rows(TextReader& text, const GridRules& rules, Scope::Size size, Context& context,
                     OtherMarks others = {});

}  // namespace gridtally
