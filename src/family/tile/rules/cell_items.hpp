// The items of a cover that stand for cells. They are its first, in reading order.
#pragma once

#include "family/tile/problem.hpp"
#include "model/cover.hpp"

namespace gridtally::tile {

// All cells of a given piece are one item, so that they do not widen a sweep's frontier.
class CellItems {
 public:
  explicit CellItems(const Problem& problem)
      : items_(problem.board.rows(), problem.board.columns(), cover::kNone) {
    for (Index place = 0; place < items_.size(); ++place) {
      const Cell cell = cell_at(items_, place);
      if (!problem.board.open(cell.row, cell.column)) continue;
      const Form* given = problem.laid ? problem.laid->given_on(cell) : nullptr;
      const bool is_new = given == nullptr || given->front() == cell;
      items_[place] = is_new ? firsts_.size() : at(given->front());
      if (is_new) firsts_.push_back(cell);
    }
  }

  Index size() const { return std::ssize(firsts_); }
  // By item: its first cell.
  const std::vector<Cell>& firsts() const { return firsts_; }
  // kNone for a wall, or off the board.
  u32 at(Cell cell) const {
    return items_.contains(cell.row, cell.column) ? items_(cell.row, cell.column) : cover::kNone;
  }

 private:
  Grid<u32> items_;
  std::vector<Cell> firsts_;
};

}  // namespace gridtally::tile
