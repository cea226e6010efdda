#include "family/path/search.hpp"

#include "base/pace.hpp"

#include <algorithm>
#include <queue>

namespace gridtally::path {

using cover::kNone;

// Rotations do on most boards at once, so they get a moment before the others.
std::optional<cover::Solution> guess(const Graph& graph, u64 seed, double seconds,
                                     Context& context) {
  constexpr double kMoment = 0.02;
  const bool takes_all = graph.required() == graph.size();
  if (!takes_all && !graph.length) return by_rotations(graph, seed, seconds, context);
  if (auto found = by_rotations(graph, seed, std::min(seconds, kMoment), context)) return found;
  if (auto found = takes_all ? by_merging_loops(graph, seed, seconds / 2, context)
                             : by_detours(graph, seed, seconds / 20, context))
    return found;
  return seconds / 2 > 2 * kMoment ? by_rotations(graph, seed, seconds / 2, context) : std::nullopt;
}

std::optional<cover::Solution> shortest(const Graph& graph, std::span<const i64> costs,
                                        Context& context) {
  if (graph.ends.size() < 2 || graph.required() > 2 || graph.length || std::ranges::min(costs) < 0)
    return {};
  using Entry = std::tuple<i64, u32, u32>;  // a cost, a vertex, and the one before it
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<u32> before(graph.size(), kNone);
  Pace pace(context);
  for (queue.emplace(0, graph.ends[0], graph.ends[0]); before[graph.ends[1]] == kNone;) {
    if (queue.empty()) return {};
    pace.spend(32);
    const auto [cost, vertex, last] = queue.top();
    queue.pop();
    if (before[vertex] != kNone) continue;
    before[vertex] = last;
    for (const u32 other : graph.neighbours[vertex])
      if (before[other] == kNone) queue.emplace(cost + costs[other], other, vertex);
  }
  std::vector<u32> path{graph.ends[1]};
  while (path.back() != graph.ends[0]) path.push_back(before[path.back()]);
  return graph.solution_of({path});
}

}  // namespace gridtally::path
