// The classic problems' tests, kind by kind. The extreme ones are tables, with the usual mistakes
// first, since a small set gets only the first few. A seed's random test depends on the order of
// the draws.
#include "formats/contest/tests.hpp"

#include "lattice/cells.hpp"

#include <array>

namespace gridtally::contest {
namespace {

constexpr Index kTinySide = 4;  // so that all 2^16 placements of lamps can be tried
constexpr Index kTinySprayers = 3;

struct Sides {
  Index rows = 1;
  Index columns = 1;

  Sides within(Index longest) const {
    return {std::min(rows, longest), std::min(columns, longest)};
  }
};

template <class Cases>
const auto& in_turn(const Cases& cases, const Recipe& recipe) {
  return cases[recipe.turn % cases.size()];
}

// Lamps.

struct ExtremeBoard {
  Sides sides;
  double wall_share = 0;
  bool is_chequered = false;
};

constexpr Index kLong = INT64_MAX;
constexpr std::array kExtremeBoards{
    ExtremeBoard{{6, 6}},                   // products pass 32 bits
    ExtremeBoard{{3, 5}, 1},                // no cell, so no 2^(K-1)
    ExtremeBoard{{kLong, kLong}},           // the longest walks, and the highest power of 2
    ExtremeBoard{{1, kLong}},               // one row
    ExtremeBoard{{1, 1}},                   // one cell
    ExtremeBoard{{kLong, 1}},               // one column
    ExtremeBoard{{13, 17}, 0.1},            // past 64 bits; differences of residues below 0
    ExtremeBoard{{kLong, kLong}, 0, true},  // the most segments
    ExtremeBoard{{1, 1}, 1},
    ExtremeBoard{{kLong, kLong}, 0.001},  // long segments of many lengths
    ExtremeBoard{{kLong, kLong}, 1},
    ExtremeBoard{{kLong, kLong}, 0.999}};

Board extreme_board(Recipe& recipe) {
  const ExtremeBoard& wanted = in_turn(kExtremeBoards, recipe);
  const auto [rows, columns] = wanted.sides.within(recipe.longest);
  if (!wanted.is_chequered)
    return Board::random(rows, columns, wanted.wall_share, recipe.random.next());
  Cells cells(rows, columns);
  for (Index r = 0; r < rows; ++r)
    for (Index c = r % 2; c < columns; c += 2) cells(r, c) = 1;
  return Board(std::move(cells));
}

Board usual_board(Recipe& recipe) {
  constexpr u64 kMostWallPercent = 60;
  const auto [rows, columns] = draw_sides(recipe);
  const double wall_share = recipe.random.below(kMostWallPercent + 1) / 100.0;
  return Board::random(rows, columns, wall_share, recipe.random.next());
}

// Sprayers. The longest side bounds the corner in which they stand.

enum class Places { kAnywhere, kRow, kColumn, kDiagonal };
enum class Signs { kAny, kPlus, kMinus, kAlternate };

struct Spraying {
  i64 base = 0;
  Index sprayers = 0;  // or as many as there are places
  Places places = Places::kAnywhere;
  Signs signs = Signs::kAny;
};

constexpr Index kFull = INT64_MAX;
constexpr std::array kExtremeSprayings{
    Spraying{31, 1, Places::kAnywhere, Signs::kMinus},      // an odd base turns every parity
    Spraying{40, kFull, Places::kAnywhere, Signs::kPlus},   // the highest yield
    Spraying{30, kFull, Places::kAnywhere, Signs::kMinus},  // the lowest
    Spraying{33, 2, Places::kRow, Signs::kAlternate},       // their own cells show the base
    Spraying{39, kFull},                                    // the most signs to find
    Spraying{35, kFull, Places::kRow, Signs::kAlternate},
    Spraying{32, kFull, Places::kColumn, Signs::kMinus},
    Spraying{37, kFull, Places::kDiagonal, Signs::kPlus},  // a parity that hides the rest
    Spraying{31, kFull, Places::kAnywhere, Signs::kMinus},
    Spraying{40, 1, Places::kAnywhere, Signs::kPlus}};

Spraying draw_spraying(Recipe& recipe, Index most) {
  if (recipe.kind == Kind::kExtreme) return in_turn(kExtremeSprayings, recipe);
  Random& random = recipe.random;
  const i64 base = random.between(Format::kLowestBase, Format::kHighestBase);
  if (recipe.kind == Kind::kLargest) return {base, kFull};
  if (recipe.kind == Kind::kTiny) return {base, random.between(1, kTinySprayers)};
  if (recipe.kind == Kind::kThin)
    return {base, random.between(1, recipe.longest),
            recipe.turn % 2 == 0 ? Places::kRow : Places::kColumn};
  return {base, random.between(1, std::min(most, recipe.longest * recipe.longest))};
}

std::vector<Cell> draw_places(Places places, Recipe& recipe) {
  const Index side = recipe.longest;
  std::vector<Cell> cells;
  if (places == Places::kAnywhere) {
    for (Index i = 0; i < side * side; ++i) cells.push_back({i / side, i % side});
    return cells;
  }
  const Index line = recipe.random.between(0, side - 1);
  for (Index i = 0; i < side; ++i)
    cells.push_back({places == Places::kRow ? line : i, places == Places::kColumn ? line : i});
  return cells;
}

i64 draw_sign(Signs signs, Index sprayer, Random& random) {
  if (signs == Signs::kAny) return random.below(2) == 0 ? 1 : -1;
  if (signs == Signs::kAlternate) return sprayer % 2 == 0 ? 1 : -1;
  return signs == Signs::kPlus ? 1 : -1;
}

// Dominoes.

constexpr Index kTabledSide = 14;
constexpr std::array kExtremeRectangles{Sides{1, 1},    // no tiling, and no domino fits
                                        Sides{5, 8},    // the count is just past the modulus
                                        Sides{13, 13},  // the largest with no tiling
                                        Sides{14, 13},  // past 64 bits
                                        Sides{1, 14},   // one row
                                        Sides{14, 1},   // one column
                                        Sides{10, 10},  // past 32 bits
                                        Sides{13, 14},  // an odd number of rows
                                        Sides{12, 12},  // past what a double holds exactly
                                        Sides{1, 13},  Sides{2, 14}, Sides{14, 14}};

}  // namespace

Cell draw_sides(Recipe& recipe) {
  const Index longest =
      recipe.kind == Kind::kTiny ? std::min(recipe.longest, kTinySide) : recipe.longest;
  if (recipe.kind == Kind::kLargest) return {longest, longest};
  const Index first = recipe.random.between(1, longest);
  if (recipe.kind == Kind::kThin) return recipe.turn % 2 == 0 ? Cell{1, first} : Cell{first, 1};
  return {first, recipe.random.between(1, longest)};
}

Case make_lamps(Recipe recipe) {
  return {recipe.kind == Kind::kExtreme ? extreme_board(recipe) : usual_board(recipe)};
}

Case make_sprayers(Recipe recipe) {
  const Format format{Layout::kField, recipe.longest};
  const Spraying wanted = draw_spraying(recipe, format.most_sprayers());
  const std::vector<Cell> places = draw_places(wanted.places, recipe);
  const Index sprayers = std::min({wanted.sprayers, format.most_sprayers(), std::ssize(places)});
  std::vector<i64> strengths(places.size());
  for (Index i = 0; i < sprayers; ++i) strengths[i] = draw_sign(wanted.signs, i, recipe.random);
  recipe.random.shuffle(strengths);
  Numbers plan(format.field_side(), format.field_side());
  for (std::size_t i = 0; i < places.size(); ++i)
    plan(places[i].row, places[i].column) = strengths[i];
  return case_of_plan(plan, wanted.base);
}

Case make_dominoes(Recipe recipe) {
  if (recipe.kind != Kind::kExtreme) {
    const auto [rows, columns] = draw_sides(recipe);
    return {Board::rectangle(rows, columns)};
  }
  // The table's longest sides grow with the limit.
  const auto grown = [&](Index side) {
    return side < kTabledSide - 1 ? side : side + std::max<Index>(recipe.longest - kTabledSide, 0);
  };
  const auto [rows, columns] = in_turn(kExtremeRectangles, recipe).within(recipe.longest);
  return {Board::rectangle(grown(rows), grown(columns))};
}

}  // namespace gridtally::contest
