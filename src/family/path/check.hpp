#pragma once

#include "family/path/graph.hpp"

namespace gridtally::path {

// By the definition. Every answer goes through this.
std::vector<Fault> faults_in(const Paths& paths, const Graph& graph);

}  // namespace gridtally::path
