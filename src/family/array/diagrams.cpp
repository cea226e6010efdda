#include "family/array/diagrams.hpp"

#include <algorithm>

namespace gridtally::array {

Edge Diagrams::of(std::vector<Edge> children) {
  constexpr double kBytesPerEdge = 3 * sizeof(Edge), kBytesPerEntry = 100;
  pace_.spend(64 + values_);
  i64 least = INT64_MAX;
  for (const Edge child : children)
    if (child.is_allowed()) least = std::min(least, child.score);
  if (least == INT64_MAX) return {};
  for (Edge& child : children) child = child.plus(-least);
  const auto [entry, is_new] = nodes_.try_emplace(std::move(children), edges_.size() / values_);
  if (is_new) edges_.insert(edges_.end(), entry->first.begin(), entry->first.end());
  context_.require_memory(
      kBytesPerEdge * edges_.size() + kBytesPerEntry * (nodes_.size() + sums_.size()),
      "the rules' tables");
  return {entry->second, least};
}

Edge Diagrams::nothing(Index variables) {
  while (std::ssize(nothing_) <= variables)
    nothing_.push_back(of(std::vector(values_, nothing_.back())));
  return nothing_[variables];
}

Edge Diagrams::both(Edge a, Edge b) {
  if (!a.is_allowed() || !b.is_allowed()) return {};
  if (a.node == Edge::kEnd) return b.plus(a.score);
  const std::pair<u32, u32> key = std::minmax(a.node, b.node);
  auto known = sums_.find(key);
  if (known == sums_.end()) {
    std::vector<Edge> children(values_);
    for (Index value = 0; value < values_; ++value)
      children[value] = both(after({a.node}, value), after({b.node}, value));
    known = sums_.emplace(key, of(std::move(children))).first;
  }
  return known->second.plus(a.score + b.score);
}

Edge Diagrams::widened(Edge function, std::span<const u32> places, u32 variables, u32 first) {
  if (!function.is_allowed()) return {};
  if (places.empty()) return nothing(variables - first).plus(function.score);
  if (places[0] != first)
    return of(std::vector(values_, widened(function, places, variables, first + 1)));
  std::vector<Edge> children(values_);
  for (Index value = 0; value < values_; ++value)
    children[value] = widened(after(function, value), places.subspan(1), variables, first + 1);
  return of(std::move(children));
}

}  // namespace gridtally::array
