// What a method for tilings must know of, and what the ladders of all verbs share.
#pragma once

#include "family/tile/problem.hpp"
#include "run/ladder.hpp"

namespace gridtally::tile {

// A board has one of these three, or is a full hexagon.
inline constexpr Feature kRectangle{"a full rectangle"}, kDiamond{"an Aztec diamond"},
    kWalls{"a board with walls"};
inline constexpr Feature kCylinder{"a cylinder"}, kTorus{"a torus"};
inline constexpr Feature kTriangles{"triangles"}, kHexagons{"hexagons"}, kCubes{"cubes"};
// Of triangles.
inline constexpr Feature kHexagon{"a full hexagon"};
// Without either, the pieces are dominoes.
inline constexpr Feature kMonominoes{"monominoes"}, kOtherPieces{"other pieces than dominoes"};
inline constexpr Feature kSupply{"a limited supply"};
inline constexpr Feature kWeights{"weights"}, kPieceWeights{"a piece's weight"};
// Given and banned dominoes become weights of 0.
inline constexpr Feature kZeroWeight{"given or banned pieces, or a weight of 0"};
inline constexpr Feature kLaid{"given or banned pieces, colours, or cells that may stay bare"};
inline constexpr Feature kTatami{"the rule tatami"}, kFaultFree{"the rule fault-free"},
    kMaximal{"the rule maximal"};
inline constexpr Feature kSymmetry{"only the symmetric tilings"}, kTally{"a count by a piece"};

// All but the modulus, which only counts have.
Features features_of(const Problem& problem);

// For a shortcut that is no row of a ladder. Like a row, it names all that it accepts, so a feature
// that is added later rules it out.
bool has_only(const Problem& problem, const Features& accepted);
// Whether the items of its cover are the cells alone, so that any pieces that fit together will do.
bool has_cells_alone(const Problem& problem);
// Whether any set of pieces that covers the board within the supplies is a tiling of weight 1.
bool is_plain(const Problem& problem);

// Every lattice, board, wrap and piece, and these.
Features any_board_and(const Features& more);

// Every lattice, board, wrap, piece, supply, rule, given piece and ban, and these.
Features any_cover_and(const Features& more);

// Dominoes on any board in a plane, with any wrap and any weights by place, and these.
Features any_dimers_and(const Features& more);

// Whether there are so many ways to have used the supply that searching beats sweeping.
bool supply_explodes(const Problem& problem);

Cost search_cost(const Problem& problem);

// The bound for Method::least_seconds.
double least_sweep_seconds(const Problem& problem);

}  // namespace gridtally::tile
