#pragma once

#include "family/path/graph.hpp"

#include <string>

namespace gridtally::path {

// Why there is no answer, if degrees, colours or a cut cell show that. Otherwise empty. It is
// linear in the edges.
std::string obstacle(const Graph& graph);

}  // namespace gridtally::path
