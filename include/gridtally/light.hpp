// A lamp lights its own cell, and its row and column up to a wall.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>
#include <gridtally/read.hpp>

#include <string>

namespace gridtally::light {

struct SumOptions {
  Modulus mod = {};
  /// "formula", "stream" or "histogram". Empty picks the cheapest.
  std::string method = {};
  /// Only the placements of exactly so many lamps.
  std::optional<Index> lamps = {};
};

/// Lit cells, summed over all placements of lamps. Linear in the cells; immediate on a rectangle.
Count sum(const Board& board, const SumOptions& options = {}, const Run& run = {});
/// The same for a board yet to be read. Modulo an odd number, memory grows with the width alone.
Count sum(const Input& input, const SumOptions& options = {}, const Run& run = {});

struct Coverage {
  /// NaN on walls.
  Grid<double> chance;
  double expected = 0;
};
/// Each cell's chance to be lit when each holds a lamp with chance `p`. Linear in the cells.
Coverage prob(const Board& board, double p = 0.5, const Run& run = {});

struct Placement {
  /// Cells lit for `best`, and lamps for `min` and `max`.
  Index value = 0;
  /// The optimum is between `value` and this. They differ only if the deadline passed.
  Index bound = 0;
  std::vector<Cell> lamps;
  Route route;
};
/// The one lamp that lights most. Linear in the cells.
Placement best(const Board& board, const Run& run = {});
/// The most lamps of which none lights another. Near linear.
Placement max(const Board& board, const Run& run = {});
/// The fewest lamps that light every cell. NP-hard.
Placement min(const Board& board, const Run& run = {});

struct CountOptions {
  /// No lamp lights another.
  bool apart = false;
  /// Cells may stay dark.
  bool partial = false;
  Modulus mod = {};
  /// "formula" or "sweep". Empty picks the cheapest.
  std::string method = {};
};
/// The placements that light every cell. Exponential in the width of the graph of segments.
Count count(const Board& board, const CountOptions& options = {}, const Run& run = {});
Distribution count_by_lamps(const Board& board, const CountOptions& options = {},
                            const Run& run = {});

}  // namespace gridtally::light
