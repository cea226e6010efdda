// Paths and loops. A path goes from cell to cell and visits none twice. It has two cells or more,
// and no direction. Its length is its number of cells.
#pragma once

#include <gridtally/light.hpp>
#include <gridtally/tile.hpp>

namespace gridtally::path {

/// A cell, counted from 0, or if negative from the far side.
struct Place {
  Index row = 0, column = 0;
  /// For cubes.
  Index layer = 0;
};

/// A board, the cells that every answer must meet, and the moves.
struct Maze {
  Board board;
  /// An end is there.
  std::optional<Place> start = {}, end = {};
  std::vector<Place> via = {};
  /// "neighbours", "king", "knight" or "leaper:A,B". Moves may cross.
  Reach reach = {"neighbours"};
  Wrap wrap = Wrap::kNone;
};
/// As `read_board`, with `S` and `E` for the ends and `*` for a cell to visit, unless the input
/// names its open cells.
Maze read_maze(const Input& input, const Run& run = {});

/// A loop has three cells or more. kLoops is one or more that share no cell.
enum class Kind { kPath, kLoop, kLoops };

struct Options {
  Kind kind = Kind::kPath;
  bool all_cells = false;
  /// Only those that visit so many cells.
  std::optional<Index> length = {};
  /// An answer weighs the first for each cell that it visits, and the second for each loop.
  mpq_class length_weight = 1, loop_weight = 1;
  /// For `min` and `max`, which add up these in place of the length.
  std::optional<Numbers> scores = {};
  /// For counting and listing, without a wrap.
  Group distinct = Group::kNone;
  Modulus mod = {};
  /// "sweep", or for a count "dense" or "recurrence". Empty picks the cheapest.
  std::string method = {};
  /// For `find`: other seeds give other answers.
  std::optional<std::uint64_t> seed = {};
};

/// The cells of a path, or of each loop, in order.
using Paths = std::vector<std::vector<Cell>>;

struct Found {
  Paths paths;
  /// The length, or the sum of the scores.
  Index value = 0;
  Route route;
};

/// Their number, or their total weight. Exponential in the board's width.
Count count(const Maze& maze, const Options& options = {}, const Run& run = {});
Distribution count_by_length(const Maze& maze, const Options& options = {}, const Run& run = {});
Distribution count_by_loops(const Maze& maze, const Options& options = {}, const Run& run = {});
Logarithm log_count(const Maze& maze, const Options& options = {}, const Run& run = {});

// The rest take no modulus. All but `list` and `check` throw NoSolution if there is none. `wanted`
// says how many will be taken, for the estimate.

Stream<Found> list(const Maze& maze, const Options& options = {}, const Run& run = {},
                   std::optional<Index> wanted = {});
/// It needs no count, so the board may be large.
Found find(const Maze& maze, const Options& options = {}, const Run& run = {});
/// Independent random ones without end: exactly uniform, or in proportion to their weight.
Stream<Found> sample(const Maze& maze, std::uint64_t seed, const Options& options = {},
                     const Run& run = {}, Index wanted = 1);
/// Each cell's chance to be visited by such a sample, also as fractions, and the expected length.
light::Coverage prob(const Maze& maze, const Options& options = {}, const Run& run = {});
Found min(const Maze& maze, const Options& options = {}, const Run& run = {});
Found max(const Maze& maze, const Options& options = {}, const Run& run = {});

using Fault = tile::Fault;
/// The text or the JSON that `path find` prints.
Paths read_paths(const Input& input, const Board& board, const Run& run = {});
/// Why these are not an answer. Empty if they are one.
std::vector<Fault> check(const Maze& maze, const Paths& given, const Options& options = {});

}  // namespace gridtally::path
