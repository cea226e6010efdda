#include "family/path/check.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using cover::kNone;

void add_faults_of_moves(const std::vector<Cell>& path, const Graph& graph,
                         std::vector<Fault>& faults) {
  const bool is_closed = graph.kind != Kind::kPath;
  if (path.size() < (is_closed ? 3 : 2))
    faults.push_back(
        {path[0], is_closed ? "a loop has three cells or more" : "a path has two cells or more"});
  for (std::size_t i = 0; i + (is_closed && path.size() > 2 ? 0 : 1) < path.size(); ++i) {
    const Cell next = path[(i + 1) % path.size()];
    const u32 a = graph.vertex_at(path[i]), b = graph.vertex_at(next);
    if (a != kNone && b != kNone && graph.choice_of_edge(a, b) == kNone)
      faults.push_back({path[i], "no move leads from here to " + describe(next, graph.board)});
  }
}

}  // namespace

std::vector<Fault> faults_in(const Paths& paths, const Graph& graph) {
  if (paths.empty() || std::ranges::any_of(paths, &std::vector<Cell>::empty))
    return {{{}, "a path with no cells is none"}};
  std::vector<Fault> faults;
  if (paths.size() > 1 && graph.kind != Kind::kLoops)
    faults.push_back({paths[1][0], "a second one begins here, and only one is wanted"});
  std::vector<bool> is_visited(graph.size());
  Index length = 0;
  for (const std::vector<Cell>& path : paths) {
    length += std::ssize(path);
    for (const Cell cell : path) {
      const u32 vertex = graph.vertex_at(cell);
      if (vertex == kNone)
        faults.push_back({cell, "it is no open cell"});
      else if (is_visited[vertex])
        faults.push_back({cell, "it is visited twice"});
      else
        is_visited[vertex] = true;
    }
    add_faults_of_moves(path, graph, faults);
  }
  for (u32 vertex = 0; vertex < graph.size(); ++vertex)
    if (const Cell cell = graph.cells[vertex];
        graph.is_end(vertex) && cell != paths[0][0] && cell != paths[0].back())
      faults.push_back({cell, "it must be an end"});
    else if (graph.is_required[vertex] != 0 && !is_visited[vertex])
      faults.push_back({cell, "it must be visited"});
  if (length != graph.length.value_or(length))
    faults.push_back(
        {paths[0][0], fmt::format("the length is {}, and not {}", length, *graph.length)});
  return faults;
}

std::vector<Fault> check(const Maze& maze, const Paths& given, const Options& options) {
  Context context({});
  return faults_in(given, Graph(maze, options, context, /*is_whole=*/true));
}

}  // namespace gridtally::path
