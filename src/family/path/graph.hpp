// A question about paths, with no geometry left: vertices, edges, and what is asked of each vertex.
#pragma once

#include <gridtally/path.hpp>

#include "base/adjacency.hpp"
#include "lattice/cells.hpp"
#include "model/cover.hpp"

namespace gridtally::path {

// A solution's choices are its vertices, and then for each edge the number of vertices plus its
// place in `neighbours.targets`, from its lower vertex.
struct Graph {
  // Of the cells that an answer could reach, or with `is_whole` of all. Throws BadInput, and
  // OverLimit for a huge board.
  Graph(const Maze& maze, const Options& options, Context& context, bool is_whole = false);

  Index size() const { return std::ssize(cells); }
  Index required() const { return std::ranges::count(is_required, 1); }
  // The ends of a path that are not given.
  Index free_ends() const { return kind == Kind::kPath ? 2 - std::ssize(ends) : 0; }
  bool is_end(u32 vertex) const { return std::ranges::count(ends, vertex) != 0; }
  // cover::kNone if the cell is no vertex.
  u32 vertex_at(Cell cell) const;
  // The same if they are not joined.
  u32 choice_of_edge(u32 a, u32 b) const;
  bool joins(u32 a, u32 b) const { return choice_of_edge(a, b) != cover::kNone; }
  // From the vertices of each path or loop in order, and back.
  cover::Solution solution_of(const std::vector<std::vector<u32>>& paths) const;
  Paths paths_of(const cover::Solution& solution) const;

  Board board;
  Kind kind;
  std::optional<Index> length;
  std::vector<Cell> cells;  // in reading order
  Adjacency neighbours;     // ascending
  std::vector<u8> is_required;
  std::vector<u32> ends;  // that are given, the start first
  bool has_start = false;
  Index least_length = 0;    // as far as the number of required vertices and their distances tell
  bool is_cut_down = false;  // to the cells that the length can reach
  // For each symmetry that tells answers apart, the identity first: where each vertex goes.
  std::vector<std::vector<u32>> symmetries;

 private:
  void keep_within_reach(Context& context);
  void find_symmetries(Group group);
};

// Nothing if it is off the board.
std::optional<Cell> cell_of(const Place& place, const Board& board);
// Throws BadInput unless the options and the moves make sense, whatever the board's size.
void require_sound(const Maze& maze, const Options& options);
// The most rows, or columns, that a move crosses.
Index extent_of_moves(const Maze& maze);

// The fewest moves from any of these vertices to each, or -1.
std::vector<i32> distances_from(std::span<const u32> sources, const Adjacency& neighbours);

}  // namespace gridtally::path
