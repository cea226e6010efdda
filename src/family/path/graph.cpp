#include "family/path/graph.hpp"

#include "base/pace.hpp"
#include "lattice/motion.hpp"
#include "lattice/reach.hpp"
#include "text/tokens.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using cover::kNone;

Stencil moves_of(const Maze& maze) {
  constexpr std::size_t kMostMoves = 8;
  Stencil stencil = stencil_of(maze.reach, maze.board);
  if (!stencil.axes.empty() || stencil.walk > 1 || stencil.leaps.size() > kMostMoves ||
      !stencil.is_mutual())
    fail<BadInput>("{} is no move of a path; choose neighbours, king, knight or leaper:A,B",
                   in_quotes(maze.reach.name));
  return stencil;
}

Cell open_cell_of(const Place& place, const Board& board, std::string_view what) {
  const std::optional<Cell> cell = cell_of(place, board);
  if (!cell) fail<BadInput>("{} is off the board; rows and columns count from 0", what);
  if (!board.open(cell->row, cell->column)) fail<BadInput>("{} is on a wall", what);
  return *cell;
}

}  // namespace

std::optional<Cell> cell_of(const Place& place, const Board& board) {
  const std::array sides{board.rows(), (board.columns() + 1) / board.layers() - 1, board.layers()};
  std::array at{place.row, place.column, place.layer};
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    if (at[axis] < 0) at[axis] += sides[axis];
    if (at[axis] < 0 || at[axis] >= sides[axis]) return {};
  }
  return cell_with(at, board);
}

Index extent_of_moves(const Maze& maze) { return std::max<Index>(moves_of(maze).extent(), 1); }

void require_sound(const Maze& maze, const Options& options) {
  moves_of(maze);
  require_wrappable(maze.board, maze.wrap);
  if (options.kind != Kind::kPath && (maze.start || maze.end))
    throw BadInput("a loop has no ends; to make it pass a cell, give that as one to visit");
  if (options.length.value_or(0) < 0) throw BadInput("the length is negative");
  for (const mpq_class& weight : {options.length_weight, options.loop_weight})
    if (weight.get_den() <= 0 || weight < 0) throw BadInput("a weight is negative, or no number");
  if (options.kind == Kind::kPath && options.loop_weight != 1)
    throw BadInput("a path has no loops to weigh");
  if (options.distinct != Group::kNone && maze.wrap != Wrap::kNone)
    throw BadInput("paths up to symmetry do not go with a wrap");
  if (options.distinct == Group::kRectangle)
    require_squares(maze.board.lattice(), "the group rectangle");
}

std::vector<i32> distances_from(std::span<const u32> sources, const Adjacency& neighbours) {
  std::vector<i32> distances(neighbours.size(), -1);
  std::vector<u32> queue(sources.begin(), sources.end());
  for (const u32 source : sources) distances[source] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next)
    for (const u32 other : neighbours[queue[next]]) {
      if (distances[other] >= 0) continue;
      distances[other] = distances[queue[next]] + 1;
      queue.push_back(other);
    }
  return distances;
}

Graph::Graph(const Maze& maze, const Options& options, Context& context, bool is_whole)
    : board(maze.board), kind(options.kind), length(options.length), has_start(maze.start) {
  constexpr double kMostCells = 1 << 22, kBytesPerCell = 100;
  require_sound(maze, options);
  std::vector<Cell> end_cells, via_cells;
  if (maze.start) end_cells.push_back(open_cell_of(*maze.start, board, "the start"));
  if (maze.end) end_cells.push_back(open_cell_of(*maze.end, board, "the end"));
  if (end_cells.size() == 2 && end_cells[0] == end_cells[1])
    throw BadInput(
        "the start and the end are one cell; for a way back to it, ask for a loop that visits it");
  for (const Place& place : maze.via)
    via_cells.push_back(open_cell_of(place, board, "a cell to visit"));
  if (area(board) > kMostCells)
    fail<OverLimit>(
        "paths are limited to boards of {} cells; beyond that, a count needs a modulus and a "
        "recurrence: a narrow rectangle, whole weights, no wrap along it, and cells named only "
        "near its ends",
        kMostCells);
  context.require_memory(kBytesPerCell * area(board), "the board");

  const Cells open = cells_of(board, context);
  std::vector<u32> vertex_of(open.size()), around;
  for (Index place = 0; place < open.size(); ++place) {
    vertex_of[place] = cells.size();
    if (open[place] != 0) cells.push_back(cell_at(open, place));
  }
  Reacher reacher(open, moves_of(maze), maze.wrap);
  Pace pace(context);
  for (const Cell cell : cells) {
    pace.spend(16);
    around.clear();
    for (const u32 place : reacher.from(cell.row * open.columns() + cell.column))
      around.push_back(vertex_of[place]);
    std::ranges::sort(around);
    neighbours.add_vertex(around);
  }
  is_required.assign(cells.size(), options.all_cells ? 1 : 0);
  for (const Cell cell : end_cells) is_required[ends.emplace_back(vertex_at(cell))] = 1;
  for (const Cell cell : via_cells) is_required[vertex_at(cell)] = 1;
  least_length = std::max<Index>(required(), kind == Kind::kPath ? 2 : 3);
  if (!is_whole) keep_within_reach(context);
  find_symmetries(options.distinct);
}

