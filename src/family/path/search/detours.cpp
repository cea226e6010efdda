// A path or loop of a given length: shortest ways from each required vertex to the next, and then
// detours of one or two vertices until it is long enough.
#include "arith/random.hpp"
#include "base/pace.hpp"
#include "family/path/search.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using cover::kNone;

class Detours {
 public:
  Detours(const Graph& graph, Random& random, Pace& pace)
      : graph_(graph), random_(random), pace_(pace), is_used_(graph.is_required) {}

  std::optional<std::vector<u32>> of_length(Index length) {
    if (!visit_the_required()) return {};
    left_ = length - std::ssize(path_);
    for (bool has_grown = true; left_ > 0;) {
      const Index before = left_;
      const bool may_extend = graph_.free_ends() > 0 || path_.size() == 1;
      if (may_extend && (left_ % 2 != 0 || !has_grown || path_.size() == 1)) extend();
      add_detours();
      if (left_ == before && !has_grown) return {};
      has_grown = left_ < before;
    }
    return left_ == 0 ? std::optional(path_) : std::nullopt;
  }

 private:
  bool is_closed() const { return graph_.kind != Kind::kPath; }

  bool visit_the_required() {
    std::vector<u32> stops;
    for (u32 vertex = 0; vertex < graph_.size(); ++vertex)
      if (is_used_[vertex] != 0 && !graph_.is_end(vertex)) stops.push_back(vertex);
    random_.shuffle(stops);
    if (!graph_.ends.empty()) stops.insert(stops.begin(), graph_.ends[0]);
    if (graph_.ends.size() == 2) stops.push_back(graph_.ends[1]);
    if (stops.empty()) is_used_[stops.emplace_back(random_.below(graph_.size()))] = 1;
    path_ = {stops[0]};
    if (is_closed()) stops.push_back(stops[0]);
    for (std::size_t i = 1; i < stops.size(); ++i)
      if (!go_to(stops[i])) return false;
    if (is_closed() && path_.size() > 1) path_.pop_back();
    return true;
  }

  // Breadth first. Neighbours are taken in one order throughout, so the way keeps to one side.
  bool go_to(u32 stop) {
    const u32 from = path_.back();
    const bool is_reversed = random_.below(2) == 0;
    std::vector<u32> onward(graph_.size(), kNone), queue{stop};
    pace_.spend(8 * graph_.size());
    onward[stop] = stop;
    for (std::size_t next = 0; onward[from] == kNone; ++next) {
      if (next == queue.size()) return false;
      const std::span<const u32> around = graph_.neighbours[queue[next]];
      for (std::size_t i = 0; i < around.size(); ++i) {
        const u32 other = around[is_reversed ? around.size() - 1 - i : i];
        if (onward[other] != kNone || (is_used_[other] != 0 && other != from)) continue;
        onward[other] = queue[next];
        queue.push_back(other);
      }
    }
    while (path_.back() != stop) is_used_[path_.emplace_back(onward[path_.back()])] = 1;
    return true;
  }

  void take(u32 vertex) {
    is_used_[path_.emplace_back(vertex)] = 1;
    --left_;
  }

  void extend() {
    for (const u32 other : graph_.neighbours[path_.back()])
      if (is_used_[other] == 0) return take(other);
  }

  void add_detours() {
    const std::vector<u32> old = std::exchange(path_, {});
    pace_.spend(32 * std::ssize(old));
    for (std::size_t i = 0; i < old.size(); ++i) {
      path_.push_back(old[i]);
      if (left_ > 0 && (i + 1 < old.size() || (is_closed() && i > 0)))
        detour_to(old[(i + 1) % old.size()]);
    }
  }

  void detour_to(u32 goal) {
    for (const u32 first : graph_.neighbours[path_.back()]) {
      if (is_used_[first] != 0) continue;
      if (graph_.joins(first, goal)) return take(first);
      for (const u32 second : graph_.neighbours[first]) {
        if (left_ < 2 || is_used_[second] != 0 || !graph_.joins(second, goal)) continue;
        take(first);
        return take(second);
      }
    }
  }

  const Graph& graph_;
  Random& random_;
  Pace& pace_;
  std::vector<u8> is_used_;  // or kept for a later stop
  std::vector<u32> path_;
  Index left_ = 0;
};

}  // namespace

std::optional<cover::Solution> by_detours(const Graph& graph, u64 seed, double seconds,
                                          Context& context) {
  constexpr double kVerticesPerSecond = 5e7, kFewTries = 8;
  constexpr Index kFewRequired = 32;
  if (graph.required() > kFewRequired) return {};
  Random random(seed);
  Pace pace(context);
  const double tries = kVerticesPerSecond * seconds / graph.size() / (graph.required() + 1);
  for (Index i = 0; i < std::max(tries, kFewTries); ++i)
    if (auto path = Detours(graph, random, pace).of_length(graph.length.value_or(0)))
      return graph.solution_of({std::move(*path)});
  return {};
}

}  // namespace gridtally::path
