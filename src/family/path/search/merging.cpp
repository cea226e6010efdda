// A path or loop through every vertex, from a cover by several loops (a 2-factor).
//
// The cover is a perfect matching of a larger graph (Tutte, 1954), so it is found, or shown not to
// exist, in polynomial time. Two loops become one where they run side by side:
//
//     a - b           a   b
//              ->     |   |
//     c - d           c   d
//
// Where a loop lies beside no other, the cover is changed near it, along a random closed walk whose
// edges are by turns in the cover and out of it.
#include "arith/random.hpp"
#include "engine/solvers/blossom.hpp"
#include "family/path/search.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using cover::kNone;

// Each vertex's two neighbours in the cover. The second is kNone at an end.
struct Links : std::vector<std::array<u32, 2>> {
  explicit Links(Index size) : vector(size, {kNone, kNone}) {}

  bool has(u32 a, u32 b) const { return (*this)[a][0] == b || (*this)[a][1] == b; }
  u32 any_of(u32 a, Random& random) const {
    return (*this)[a][(*this)[a][1] == kNone ? 0 : random.below(2)];
  }
  void link(u32 a, u32 b) {
    (*this)[a][has_none(a) ? 0 : 1] = b;
    (*this)[b][has_none(b) ? 0 : 1] = a;
  }
  void unlink(u32 a, u32 b) {
    (*this)[a] = {(*this)[a][(*this)[a][0] == b ? 1 : 0], kNone};
    (*this)[b] = {(*this)[b][(*this)[b][0] == a ? 1 : 0], kNone};
  }

 private:
  bool has_none(u32 a) const { return (*this)[a][0] == kNone; }
};

// An edge has a port at each of its vertices, and a vertex has two slots. Two ports that are
// matched to each other are an edge that is left out; otherwise each fills a slot. At an end the
// first slot is shut, or filled by one of the tokens that stand for free ends.
Adjacency ports_and_slots(const Graph& graph, Random& random) {
  const Adjacency& moves = graph.neighbours;
  const u32 slots = moves.targets.size(), tokens = slots + 2 * graph.size();
  Adjacency all;
  for (u32 vertex = 0; vertex < graph.size(); ++vertex)
    for (const u32 other : moves[vertex]) {
      const auto back = std::ranges::find(moves[other], vertex) - moves[other].begin();
      if (!graph.is_end(vertex)) all.targets.push_back(slots + 2 * vertex);
      all.targets.push_back(slots + 2 * vertex + 1);
      all.targets.push_back(moves.starts[other] + back);
      all.end_vertex();
    }
  std::vector<u32> around, first_slots;
  for (u32 slot = slots; slot < tokens; ++slot) {
    const u32 vertex = (slot - slots) / 2;
    const bool is_first = slot == slots + 2 * vertex, is_shut = is_first && graph.is_end(vertex);
    around.resize(is_shut ? 0 : moves[vertex].size());
    std::iota(around.begin(), around.end(), moves.starts[vertex]);
    random.shuffle(around);
    if (is_first && !is_shut) {
      first_slots.push_back(slot);
      for (u32 token = 0; token < graph.free_ends(); ++token) around.push_back(tokens + token);
    }
    all.add_vertex(around);
  }
  for (Index token = 0; token < graph.free_ends(); ++token) {
    random.shuffle(first_slots);
    all.add_vertex(first_slots);
  }
  return all;
}

Links any_cover(const Graph& graph, Random& random, Context& context) {
  constexpr double kBytesPerPort = 80;
  const Adjacency& moves = graph.neighbours;
  context.require_memory(kBytesPerPort * moves.targets.size(), "the search");
  const std::vector<u32> partners =
      maximum_general_matching(ports_and_slots(graph, random), context).partners;
  if (std::ranges::count(partners, Matching::kFree) > std::ssize(graph.ends))
    throw NoSolution("the cells cannot each be given their moves, even with any number of loops");
  Links links(graph.size());
  for (u32 vertex = 0; vertex < graph.size(); ++vertex)
    for (u32 port = moves.starts[vertex]; port < moves.starts[vertex + 1]; ++port)
      if (vertex < moves.targets[port] && partners[port] >= moves.targets.size())
        links.link(vertex, moves.targets[port]);
  return links;
}

