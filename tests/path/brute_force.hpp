// Every path or set of loops on a small board, by walking from cell to cell.
#pragma once

#include "lattice/motion.hpp"
#include "lattice/reach.hpp"
#include "support.hpp"

#include <set>

namespace gridtally::test {

// An answer as the set of its moves, which says nothing of a direction or a first cell.
using Moves = std::set<std::pair<Cell, Cell>>;

inline Moves moves_in(const path::Paths& paths, bool are_closed) {
  Moves moves;
  for (const std::vector<Cell>& cells : paths)
    for (std::size_t i = 0; i + (are_closed ? 0 : 1) < cells.size(); ++i)
      moves.insert(std::minmax(cells[i], cells[(i + 1) % cells.size()]));
  return moves;
}

class AllPaths {
 public:
  // The maze's places are not negative.
  AllPaths(const path::Maze& maze, const path::Options& options) : maze_(maze), options_(options) {
    const Cells open = cells_of(maze.board);
    Reacher reacher(open, stencil_of(maze.reach, maze.board), maze.wrap);
    for (const Cell cell : cells_)
      for (const u32 place : reacher.from(cell.row * open.columns() + cell.column))
        around_[cell].insert(cell_at(open, place));
    begin_from(0);
  }

  std::map<Moves, path::Paths> answers;

 private:
  Cell cell_of(const path::Place& place) const {
    return cell_with(std::array{place.row, place.column, place.layer}, maze_.board)
        .value_or(Cell());
  }

  void begin_from(std::size_t first) {
    for (; first < cells_.size(); ++first) {
      if (used_.contains(cells_[first])) continue;
      paths_.emplace_back();
      visit(cells_[first], first);
      paths_.pop_back();
    }
  }

  // A loop begins at its lowest cell.
  void visit(Cell cell, std::size_t first) {
    const bool is_path = options_.kind == path::Kind::kPath;
    used_.insert(cell);
    paths_.back().push_back(cell);
    const std::size_t size = paths_.back().size();
    if (is_path ? size >= 2 : size >= 3 && around_[cell].contains(cells_[first])) {
      offer();
      if (options_.kind == path::Kind::kLoops) begin_from(first + 1);
    }
    for (const Cell next : around_[cell])
      if (!used_.contains(next) && (is_path || next > cells_[first])) visit(next, first);
    paths_.back().pop_back();
    used_.erase(cell);
  }

  void offer() {
    for (const auto& end : {maze_.start, maze_.end})
      if (end && cell_of(*end) != paths_[0][0] && cell_of(*end) != paths_[0].back()) return;
    for (const path::Place& place : maze_.via)
      if (!used_.contains(cell_of(place))) return;
    const Index length = std::ssize(used_);
    if (length != options_.length.value_or(length)) return;
    if (options_.all_cells && length != std::ssize(cells_)) return;
    answers.emplace(moves_in(paths_, options_.kind != path::Kind::kPath), paths_);
  }

  const path::Maze& maze_;
  const path::Options& options_;
  std::vector<Cell> cells_ = open_cells(maze_.board);
  std::map<Cell, std::set<Cell>> around_;
  std::set<Cell> used_;
  path::Paths paths_;
};

}  // namespace gridtally::test
