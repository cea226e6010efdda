#include "family/path/obstacle.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

std::string name_of(u32 vertex, const Graph& graph) {
  return describe(graph.cells[vertex], graph.board);
}

std::string obstacle_of_degrees(const Graph& graph) {
  Index free_ends = graph.free_ends();
  for (u32 vertex = 0; vertex < graph.size(); ++vertex) {
    const std::size_t degree = graph.neighbours[vertex].size();
    if (graph.is_required[vertex] == 0 || degree >= 2) continue;
    if (degree == 0) return "no move leads to " + name_of(vertex, graph);
    if (!graph.is_end(vertex) && --free_ends < 0)
      return fmt::format("only one move leads to {}, and it cannot be an end",
                         name_of(vertex, graph));
  }
  return "";
}

// Where every move changes the colour, a path has the two colours by turns.
std::string obstacle_of_colours(const Graph& graph, std::span<const i32> distances) {
  Index surplus = 0;  // of the colour that the first required vertex has
  for (u32 vertex = 0; vertex < graph.size(); ++vertex) {
    if (distances[vertex] < 0) continue;
    surplus += distances[vertex] % 2 == 0 ? 1 : -1;
    for (const u32 other : graph.neighbours[vertex])
      if (distances[other] == distances[vertex]) return "";
  }
  Index of_ends = 0;  // twice the surplus of a path
  for (const u32 end : graph.ends) of_ends += distances[end] % 2 == 0 ? 1 : -1;
  const Index free_ends = graph.free_ends();
  const bool takes_all = graph.required() == graph.size();
  if (takes_all && std::abs(2 * surplus - of_ends) > free_ends)
    return fmt::format("every move changes the colour of a chessboard, and {}",
                       std::abs(surplus) > 1 || graph.ends.empty()
                           ? fmt::format("one colour has {} more cell{}", std::abs(surplus),
                                         std::abs(surplus) == 1 ? "" : "s")
                           : "the ends have the wrong colours for these cells");
  if (graph.length && free_ends == 0 &&
      (graph.kind != Kind::kLoops || std::ranges::min(distances) >= 0) &&
      (*graph.length % 2 != 0) != (of_ends != 0))
    return fmt::format("every move changes the colour of a chessboard, so the length is {}",
                       of_ends == 0 ? "even" : "odd");
  return "";
}

// A cut vertex parts the rest into sides. A loop can visit one of them. A path can visit two, but
// only with an end in each. They are found by depth-first search (Hopcroft and Tarjan, 1973).
class CutFinder {
 public:
  explicit CutFinder(const Graph& graph)
      : graph_(graph), all_{graph.required(), std::ssize(graph.ends)}, depths_(graph.size(), -1) {}

  std::string run(u32 root) {
    enter(root);
    while (true) {
      Visit& visit = trail_.back();
      if (const auto around = graph_.neighbours[visit.vertex]; visit.next < around.size()) {
        const u32 other = around[visit.next++];
        if (depths_[other] < 0)
          enter(other);
        else
          visit.low = std::min(visit.low, depths_[other]);
        continue;
      }
      Visit done = visit;
      trail_.pop_back();
      done.add_side(all_ - done.parted - own(done.vertex));
      if (is_impassable(done))
        return fmt::format(
            "without {}, the cells to visit fall into parts, and that cell can be "
            "passed only once",
            name_of(done.vertex, graph_));
      if (trail_.empty()) return "";
      leave(done, trail_.back());
    }
  }

 private:
  struct Needs {
    Index required = 0, ends = 0;
    Needs operator+(const Needs& other) const {
      return {required + other.required, ends + other.ends};
    }
    Needs operator-(const Needs& other) const {
      return {required - other.required, ends - other.ends};
    }
  };
  struct Visit {
    u32 vertex;
    i32 low;
    Needs below, parted = {};  // in its subtree, and in those parts of that which it cuts off
    std::size_t next = 0;
    Index sides = 0, sides_without_end = 0;  // that must be visited

    void add_side(const Needs& side) {
      sides += side.required > 0 ? 1 : 0;
      sides_without_end += side.required > 0 && side.ends == 0 ? 1 : 0;
    }
  };

