// A game as it was asked for, checked and made plain.
#pragma once

#include <gridtally/lightsout.hpp>

#include "base/adjacency.hpp"
#include "lattice/reach.hpp"

namespace gridtally::lightsout {

// `any_reach` stays set only if `reach` cannot say the same. Throws BadInput.
Options checked(const Puzzle& puzzle, Options options);
Stencil stencil_of(const Options& options);

Lights lights_of(const Puzzle& puzzle, Context& context);
Cells cells_of(const Lights& lights);
// By place: the places whose presses change it, its own among them. None for a missing cell.
Adjacency presses_reaching(const Lights& lights, const Options& options, Context& context);

}  // namespace gridtally::lightsout
