// Single paths on boards of any width.
#pragma once

#include "family/path/graph.hpp"

#include <optional>

namespace gridtally::path {

// One path or loop, or nothing after about so many seconds' work. There must be no obstacle.
std::optional<cover::Solution> by_rotations(const Graph& graph, u64 seed, double seconds,
                                            Context& context);

// The cheapest path between the two given ends, by Dijkstra's method, if it need visit nothing
// else. `costs` go by vertex. Nothing if it is of another kind, or a cost is negative.
std::optional<cover::Solution> shortest(const Graph& graph, std::span<const i64> costs,
                                        Context& context);

}  // namespace gridtally::path