  Needs own(u32 vertex) const {
    return {graph_.is_required[vertex], graph_.is_end(vertex) ? 1 : 0};
  }

  void enter(u32 vertex) {
    depths_[vertex] = static_cast<i32>(trail_.size());
    trail_.push_back({vertex, depths_[vertex], own(vertex)});
  }

  void leave(const Visit& done, Visit& parent) const {
    parent.low = std::min(parent.low, done.low);
    parent.below = parent.below + done.below;
    if (done.low < depths_[parent.vertex]) return;
    parent.parted = parent.parted + done.below;
    parent.add_side(done.below);
  }

  bool is_impassable(const Visit& visit) const {
    if (visit.sides < 2) return false;
    return graph_.kind == Kind::kLoop || visit.sides > 2 || graph_.is_end(visit.vertex) ||
           visit.sides_without_end > 2 - all_.ends;
  }

  const Graph& graph_;
  Needs all_;
  std::vector<i32> depths_;
  std::vector<Visit> trail_;
};

// Where no end is free, a vertex with just as many moves as it needs must take them, and a
// neighbour that gets all its own moves so can take no other. Nothing if that rules out no move.
std::optional<Graph> without_ruled_out_moves(const Graph& graph) {
  if (graph.free_ends() > 0) return {};
  const auto need = [&](u32 vertex) { return graph.is_end(vertex) ? 1 : 2; };
  const auto is_tight = [&](u32 vertex) {
    return graph.is_required[vertex] != 0 && std::ssize(graph.neighbours[vertex]) == need(vertex);
  };
  std::vector<bool> is_served(graph.size());
  for (u32 vertex = 0; vertex < graph.size(); ++vertex)
    is_served[vertex] = !is_tight(vertex) &&
                        std::ranges::count_if(graph.neighbours[vertex], is_tight) >= need(vertex);
  Adjacency fewer;
  for (u32 vertex = 0; vertex < graph.size(); ++vertex) {
    for (const u32 other : graph.neighbours[vertex])
      if (is_tight(vertex) || is_tight(other) || (!is_served[vertex] && !is_served[other]))
        fewer.targets.push_back(other);
    fewer.end_vertex();
  }
  if (fewer.targets.size() == graph.neighbours.targets.size()) return {};
  Graph pruned = graph;
  pruned.neighbours = std::move(fewer);
  return pruned;
}

std::string obstacle_of_moves(const Graph& graph) {
  if (std::string reason = obstacle_of_degrees(graph); !reason.empty()) return reason;
  const u32 root = std::ranges::max_element(graph.is_required) - graph.is_required.begin();
  const std::vector<i32> distances = distances_from({&root, 1}, graph.neighbours);
  if (graph.required() == 0 && std::ranges::min(distances) < 0) return "";
  for (u32 vertex = 0; vertex < graph.size() && graph.kind != Kind::kLoops; ++vertex)
    if (graph.is_required[vertex] != 0 && distances[vertex] < 0)
      return fmt::format("no moves lead from {} to {}", name_of(root, graph),
                         name_of(vertex, graph));
  if (std::string reason = obstacle_of_colours(graph, distances); !reason.empty()) return reason;
  return graph.kind == Kind::kLoops ? "" : CutFinder(graph).run(root);
}

}  // namespace

std::string obstacle(const Graph& graph) {
  constexpr const char* kTooFew = "there are too few cells within reach";
  const Index length = graph.length.value_or(graph.least_length);
  if (length < graph.least_length)
    return fmt::format("the length is at least {}", graph.least_length);
  if (graph.size() < 2) return kTooFew;
  const std::string where = graph.is_cut_down ? "among the cells that this length reaches, " : "";
  if (const std::string reason = obstacle_of_moves(graph); !reason.empty()) return where + reason;
  if (length > graph.size()) return kTooFew;
  const std::optional<Graph> pruned = without_ruled_out_moves(graph);
  const std::string reason = pruned ? obstacle_of_moves(*pruned) : "";
  return reason.empty()
             ? ""
             : where + "once the cells that have no choice have made their moves, " + reason;
}

}  // namespace gridtally::path