// One path or loop stays within its length of each cell that it must visit. A symmetry keeps the
// set of those, so all of them are measured from, if they are few.
void Graph::keep_within_reach(Context& context) {
  constexpr Index kFewRequired = 8;
  if (kind == Kind::kLoops || required() > kFewRequired) return;
  const Index farthest = !length ? size() : kind == Kind::kLoop ? *length / 2 : *length - 1;
  std::vector<bool> is_kept(size(), true);
  bool is_parted = false;
  for (u32 source = 0; source < size(); ++source) {
    if (is_required[source] == 0) continue;
    context.check();
    const std::vector<i32> distances = distances_from({&source, 1}, neighbours);
    for (u32 vertex = 0; vertex < size(); ++vertex) {
      const Index distance = distances[vertex];
      if (is_required[vertex] == 0) {
        is_kept[vertex] = is_kept[vertex] && distance >= 0 && distance <= farthest;
        is_cut_down = is_cut_down || distance > farthest;
        continue;
      }
      if (distance < 0) is_parted = true;
      least_length = std::max(least_length, kind == Kind::kLoop ? 2 * distance : distance + 1);
    }
  }
  if (is_parted) {  // The obstacle is told of the board as it is.
    is_cut_down = false;
    return;
  }
  std::vector<u32> renamed(size(), kNone);
  u32 kept = 0;
  for (u32 vertex = 0; vertex < size(); ++vertex)
    if (is_kept[vertex]) renamed[vertex] = kept++;
  Adjacency fewer;
  for (u32 vertex = 0; vertex < size(); ++vertex) {
    if (!is_kept[vertex]) continue;
    for (const u32 other : neighbours[vertex])
      if (is_kept[other]) fewer.targets.push_back(renamed[other]);
    fewer.end_vertex();
    cells[renamed[vertex]] = cells[vertex];
    is_required[renamed[vertex]] = is_required[vertex];
  }
  cells.resize(kept);
  is_required.resize(kept);
  neighbours = std::move(fewer);
  for (u32& end : ends) end = renamed[end];
}

// A path has no direction, so its ends may change places.
void Graph::find_symmetries(Group group) {
  const auto geometry = geometry_of(board);
  if (group == Group::kNone || cells.empty()) return;
  for (const int symmetry : symmetries_in(group, *geometry)) {
    const std::optional<Motion> motion = motion_keeping(board, *geometry, symmetry);
    if (!motion) continue;
    std::vector<u32> images;
    images.reserve(cells.size());
    for (const Cell cell : cells) images.push_back(vertex_at((*motion)(cell)));
    bool keeps = std::ranges::count(images, kNone) == 0;
    for (u32 vertex = 0; keeps && vertex < size(); ++vertex) {
      const u32 image = images[vertex];
      keeps = is_required[vertex] == is_required[image] && is_end(vertex) == is_end(image) &&
              std::ranges::all_of(neighbours[vertex],
                                  [&](u32 other) { return joins(image, images[other]); });
    }
    if (keeps) symmetries.push_back(std::move(images));
  }
}

u32 Graph::vertex_at(Cell cell) const {
  const auto found = std::ranges::lower_bound(cells, cell);
  return found != cells.end() && *found == cell ? found - cells.begin() : kNone;
}

u32 Graph::choice_of_edge(u32 a, u32 b) const {
  if (a > b) std::swap(a, b);
  const std::span<const u32> around = neighbours[a];
  const auto found = std::ranges::find(around, b);
  return found == around.end() ? kNone : size() + neighbours.starts[a] + (found - around.begin());
}

cover::Solution Graph::solution_of(const std::vector<std::vector<u32>>& paths) const {
  cover::Solution choices;
  for (const std::vector<u32>& path : paths) {
    choices.insert(choices.end(), path.begin(), path.end());
    for (std::size_t i = 1; i < path.size(); ++i)
      choices.push_back(choice_of_edge(path[i - 1], path[i]));
    if (kind != Kind::kPath) choices.push_back(choice_of_edge(path.back(), path[0]));
  }
  std::ranges::sort(choices);
  return choices;
}

// A path begins at the start, or finishes at the end, or else begins at its lower end. A loop
// begins at its lowest cell.
Paths Graph::paths_of(const cover::Solution& solution) const {
  const auto first_edge = std::ranges::lower_bound(solution, size());
  const std::span<const u32> vertices(solution.begin(), first_edge);
  const auto place_of = [&](u32 vertex) {
    return static_cast<u32>(std::ranges::lower_bound(vertices, vertex) - vertices.begin());
  };
  std::vector<std::array<u32, 2>> links(vertices.size(), {kNone, kNone});
  for (const u32 choice : std::span(first_edge, solution.end())) {
    const u32 edge = choice - size();
    const u32 a =
        place_of(std::ranges::upper_bound(neighbours.starts, edge) - neighbours.starts.begin() - 1);
    const u32 b = place_of(neighbours.targets[edge]);
    links.at(a)[links[a][0] == kNone ? 0 : 1] = b;
    links.at(b)[links[b][0] == kNone ? 0 : 1] = a;
  }
  Paths paths;
  std::vector<bool> is_seen(vertices.size());
  for (const bool takes_ends : {true, false})
    for (u32 first = 0; first < vertices.size(); ++first) {
      if (is_seen[first] || (takes_ends && links[first][1] != kNone)) continue;
      std::vector<Cell>& path = paths.emplace_back();
      for (u32 at = first; at != kNone && !is_seen[at];) {
        is_seen[at] = true;
        path.push_back(cells[vertices[at]]);
        at = links[at][links[at][0] != kNone && is_seen[links[at][0]] ? 1 : 0];
      }
    }
  if (!ends.empty() && !paths.empty() && (paths[0][0] == cells[ends[0]]) != has_start)
    std::ranges::reverse(paths[0]);
  return paths;
}

}  // namespace gridtally::path
