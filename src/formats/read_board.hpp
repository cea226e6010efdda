// A board whose open cells may have marks.
#pragma once

#include "formats/grid_rules.hpp"

#include <map>

namespace gridtally {

using MarkedCells = std::map<char, std::vector<Cell>>;

struct MarkedBoard {
  Board board;
  MarkedCells marked;
};

MarkedBoard read_marked_board(const Input& input, BoardMarks marks, const Run& run);

}  // namespace gridtally
