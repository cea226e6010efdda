// A lamp lights its own cell, and its row and column up to a wall. In a Scene it may have any
// reach.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>
#include <gridtally/reach.hpp>
#include <gridtally/read.hpp>

#include <string>

namespace gridtally::light {

/// A board, and how lamps shine on it.
struct Scene {
  Board board;
  /// Those that are there already. Every placement has them, and they count among its lamps.
  std::vector<Cell> lamps = {};
  Reach reach = {};
  Wrap wrap = Wrap::kNone;
  /// A lamp does not light its own cell.
  bool total = false;
  /// Walls take no lamp and need no light, but rays pass them.
  bool through = false;
};
/// As `read_board`, with `*` for a lamp unless the input names its open cells.
Scene read_scene(const Input& input, const Run& run = {});

struct SumOptions {
  Modulus mod = {};
  /// "formula", "stream" or "histogram". Empty picks the cheapest.
  std::string method = {};
  /// Only the placements of exactly so many lamps.
  std::optional<Index> lamps = {};
};

/// Lit cells, summed over all placements of lamps. Linear in the cells; immediate on a rectangle.
Count sum(const Board& board, const SumOptions& options = {}, const Run& run = {});
Count sum(const Scene& scene, const SumOptions& options = {}, const Run& run = {});
/// The same for a board yet to be read. Modulo an odd number, memory grows with the width alone.
Count sum(const Input& input, const SumOptions& options = {}, const Run& run = {});

struct Coverage {
  /// NaN on walls.
  Grid<double> chance;
  double expected = 0;
  Route route = {};
};
/// Each cell's chance to be lit when each holds a lamp with chance `p`. Linear in the cells.
Coverage prob(const Board& board, double p = 0.5, const Run& run = {});
Coverage prob(const Scene& scene, double p = 0.5, const Run& run = {});

struct Inspection {
  Index lit = 0;
  std::vector<Cell> dark;
  /// The lamps that another one lights.
  std::vector<Cell> clashing;
  Route route;
};
/// What the scene's own lamps light.
Inspection check(const Scene& scene, const Run& run = {});

struct Placement {
  /// Cells lit for `best`, and lamps for `min` and `max`.
  Index value = 0;
  /// The optimum is between `value` and this. They differ only if the deadline passed.
  Index bound = 0;
  std::vector<Cell> lamps;
  Route route;
  /// The bound is from CBC's floating point alone, and so is no proof.
  bool rests_on_rounding = false;
};
/// The one lamp that lights most. Linear in the cells.
Placement best(const Board& board, const Run& run = {});
/// With lamps there already: one more, and the cells that they all light.
Placement best(const Scene& scene, const Run& run = {});
/// The most lamps of which none lights another. Near linear.
Placement max(const Board& board, const Run& run = {});
/// NP-hard, for most reaches. Throws NoSolution if the scene's own lamps light each other.
Placement max(const Scene& scene, const Run& run = {});
/// The fewest lamps that light every cell. NP-hard.
Placement min(const Board& board, const Run& run = {});
struct MinOptions {
  /// No lamp lights another.
  bool apart = false;
};
/// Throws NoSolution if no placement does.
Placement min(const Scene& scene, const MinOptions& options = {}, const Run& run = {});

struct CountOptions {
  /// No lamp lights another.
  bool apart = false;
  /// Cells may stay dark.
  bool partial = false;
  Modulus mod = {};
  /// "formula", "sweep" or "search". Empty picks the cheapest.
  std::string method = {};
  /// Only the placements of exactly so many lamps.
  std::optional<Index> lamps = {};
  /// Only those with the fewest, or the most. `count_by_lamps` then says how many lamps that is,
  /// even where the count is 0 modulo `mod`.
  enum class Only { kAll, kFewest, kMost } only = Only::kAll;
};
/// The placements that light every cell. Exponential in the board's width.
Count count(const Board& board, const CountOptions& options = {}, const Run& run = {});
Count count(const Scene& scene, const CountOptions& options = {}, const Run& run = {});
Distribution count_by_lamps(const Board& board, const CountOptions& options = {},
                            const Run& run = {});
Distribution count_by_lamps(const Scene& scene, const CountOptions& options = {},
                            const Run& run = {});

/// Without end, each of the placements that `count` counts with the same chance. It takes no
/// modulus, and its methods are "formula", "rejection" and "sweep".
/// Throws NoSolution if there is none.
Stream<Placement> sample(const Scene& scene, std::uint64_t seed, const CountOptions& options = {},
                         const Run& run = {});

}  // namespace gridtally::light
