// Cells that may stay bare, colours, clues and challenges, against brute force.
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

// Half of the time, a half turn keeps its marks.
tile::Options any_marked_options(const Board& board) {
  tile::Options options{.pieces =
                            one_of({"domino", "L3,domino:0..2", "I3:1,domino,monomino:0..1"})};
  const bool has_colours = any_in(0, 1) == 0, is_symmetric = any_in(0, 1) == 0;
  if (has_colours) {
    options.drawn = {{"two", {{0, 0}, {0, 1}}, 0, one_of<std::optional<Index>>({{}, 1}), {1, 2}},
                     {"one", {{0, 0}, {0, 1}, {1, 0}}, 0, 2, {0, 0, 1}}};
    options.pieces = one_of({"", "monomino:0..2", "domino:0..1"});
    options.colours.fits = {{1, 1}, {2, any_in(1, 2)}};
  }
  const Index cells = board.rows() * board.columns();
  for (Index place = 0; place < (is_symmetric ? (cells + 1) / 2 : cells); ++place) {
    const bool may_stay_bare = any_in(0, 2) == 0;
    const int colour = has_colours ? any_in(0, 2) : 0;
    for (const Index at : {place, is_symmetric ? cells - 1 - place : place}) {
      const Cell cell{at / board.columns(), at % board.columns()};
      if (!board.open(cell.row, cell.column)) continue;
      if (may_stay_bare) options.may_stay_bare.push_back(cell);
      if (colour != 0) options.colours.of_cells[cell] = colour;
    }
  }
  if (any_in(0, 3) == 0) options.most_bare = any_in(0, 2);
  options.rules.tatami = any_in(0, 5) == 0;
  return options;
}

std::vector<std::vector<Cell>> cells_of_pieces(const tile::Layout& layout) {
  std::vector<std::vector<Cell>> pieces;
  pieces.reserve(layout.placements.size());
  for (const tile::Placement& piece : layout.placements) pieces.push_back(layout.cells(piece));
  return pieces;
}

// On a full rectangle, by the turns and flips that keep its marks.
Index classes_among(const BruteForce& all, const Board& board, const tile::Options& options) {
  const tile::Problem problem(board, options);
  const auto image = [&](Cell cell, int symmetry) {
    if ((symmetry & 1) != 0) cell.row = board.rows() - 1 - cell.row;
    if ((symmetry & 2) != 0) cell.column = board.columns() - 1 - cell.column;
    return (symmetry & 4) != 0 ? Cell{cell.column, cell.row} : cell;
  };
  const auto keeps_marks = [&](int symmetry) {
    const auto& colours = options.colours.of_cells;
    return std::ranges::all_of(options.may_stay_bare,
                               [&](Cell cell) {
                                 return std::ranges::count(options.may_stay_bare,
                                                           image(cell, symmetry)) > 0;
                               }) &&
           std::ranges::all_of(colours, [&](const auto& entry) {
             const auto other = colours.find(image(entry.first, symmetry));
             return other != colours.end() && other->second == entry.second;
           });
  };
  using Painting = std::set<std::map<Cell, int>>;
  std::set<std::set<Painting>> classes;
  for (const auto& entry : all.tilings) {
    std::set<Painting> images;
    for (int symmetry = 0; symmetry < (board.rows() == board.columns() ? 8 : 4); ++symmetry) {
      if (!keeps_marks(symmetry)) continue;
      Painting moved;
      for (const tile::Placement& piece : entry.first) {
        std::vector<int> colours = problem.painted(piece.shape).colours;
        std::map<Cell, int> cells;
        for (std::size_t i = 0; const Cell cell : problem.cells(piece))
          cells[image(cell, symmetry)] = colours.empty() ? 0 : colours[i++];
        moved.insert(cells);
      }
      images.insert(moved);
    }
    classes.insert(images);
  }
  return std::ssize(classes);
}

// Those that have a piece on each of these sets of cells.
std::vector<Tiling> tilings_having(const BruteForce& all, const tile::Problem& problem,
                                   const Tiling& clues) {
  std::vector<Tiling> left;
  for (const auto& entry : all.tilings)
    if (std::ranges::all_of(clues, [&](const tile::Placement& clue) {
          return std::ranges::any_of(entry.first, [&](const tile::Placement& piece) {
            return problem.cells(piece) == problem.cells(clue);
          });
        }))
      left.push_back(entry.first);
  return left;
}

}  // namespace

