// Pieces cover every open cell exactly once. docs/tile.md has each method's range and cost.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>
#include <gridtally/error.hpp>
#include <gridtally/logarithm.hpp>
#include <gridtally/read.hpp>
#include <gridtally/symmetry.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace gridtally::tile {

/// The weight of the domino whose first cell is there. Each grid repeats across the board.
struct Weights {
  std::vector<std::vector<mpq_class>> horizontal, vertical;
};

/// Two grids of numbers or fractions, with a blank line between.
Weights read_weights(const Input& input, const Run& run = {});

/// Turns and flips; turns only; or as drawn. A solid cannot be flipped, so on cubes it is usual to
/// ask for kOneSided.
enum class Orient { kFree, kOneSided, kFixed };

/// In a solid piece, each layer adds this to the columns of its cells.
inline constexpr Index kLayer = 1 << 20;

/// A piece of any shape: it may have holes, and gaps between its cells.
struct Piece {
  std::string name;
  std::vector<Cell> cells;
  /// How many copies a tiling uses.
  Index least = 0;
  std::optional<Index> most = {};
  /// Empty, or for each cell a colour from 1, or 0 for none. See `Colours`.
  std::vector<int> colours = {};
};

/// A cell of a piece may lie on a cell of the board if either has no colour, or if their colours
/// fit. Pieces that differ only in their colours are different pieces.
struct Colours {
  /// From 1, for the cells of the board that have one.
  std::map<Cell, int> of_cells = {};
  /// Each has the colour of a piece's cell, and then that of the board's.
  std::set<std::pair<int, int>> fits = {};
};

/// Drawings in `#` with a blank line between, each under an optional line `name` or `name:supply`.
std::vector<Piece> read_pieces(const Input& input, const Run& run = {});

using gridtally::Group;
using gridtally::Logarithm;

/// What a tiling must keep to, beside its pieces. docs/rules.md has the fine points.
struct Rules {
  /// No four pieces meet at a point.
  bool tatami = false;
  /// Every inner grid line of the board's box cuts a piece.
  bool fault_free = false;
  /// With gaps: no further piece could be laid.
  bool maximal = false;
};

struct Options {
  /// Named pieces, as in "L3,monomino:0..1". Leave it empty to use only `drawn`.
  std::string pieces = "domino";
  std::vector<Piece> drawn = {};
  Orient orient = Orient::kFree;
  /// For counting and listing, without wraps or weights.
  Group distinct = Group::kNone;
  Wrap wrap = Wrap::kNone;
  std::optional<Weights> weights = {};
  Modulus mod = {};
  /// Empty picks the cheapest that applies.
  std::string method = {};
  /// Pieces that are laid already, each by its cells. They count against the supply.
  std::vector<std::vector<Cell>> given = {};
  /// Placements that may not be used, in the same way.
  std::vector<std::vector<Cell>> banned = {};
  /// Cells may stay bare.
  bool gaps = false;
  Rules rules = {};
  /// By the name of a piece: what each copy of it weighs, if not 1.
  std::map<std::string, mpq_class> piece_weights = {};
  /// For `find`: other seeds give other tilings.
  std::optional<std::uint64_t> seed = {};
  /// For a pattern, if it is not the one that its name implies. A board knows its own.
  std::optional<Lattice> lattice = {};
  /// These open cells may stay bare. The others must be covered, unless there are `gaps`.
  std::vector<Cell> may_stay_bare = {};
  /// No more cells than this stay bare.
  std::optional<Index> most_bare = {};
  Colours colours = {};
};

struct Puzzle {
  Board board;
  Options options;
};
/// As `read_board`, with `?` for a cell that may stay bare; or a BurrTools file on cubes, gzipped
/// or plain, which gives the pieces too. `problem` picks one of such a file's problems, from 1.
Puzzle read_puzzle(const Input& input, std::optional<Index> problem = {}, const Run& run = {});

/// For `given` and `banned`: a tiling's JSON, or its text with `.` where nothing is said.
std::vector<std::vector<Cell>> read_laid(const Input& input, const Board& board,
                                         Wrap wrap = Wrap::kNone, const Run& run = {});

/// A piece in one orientation. Its cells are in reading order, and its box starts at (0, 0), or on
/// triangles at (0, 1) if the cell there points down.
struct Shape {
  std::string name;
  int orientation = 0;
  std::vector<Cell> cells;
};

/// A shape, shifted by (row, column).
struct Placement {
  std::int32_t row = 0;
  std::int32_t column = 0;
  std::uint32_t shape = 0;
  friend auto operator<=>(const Placement&, const Placement&) = default;
};

