// Single paths on boards of any width.
#pragma once

#include "family/path/graph.hpp"

#include <optional>

namespace gridtally::path {

// One path or loop, or nothing after about so many seconds' work. There must be no obstacle.
// Throws NoSolution if it comes to see that there is none.
std::optional<cover::Solution> guess(const Graph& graph, u64 seed, double seconds,
                                     Context& context);

// The three ways to guess. The second is for a graph whose vertices are all required, and the third
// for one with a length and few that are.
std::optional<cover::Solution> by_rotations(const Graph& graph, u64 seed, double seconds,
                                            Context& context);
std::optional<cover::Solution> by_merging_loops(const Graph& graph, u64 seed, double seconds,
                                                Context& context);
std::optional<cover::Solution> by_detours(const Graph& graph, u64 seed, double seconds,
                                          Context& context);

// The cheapest path between the two given ends, by Dijkstra's method, if it need visit nothing
// else. `costs` go by vertex. Nothing if it is of another kind, or a cost is negative.
std::optional<cover::Solution> shortest(const Graph& graph, std::span<const i64> costs,
                                        Context& context);

}  // namespace gridtally::path