RC_GTEST_PROP(Design, EveryVerbKeepsToBareCellsAndColours, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board =
      any_in(0, 1) == 0 ? Board::rectangle(any_in(1, 3), any_in(2, 3)) : any_region(3);
  tile::Options options = any_marked_options(board);
  const BruteForce all(board, options);
  for (const char* const method : {"", "sweep", "search"}) {
    options.method = method;
    RC_ASSERT(tile::count(board, options, {.verify = true}).value == all.total);
    std::map<Tiling, mpq_class> listed;
    for (const auto stream = tile::list(board, options); const auto next = stream();)
      listed[sorted(next->placements)] += 1;
    RC_ASSERT(listed == all.tilings);
    if (all.tilings.empty()) {
      RC_ASSERT_THROWS_AS(tile::find(board, options), NoSolution);
      continue;
    }
    const tile::Layout found = tile::find(board, options);
    RC_ASSERT(all.tilings.contains(sorted(found.placements)));
    tile::Options asked = options;
    asked.given = cells_of_pieces(found);
    RC_ASSERT(tile::check(board, asked).empty());
    if (!board.is_rectangle()) continue;
    asked = options;
    asked.distinct = Group::kAll;
    RC_ASSERT(tile::count(board, asked).value == classes_among(all, board, options));
  }
  options.method.clear();
  if (all.tilings.empty() || options.may_stay_bare.empty()) return;
  const tile::Problem problem(board, options);
  Index fewest = INT64_MAX, most = 0;
  for (const auto& entry : all.tilings) {
    Index covered = 0;
    for (const tile::Placement& piece : entry.first) covered += std::ssize(problem.cells(piece));
    fewest = std::min(fewest, std::ssize(entry.first));
    most = std::max(most, covered);
  }
  RC_ASSERT(tile::min(board, options).value == fewest && tile::max(board, options).value == most);
}

RC_GTEST_PROP(Design, NoFewerCluesWouldDo, ()) {
  const Board board = Board::rectangle(any_in(1, 3), any_in(2, 4));
  tile::Options options{.pieces = one_of({"domino", "domino,L3", "trominoes,monomino:0..1"})};
  if (any_in(0, 2) == 0) options.may_stay_bare = {{0, 0}, {0, 1}};
  const BruteForce all(board, options);
  RC_PRE(!all.tilings.empty() && all.tilings.size() < 60U);
  const tile::Problem problem(board, options);
  Index fewest = INT64_MAX;
  for (const auto& entry : all.tilings)
    for (u32 subset = 0; subset < 1U << entry.first.size(); ++subset) {
      Tiling clues;
      for (std::size_t i = 0; i < entry.first.size(); ++i)
        if ((subset >> i & 1) != 0) clues.push_back(entry.first[i]);
      if (std::ssize(clues) < fewest && tilings_having(all, problem, clues).size() == 1)
        fewest = std::ssize(clues);
    }
  const tile::Challenge card = tile::clues(board, options, {.verify = true});
  RC_ASSERT(std::ssize(card.laid.placements) == fewest);
  RC_ASSERT(tilings_having(all, problem, card.laid.placements) ==
            std::vector(1, sorted(card.solution.placements)));
}

RC_GTEST_PROP(Design, EachChallengeHasOneSolution, ()) {
  const Board board = Board::rectangle(3, 4);
  tile::Options options{.pieces = one_of({"domino", "domino,L3:0..2", "tetrominoes:0..2,L3:0..4"})};
  const tile::Cards wanted{2, one_of<std::optional<Index>>({{}, 1, 2})};
  RC_PRE(options.pieces != "domino" || wanted.clues != 1);
  static std::map<std::string, BruteForce> known;
  const BruteForce& all = known.try_emplace(options.pieces, board, options).first->second;
  const tile::Problem problem(board, options);
  const std::vector<tile::Challenge> cards = tile::generate(board, any_seed(), wanted, options);
  RC_ASSERT(cards.size() == 2U && std::ranges::is_sorted(cards, {}, &tile::Challenge::wrong_tries));
  std::set<std::pair<Tiling, Tiling>> different;
  for (const tile::Challenge& card : cards) {
    std::vector<Tiling> left = tilings_having(all, problem, card.laid.placements);
    std::erase_if(left, [&](const Tiling& tiling) {
      std::map<std::string, Index> used;
      for (const tile::Placement& piece : tiling) ++used[problem.shapes[piece.shape].name];
      return !card.supply.empty() && used != std::map(card.supply.begin(), card.supply.end());
    });
    RC_ASSERT(left == std::vector(1, sorted(card.solution.placements)));
    RC_ASSERT(!wanted.clues || std::ssize(card.laid.placements) == wanted.clues);
    RC_ASSERT(different.emplace(card.laid.placements, left[0]).second);
  }
}

}  // namespace gridtally::test
