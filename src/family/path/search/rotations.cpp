// A path grows at an end, into the neighbour that has the fewest free neighbours itself
// (Warnsdorff's rule). Where it cannot, it is rotated (Pósa, 1976): the end joins a neighbour that
// is on the path already, and the edge after that one goes, which leaves a new end.
//
//     a - b - c              a - b - c
//             |     ->           |   |        e joins b, and c is the new end
//         e - d                  e - d        once b - c has gone
//
// Rotations are steered towards a cell that is still to be visited, or for a loop towards the other
// end. A path between two given ends is sought as a loop with an edge between those that may not
// go.
#include "arith/random.hpp"
#include "base/pace.hpp"
#include "family/path/search.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using cover::kNone;

class Rotator {
 public:
  Rotator(const Graph& graph, Random& random, Pace& pace)
      : graph_(graph),
        random_(random),
        pace_(pace),
        places_(graph.size(), kNone),
        ends_(graph.ends) {
    for (u32 vertex = 0; vertex < graph.size(); ++vertex) {
      free_.push_back(graph.neighbours[vertex].size());
      if (graph.is_required[vertex] == 0) continue;
      required_.push_back(vertex);
      if (free_[vertex] == 1 && !graph.is_end(vertex)) ends_.push_back(vertex);
    }
    missing_ = std::ssize(required_);
    closes_ = graph.kind != Kind::kPath || ends_.size() == 2;
    for (const u32 end : ends_) extend(end);
    if (path_.empty())
      extend(missing_ > 0 ? required_[random.below(missing_)] : random.below(graph.size()));
  }

  // Returns the work that is left over, which is negative if it has found nothing.
  i64 run(i64 work) {
    constexpr i64 kWorkOfAMove = 30, kMovesToATarget = 200;
    for (i64 moves = 0; !is_done(); ++moves) {
      if (moves % kMovesToATarget == 0 && moves > 0) aim();
      if (target_ != kNone && places_[target_] != kNone) target_ = kNone;
      move();
      pace_.spend(work_ + kWorkOfAMove);
      if (work -= std::exchange(work_, 0) + kWorkOfAMove; work < 0) return work;
    }
    return work;
  }

  // With two given ends, the loop is cut between them.
  std::vector<u32> path() && {
    if (ends_.size() == 2)
      std::rotate(path_.begin(), path_.begin() + std::max(places_[ends_[0]], places_[ends_[1]]),
                  path_.end());
    return std::move(path_);
  }

 private:
  bool is_done() const {
    const Index size = std::ssize(path_);
    return missing_ == 0 && size == graph_.length.value_or(size) &&
           size >= (graph_.kind == Kind::kPath ? 2 : 3) &&
           (!closes_ || graph_.joins(path_[0], path_.back()));
  }

  // Whether the edge after this place may go.
  bool may_break(Index place) const {
    return ends_.size() < 2 ||
           std::minmax(path_[place], path_[place + 1]) != std::minmax(ends_[0], ends_[1]);
  }

  void extend(u32 vertex) {
    places_[vertex] = path_.size();
    path_.push_back(vertex);
    missing_ -= graph_.is_required[vertex];
    for (const u32 other : graph_.neighbours[vertex]) --free_[other];
  }

  void retract() {
    if (path_.size() < 2 || !may_break(std::ssize(path_) - 2)) return;
    const u32 vertex = path_.back();
    path_.pop_back();
    places_[vertex] = kNone;
    missing_ += graph_.is_required[vertex];
    for (const u32 other : graph_.neighbours[vertex]) ++free_[other];
  }

  void reverse_from(Index place) {
    std::reverse(path_.begin() + place, path_.end());
    work_ += std::ssize(path_) - place;
    for (; place < std::ssize(path_); ++place) places_[path_[place]] = place;
  }

  // Also lets the other end have its turn, if it is free.
  void aim() {
    if (ends_.size() != 1 && random_.below(2) == 0) reverse_from(0);
    if (missing_ == 0 || (target_ != kNone && random_.below(8) != 0)) return;
    Index nearest = INT64_MAX;
    for (const u32 vertex : required_) {
      if (places_[vertex] != kNone) continue;
      const Index far = distance(vertex, path_.back()) * random_.between(2, 4);
      if (far < nearest) target_ = vertex;
      nearest = std::min(nearest, far);
    }
    work_ += std::ssize(required_);
  }

  Index distance(u32 a, u32 b) const {
    const Cell apart = graph_.cells[a] - graph_.cells[b];
    return std::abs(apart.row) + std::abs(apart.column);
  }

  void move() {
    constexpr u64 kOneIn = 3;  // of the rotations, are not steered
    const u32 end = path_.back();
    const bool is_full = std::ssize(path_) >= graph_.length.value_or(INT64_MAX);
    const u32 goal = missing_ == 0 && closes_ ? path_[0] : target_;
    const bool is_steered = goal != kNone && random_.below(kOneIn) != 0;
    // The best move has the least rank. Any growth is better than any rotation.
    std::tuple<bool, Index, u64, u32> best{true, INT64_MAX, 0, kNone};
    for (const u32 other : graph_.neighbours[end]) {
      const u32 place = places_[other];
      if (place == kNone ? is_full : place + 2 >= path_.size() || !may_break(place)) continue;
      Index rank = place == kNone ? free_[other] : 0;
      if (is_steered && (place != kNone || missing_ * 2 < graph_.size() - std::ssize(path_)))
        rank = distance(place == kNone ? other : path_[place + 1], goal);
      if (place != kNone && !is_full && free_[path_[place + 1]] > 0) rank = -1;
      best = std::min(best, {place != kNone, rank, random_.next(), other});
    }
    const u32 other = std::get<3>(best);
    if (other == kNone || (is_full && random_.below(2) == 0))
      retract();
    else if (places_[other] == kNone)
      extend(other);
    else
      reverse_from(places_[other] + 1);
  }

  const Graph& graph_;
  Random& random_;
  Pace& pace_;
  std::vector<u32> path_;
  std::vector<u32> places_;  // by vertex: its place in the path, or kNone
  std::vector<u8> free_;     // by vertex: its neighbours that are not in the path
  std::vector<u32> ends_;    // that are given, or have only one neighbour
  std::vector<u32> required_;
  Index missing_ = 0;  // of those
  bool closes_ = false;
  u32 target_ = kNone;
  i64 work_ = 0;
};

}  // namespace

// It begins afresh now and then, with twice the work, in case it is trapped.
std::optional<cover::Solution> by_rotations(const Graph& graph, u64 seed, double seconds,
                                            Context& context) {
  constexpr double kWorkPerSecond = 6e8, kFirstWorkPerVertex = 2000;
  Pace pace(context);
  double left = std::max(kWorkPerSecond * seconds, 100.0 * graph.size());
  double share = kFirstWorkPerVertex * graph.size();
  for (u64 round = 0; left > 0; left -= share, share *= 2, ++round) {
    Random random(seed, round);
    Rotator rotator(graph, random, pace);
    if (rotator.run(static_cast<i64>(std::min(share, left))) >= 0)
      return graph.solution_of({std::move(rotator).path()});
  }
  return {};
}

}  // namespace gridtally::path
