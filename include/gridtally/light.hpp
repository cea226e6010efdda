// A lamp lights its own cell, and its row and column up to a wall. In a Scene it may have any
// reach.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>
#include <gridtally/logarithm.hpp>
#include <gridtally/reach.hpp>
#include <gridtally/read.hpp>
#include <gridtally/symmetry.hpp>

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
  /// The chances exactly, if that was asked for: in reading order, with 0 on walls.
  std::vector<mpq_class> fractions = {};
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
  /// Cells lit for `best`, and otherwise lamps.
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
  /// What each lamp weighs. A placement weighs the product, and one that weighs 0 is none.
  mpq_class weight = 1;
  /// For counting and listing, without a wrap.
  Group distinct = Group::kNone;
  /// For `find`: other seeds give other placements.
  std::optional<std::uint64_t> seed = {};
};
/// The placements that light every cell, or their total weight. Exponential in the board's width.
Count count(const Board& board, const CountOptions& options = {}, const Run& run = {});
Count count(const Scene& scene, const CountOptions& options = {}, const Run& run = {});
Distribution count_by_lamps(const Board& board, const CountOptions& options = {},
                            const Run& run = {});
Distribution count_by_lamps(const Scene& scene, const CountOptions& options = {},
                            const Run& run = {});

Logarithm log_count(const Scene& scene, const CountOptions& options = {}, const Run& run = {});

// The rest are about the placements that `count` counts, and take no modulus. All but `list` throw
// NoSolution if there is none. `wanted` says how many will be taken, for the method and the
// estimate.

Stream<Placement> list(const Scene& scene, const CountOptions& options = {}, const Run& run = {},
                       std::optional<Index> wanted = {});
Placement find(const Scene& scene, const CountOptions& options = {}, const Run& run = {});
/// Independent random ones without end: uniform, or in proportion to their weight.
Stream<Placement> sample(const Scene& scene, std::uint64_t seed, const CountOptions& options = {},
                         const Run& run = {}, Index wanted = 1);
/// Each cell's chance to hold a lamp in such a sample, and the expected number of lamps.
Coverage prob_of_lamps(const Scene& scene, const CountOptions& options = {}, const Run& run = {});
Coverage prob_of_lamps_exact(const Scene& scene, const CountOptions& options = {},
                             const Run& run = {});

}  // namespace gridtally::light
