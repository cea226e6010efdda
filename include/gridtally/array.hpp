// Arrays under local rules: a value on each open cell, such that an expression holds wherever its
// window lies. docs/array.md says how rules are written.
#pragma once

#include <gridtally/light.hpp>
#include <gridtally/tile.hpp>

#include <functional>
#include <map>
#include <span>

namespace gridtally::array {

/// A board, and the cells that have their values already.
struct Sheet {
  Board board;
  std::map<Cell, std::int64_t> fixed = {};
  Wrap wrap = Wrap::kNone;
};
/// As `read_board`, with a digit for a fixed cell unless the input names its open cells.
Sheet read_sheet(const Input& input, const Run& run = {});

struct Rule {
  /// "WINDOW: EXPRESSION", such as "ab/cd: a + d > b + c", or with a function the window alone.
  std::string text;
  /// It gets the values of the window's letters in reading order. For a reach it gets the cell's
  /// value, and then those of the cells reached, ascending.
  std::function<std::int64_t(std::span<const std::int64_t>)> function = {};
};

struct Options {
  std::vector<std::int64_t> values = {0, 1};
  /// Of the first open cell.
  std::optional<std::int64_t> first = {};
  /// None of these is 0 anywhere.
  std::vector<Rule> where = {};
  /// An array's score is the sum of these over all their places.
  std::vector<Rule> score = {};
  std::optional<std::int64_t> score_is = {};
  /// An array weighs this to the power of its score. It is above 0.
  mpq_class weight = 1;
  /// Arrays that differ only in the names of their values are one.
  bool up_to_renaming = false;
  /// For counting and listing, without a wrap or a renaming.
  Group distinct = Group::kNone;
  Modulus mod = {};
  /// "sweep", or for a count "dense" or "recurrence". Empty picks the cheapest.
  std::string method = {};
  /// For `find`: other seeds give other arrays.
  std::optional<std::uint64_t> seed = {};
};

struct Found {
  /// With `kWall` on walls.
  Numbers cells;
  /// Its score.
  Index value = 0;
  Route route;
};

/// Their number, or their total weight. Exponential in the board's width.
Count count(const Sheet& sheet, const Options& options = {}, const Run& run = {});
Distribution count_by_score(const Sheet& sheet, const Options& options, const Run& run = {});
Logarithm log_count(const Sheet& sheet, const Options& options = {}, const Run& run = {});

// The rest take no modulus. All but `list` and `check` throw NoSolution if there is none. `wanted`
// says how many will be taken, for the estimate.

Stream<Found> list(const Sheet& sheet, const Options& options = {}, const Run& run = {},
                   std::optional<Index> wanted = {});
Found find(const Sheet& sheet, const Options& options = {}, const Run& run = {});
/// Independent random ones without end: exactly uniform, or in proportion to their weight.
Stream<Found> sample(const Sheet& sheet, std::uint64_t seed, const Options& options = {},
                     const Run& run = {}, Index wanted = 1);
/// By value: each cell's chance to have it in such a sample, also as fractions.
std::map<std::int64_t, light::Coverage> prob(const Sheet& sheet, const Options& options = {},
                                             const Run& run = {});
/// Of the score.
Found min(const Sheet& sheet, const Options& options, const Run& run = {});
Found max(const Sheet& sheet, const Options& options, const Run& run = {});

using Fault = tile::Fault;
/// The text or the JSON that `array find` prints.
Numbers read_array(const Input& input, const Board& board, const Run& run = {});
/// Why this is not one of the arrays. Empty if it is one.
std::vector<Fault> check(const Sheet& sheet, const Numbers& given, const Options& options = {});

}  // namespace gridtally::array
