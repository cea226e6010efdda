// The ladder for the share of tilings that use each placement.
#pragma once

#include "family/tile/features.hpp"

namespace gridtally::tile {

inline constexpr Feature kFractions{"exact fractions"};

struct Odds {
  Problem problem;  // simplified
  bool exact = false;
  bool detour = false;
};

const Ladder<Odds, Probabilities>& prob_ladder();

}  // namespace gridtally::tile
