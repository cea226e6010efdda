// A layout held against the definition of a tiling. It shares nothing with the lowering but the
// board's lines and corners, so it checks every method.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// In the problem's shapes. Gaps may be among the placements, or left out.
std::vector<Fault> faults_of(const Layout& tiling, const Problem& problem);

}  // namespace gridtally::tile