/// Placements on a board: a tiling, or all that could be part of one.
struct Layout {
  Board board;
  Wrap wrap = Wrap::kNone;
  std::vector<Shape> shapes;
  std::vector<Placement> placements;
  Route route;

  std::vector<Cell> cells(const Placement& placement) const;
};

struct Probabilities {
  Layout layout;
  /// For each placement, the share of tilings that use it, to within 1e-9.
  std::vector<double> values;
  /// The same exactly, if that was asked for.
  std::vector<mpq_class> fractions;
};

/// With dominoes it holds a proof: `cells` can pair only with `partners`, and outnumber them.
struct NoTiling : NoSolution {
  using NoSolution::NoSolution;
  std::vector<Cell> cells, partners;
};

/// The number of tilings, or their total weight.
Count count(const Board& board, const Options& options = {}, const Run& run = {});
/// The natural logarithm of `count`, to within 1e-9 of its size.
Logarithm log_count(const Board& board, const Options& options = {}, const Run& run = {});

/// The counts by how many of the named piece are used.
Distribution count_by(const Board& board, const std::string& piece, const Options& options = {},
                      const Run& run = {});
/// Every tiling.
Stream<Layout> list(const Board& board, const Options& options = {}, const Run& run = {});

struct Term {
  Index n = 0;
  Count count;
};
/// The counts for a pattern such as "4xn", "5x2n", "nx(n+1)" or "aztec:n", from `from` to `to`.
Stream<Term> series(const std::string& pattern, Index from, Index to, const Options& options = {},
                    const Run& run = {});

/// Coefficients from the constant up, in lowest terms. The denominator starts with 1.
struct GeneratingFunction {
  std::vector<mpz_class> numerator, denominator;
  Route route;
};
/// Proved, not guessed, for a pattern of fixed width and an unlimited supply.
GeneratingFunction generating_function(const std::string& pattern, const Options& options = {},
                                       const Run& run = {});

/// One tiling. This and the functions below throw NoTiling if there is none.
Layout find(const Board& board, const Options& options = {}, const Run& run = {});
/// Independent random tilings without end: uniform, or in proportion to their weight.
Stream<Layout> sample(const Board& board, std::uint64_t seed, const Options& options = {},
                      const Run& run = {});
Probabilities prob(const Board& board, const Options& options = {}, const Run& run = {});
Probabilities prob_exact(const Board& board, const Options& options = {}, const Run& run = {});

/// For dominoes and lozenges: the height at each corner of a cell, and NaN elsewhere.
/// docs/dimers.md defines it. Throws BadInput where it would be many-valued.
Grid<double> heights(const Layout& tiling);
/// Its mean.
Grid<double> heights(const Probabilities& probabilities);

/// The best found. Its `value` equals `bound`, unless time ran out.
struct Optimum {
  Layout layout;
  Index value = 0;
  Index bound = 0;
  /// The bound is from CBC's floating point alone, and so is no proof.
  bool rests_on_rounding = false;
};
/// A packing that covers the most cells. Gaps are implied, unless some cells `may_stay_bare`.
Optimum max(const Board& board, const Options& options = {}, const Run& run = {});
/// A tiling of the fewest pieces.
Optimum min(const Board& board, const Options& options = {}, const Run& run = {});

/// Some pieces that are laid already, and the only tiling that has them.
struct Challenge {
  Layout laid, solution;
  /// If the supplies leave a choice: how many copies of each piece are to be used, the laid ones
  /// too.
  std::vector<std::pair<std::string, Index>> supply = {};
  /// From `generate`: how often a backtracking solver lays a piece that it has to take back.
  Index wrong_tries = 0;
};
/// One with the fewest pieces laid, under the supplies as they are. It goes through all the
/// tilings.
Challenge clues(const Board& board, const Options& options = {}, const Run& run = {});

struct Cards {
  Index wanted = 1;
  /// The pieces that are laid in each. By default they go from all but three to as few as will do.
  std::optional<Index> clues = {};
};
/// Different challenges, the easiest first. Throws OverLimit if it does not find so many.
std::vector<Challenge> generate(const Board& board, std::uint64_t seed, const Cards& cards = {},
                                const Options& options = {}, const Run& run = {});

struct Fault {
  Cell cell;
  std::string rule;
};
/// Why `options.given` is not a tiling under the other options. Empty if it is one.
std::vector<Fault> check(const Board& board, const Options& options, const Run& run = {});

}  // namespace gridtally::tile
