// Push and relabel. A free left vertex takes the neighbour that seems nearest to a free right
// vertex, and evicts its partner. Now and then a search makes those distances exact. On grids this
// is far quicker than phases of augmenting paths, because the paths are long.
//
// The distance of a right vertex is the number of evictions that it would take to free it, or a
// bound on that from below. Distances only grow, and one that reaches the number of right vertices
// means "never", so the work is at worst the vertices times the edges. Memory is linear.
#include "engine/solvers/matching.hpp"

#include "base/pace.hpp"

#include <deque>
#include <numeric>

namespace gridtally {
namespace {

constexpr u32 kFree = Matching::kFree;

// Breadth first, from the free right vertices.
void measure_distances(const Adjacency& right, const Matching& matching,
                       std::vector<u32>& distance) {
  std::vector<u32> queue;
  for (u32 v = 0; v < right.size(); ++v) {
    distance[v] = matching.of_right[v] == kFree ? 0 : right.size();
    if (distance[v] == 0) queue.push_back(v);
  }
  for (std::size_t head = 0; head < queue.size(); ++head)
    for (const u32 u : right[queue[head]])
      if (const u32 v = matching.of_left[u]; v != kFree && distance[v] == right.size()) {
        distance[v] = distance[queue[head]] + 1;
        queue.push_back(v);
      }
}

}  // namespace

Matching maximum_matching(const Adjacency& left, Index rights, Context& context) {
  const Adjacency right = left.reversed(rights);
  Matching matching{std::vector<u32>(left.size(), kFree), std::vector<u32>(rights, kFree)};
  std::vector<u32> distance(rights, 0);
  std::deque<u32> free(left.size());
  std::iota(free.begin(), free.end(), 0);
  Pace pace(context);
  for (Index pushes = 1; !free.empty(); ++pushes) {
    // So seldom that the searches cost about as much as the pushes between them.
    if (pushes % (left.size() + rights) == 0) measure_distances(right, matching, distance);
    const u32 u = free.front();
    free.pop_front();
    pace.spend(1 + std::ssize(left[u]));
    u32 best = kFree;
    u32 nearest = rights;
    u32 second = rights;  // the distance of the next best
    for (const u32 v : left[u]) {
      second = std::min(second, std::max(nearest, distance[v]));
      if (distance[v] < nearest) {
        best = v;
        nearest = distance[v];
      }
    }
    if (best == kFree) continue;  // no path leads to a free vertex, so this one stays free
    if (const u32 evicted = std::exchange(matching.of_right[best], u); evicted != kFree) {
      matching.of_left[evicted] = kFree;
      free.push_back(evicted);
    }
    matching.of_left[u] = best;
    // To free `best` again, u would have to move on to another neighbour.
    distance[best] = std::min<u32>(second + 1, rights);
  }
  return matching;
}

std::vector<u32> reached_from(std::vector<u32> free, const Adjacency& left,
                              const Matching& matching) {
  std::vector<u32> reached = std::move(free);
  std::vector<bool> seen(matching.of_right.size());
  for (std::size_t head = 0; head < reached.size(); ++head)
    for (const u32 v : left[reached[head]]) {
      if (seen[v]) continue;
      if (matching.of_right[v] == kFree) throw VerifyFailed("a matching was not maximum");
      seen[v] = true;
      reached.push_back(matching.of_right[v]);
    }
  return reached;
}

}  // namespace gridtally
