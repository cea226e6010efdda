#pragma once

#include "run/base.hpp"

#include <optional>

namespace gridtally {

// The lattice has the rows of `basis`. If lattice reduction shows that at most one point of
// `offset` + lattice is within `radius` of 0, returns the only point that could be.
std::optional<std::vector<i64>> only_short_point(Grid<i64> basis, std::vector<i64> offset,
                                                 double radius);

}  // namespace gridtally
