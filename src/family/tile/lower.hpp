// Tilings as a cover. An open cell is an item of range 1..1, a placement is an option, and a kind
// of piece is a supply. A given piece is the only option on its cells, and rules are more items.
// This is the last place that knows of cells.
#pragma once

#include "engine/sweep/cover/rule.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {

struct Lowered {
  cover::Cover cover;
  // By option, ascending. Any options past these serve a rule, and lay nothing.
  std::vector<Placement> placements;

  std::vector<Placement> tiling(std::span<const u32> options) const;
};

// All the tilings, whatever problem.symmetry is, with these of the problem's symmetries.
Lowered lower(const Problem& problem, std::span<const int> symmetries, Context& context);

// Only the tilings that problem.symmetry keeps.
cover::Cover cover_to_count(const Problem& problem, Context& context);
// For a box, along one of its geometry's first three courses, so that each shorter one can be read
// off on the way.
cover::Rule rule_by_slices(const Problem& problem, int course, Context& context);
inline cover::Rule rule_by_rows(const Problem& problem, Context& context) {
  return rule_by_slices(problem, 0, context);
}
// In one slice of such a box.
Index cells_in_slice(const Problem& problem, int course);

}  // namespace gridtally::tile
