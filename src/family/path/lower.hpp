// Paths as an automaton.
#pragma once

#include "family/path/schedule.hpp"
#include "solve/automata.hpp"

#include <memory>

namespace gridtally::path {

enum class Tallied { kNothing, kLength, kLoops, kScores };

// Its choices are the graph's. Without scores, each cell has 1. Throws OverLimit.
automata::Lowered lower(const std::shared_ptr<const Graph>& graph, const Options& options,
                        Tallied tallied, const Course& course, Context& context);

}  // namespace gridtally::path
