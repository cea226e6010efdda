// The methods behind light::count, which Akari uses too.
#pragma once

#include <gridtally/light.hpp>

#include "board/segments.hpp"
#include "run/unit.hpp"

namespace gridtally::light {

// A cell still in question.
struct Site {
  Cell cell;
  u32 across, down;
  bool may_hold = true;
  std::vector<u32> clues = {};
};

struct Lighting {
  std::vector<Site> sites;  // in reading order
  Index segments = 0;
  std::vector<int> clues = {};  // the lamps that each still wants; it has that many sites or more
};

Lighting lighting_of(const Cells& cells);

// By the number of lamps, or all under 0.
Tally tally_by_sweep(const Lighting& lighting, const CountOptions& options, bool by_lamps,
                     bool detour, Context& context);
// For a rectangle.
Tally tally_by_formula(Index rows, Index columns, const CountOptions& options, bool by_lamps,
                       Context& context);
// Every set of so many cells.
Tally tally_of_subsets(const mpz_class& cells, Modulus mod, bool by_lamps, Context& context);

}  // namespace gridtally::light
