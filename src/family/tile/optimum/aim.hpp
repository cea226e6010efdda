// The question of `max` and `min`, and its methods.
#pragma once

#include "family/tile/features.hpp"
#include "solve/optimum/optimum.hpp"

namespace gridtally::tile {

struct Aim {
  Problem problem;  // simplified
  bool is_fewest;   // the fewest pieces, or else the most cells
  bool detour = false;
};

// A check may leave out the placements.
struct Attained {
  std::vector<Placement> placements;
  Index value = 0;
  Index bound = 0;
  bool rests_on_rounding = false;
  bool is_by_cbc = false;
};

// Whether the aim comes down to the most dominoes, on cells that two colours can tell apart.
bool is_matching(const Aim& aim);
Attained by_matching(const Aim& aim, Context& context);
// The value alone, from cells of which every domino must hold one.
Attained by_konig_cover(const Aim& aim, Context& context);
// Likewise, where the cells have no two colours.
Attained by_tutte_barrier(const Aim& aim, Context& context);

Attained by_cover(const Aim& aim, const cover::Attempt& attempt, Context& context);
// For a deadline that came before any layout: one from a pass over the board, or from `find`
// within a second more, and a bound by the area. Nothing if both fail.
std::optional<Attained> in_overtime(const Aim& aim, const Context& context);

}  // namespace gridtally::tile