// Returns the vertices of each part that is left, in order.
std::vector<std::vector<u32>> parts_of(const Links& links) {
  std::vector<std::vector<u32>> parts;
  std::vector<bool> is_seen(links.size());
  for (const bool takes_ends : {true, false})
    for (u32 first = 0; first < links.size(); ++first) {
      if (is_seen[first] || (takes_ends && links[first][1] != kNone)) continue;
      parts.emplace_back();
      for (u32 at = first; at != kNone && !is_seen[at]; at = links[at][is_seen[links[at][0]]]) {
        is_seen[at] = true;
        parts.back().push_back(at);
      }
    }
  return parts;
}

void merge(Links& links, const Graph& graph) {
  Components parts(graph.size());
  for (u32 a = 0; a < graph.size(); ++a)
    for (const u32 b : links[a])
      if (b != kNone) parts.join(a, b);
  for (u32 a = 0; a < graph.size(); ++a)
    for (const u32 c : graph.neighbours[a])
      for (int sides = 0; sides < 4 && parts[a] != parts[c]; ++sides) {
        const u32 b = links[a][sides / 2], d = links[c][sides % 2];
        if (b == kNone || d == kNone || !graph.joins(b, d)) continue;
        links.unlink(a, b);
        links.unlink(c, d);
        links.link(a, c);
        links.link(b, d);
        parts.join(a, c);
      }
}

// Whether the walk has closed. If not, the links are no cover.
bool walk_from(u32 first, Links& links, const Graph& graph, Random& random) {
  constexpr int kMostSteps = 400;
  u32 head = links.any_of(first, random);
  links.unlink(first, head);
  for (int step = 0; step < kMostSteps; ++step) {
    const u32 next = graph.neighbours[head][random.below(graph.neighbours[head].size())];
    if (links.has(head, next) || (next == first && step == 0)) continue;
    if (next == first) {
      links.link(head, first);
      return true;
    }
    const u32 dropped = links.any_of(next, random);
    links.unlink(next, dropped);
    links.link(std::exchange(head, dropped), next);
  }
  return false;
}

}  // namespace

// Free ends stay where the matching has put them, so it begins afresh now and then.
std::optional<cover::Solution> by_merging_loops(const Graph& graph, u64 seed, double seconds,
                                                Context& context) {
  constexpr double kVerticesPerSecond = 2e7;
  constexpr u64 kWorseOneIn = 20;
  Random random(seed);
  double left = std::max(kVerticesPerSecond * seconds / graph.size(), 10.0);
  for (Index rounds = 500; left > 0; rounds += rounds / 4) {
    Links links = any_cover(graph, random, context);
    if (graph.kind == Kind::kLoops) return graph.solution_of(parts_of(links));
    merge(links, graph);
    std::vector<std::vector<u32>> parts = parts_of(links);
    for (Index round = 0; parts.size() > 1 && round < rounds && --left > 0; ++round) {
      context.check();
      Links changed = links;
      const std::vector<u32>&one = parts[random.below(parts.size())],
            &other = parts[random.below(parts.size())];
      const std::vector<u32>& small = one.size() < other.size() ? one : other;
      if (!walk_from(small[random.below(small.size())], changed, graph, random)) continue;
      merge(changed, graph);
      std::vector<std::vector<u32>> new_parts = parts_of(changed);
      if (new_parts.size() > parts.size() && random.below(kWorseOneIn) != 0) continue;
      links = std::move(changed);
      parts = std::move(new_parts);
    }
    if (parts.size() == 1) return graph.solution_of(parts);
  }
  return {};
}

}  // namespace gridtally::path
