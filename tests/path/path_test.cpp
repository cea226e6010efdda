// Every verb of paths, against brute force.
#include "family/path/obstacle.hpp"
#include "family/path/search.hpp"
#include "family/path/verbs.hpp"
#include "formats/paths.hpp"
#include "path/brute_force.hpp"

namespace gridtally::test {
namespace {

struct PathCase {
  path::Maze maze;
  path::Options options;

  bool is_closed() const { return options.kind != path::Kind::kPath; }
};

Board with_any_walls(const Board& shape) {
  return with_random_walls(shape, one_of({0.0, 0.0, 0.1, 0.25}), any_seed(), {});
}

// With few enough moves for brute force.
path::Maze any_small_maze() {
  const auto box = [](Index rows, Index columns) {
    return with_any_walls(Board::rectangle(any_in(1, rows), any_in(1, columns)));
  };
  const auto shape = [](const char* name, Lattice lattice) {
    return path::Maze{with_any_walls(Board::shape(name, lattice))};
  };
  switch (any_in(0, 8)) {
    case 0:
      return {.board = box(2, 4), .reach = {"king"}};
    case 1:
      return {.board = with_any_walls(Board::rectangle(3, any_in(3, 5))), .reach = {"knight"}};
    case 2:
      return {.board = box(3, 3), .wrap = one_of({Wrap::kCylinder, Wrap::kTorus})};
    case 3:
      return shape(one_of({"triangle:3", "2x4", "hexagon:2"}), Lattice::kHex);
    case 4:
      return shape(one_of({"triangle:4", "hexagon:1,2,2"}), Lattice::kTriangle);
    case 5:
      return shape("2x2x2", Lattice::kCube);
    default:
      return {with_any_walls(Board::rectangle(any_in(2, 3), any_in(2, 4)))};
  }
}

PathCase with_any_options(path::Maze maze) {
  const std::vector<Cell> cells = open_cells(maze.board);
  RC_PRE(!cells.empty());
  const auto place_of = [&](Index i) {
    const std::vector<Index> at = coordinates_of(cells[i], maze.board);
    return path::Place{at[0], at[1], at.size() > 2 ? at[2] : 0};
  };
  const Index last = std::ssize(cells) - 1, start = any_in(0, last), end = any_in(0, last);
  path::Options options{
      .kind = one_of({path::Kind::kPath, path::Kind::kPath, path::Kind::kLoop, path::Kind::kLoops}),
      .all_cells = any_in(0, 2) == 0};
  if (options.kind == path::Kind::kPath && any_in(0, 1) == 0) maze.start = place_of(start);
  if (options.kind == path::Kind::kPath && any_in(0, 1) == 0 && start != end)
    maze.end = place_of(end);
  for (Index more = any_in(-2, 2); more > 0; --more) maze.via.push_back(place_of(any_in(0, last)));
  if (!options.all_cells && any_in(0, 3) == 0) options.length = any_in(1, 8);
  return {std::move(maze), std::move(options)};
}

void add_any_weights(path::Options& options) {
  if (any_in(0, 1) == 0) options.length_weight = mpq_class(any_in(1, 3)) / any_in(1, 2);
  if (options.kind != path::Kind::kPath)
    options.loop_weight = mpq_class(any_in(1, 3)) / any_in(1, 2);
}

Index length_of_paths(const path::Paths& paths) {
  Index length = 0;
  for (const std::vector<Cell>& cells : paths) length += std::ssize(cells);
  return length;
}

mpq_class weight_of_paths(const path::Paths& paths, const path::Options& options) {
  mpq_class weight = 1;
  for (const std::vector<Cell>& cells : paths) {
    if (options.kind != path::Kind::kPath) weight *= options.loop_weight;
    for (std::size_t i = 0; i < cells.size(); ++i) weight *= options.length_weight;
  }
  return weight;
}

std::string any_method_for_paths() { return one_of({"", "sweep", "dense", "dense"}); }

}  // namespace

RC_GTEST_PROP(Paths, AreCountedAndWeighed, ()) {
  const ScopedTuning tuned(any_tuning());
  auto [maze, options] = with_any_options(any_small_maze());
  const AllPaths all(maze, options);
  options.method = any_method_for_paths();
  Run run = any_run();
  run.verify = any_in(0, 3) == 0;
  options.mod = any_modulus_or_none();
  Tally by_length, by_loops;
  for (const auto& [moves, paths] : all.answers) {
    ++by_length[length_of_paths(paths)];
    ++by_loops[std::ssize(paths)];
  }
  RC_ASSERT(path::count(maze, options, run).value == reduced(all.answers.size(), options.mod));
  RC_ASSERT(path::count_by_length(maze, options, run).counts == reduced(by_length, options.mod));
  if (options.kind != path::Kind::kPath)
    RC_ASSERT(path::count_by_loops(maze, options, run).counts == reduced(by_loops, options.mod));

  options.mod.reset();
  add_any_weights(options);
  mpq_class total = 0;
  for (const auto& [moves, paths] : all.answers) total += weight_of_paths(paths, options);
  const Count weighed = path::count(maze, options, run);
  RC_ASSERT(mpq_class(weighed.value, weighed.denominator) == total);
}

RC_GTEST_PROP(Paths, AreListedFoundSampledAndSharedOut, ()) {
  const ScopedTuning tuned(any_tuning());
  PathCase asked = with_any_options(any_small_maze());
  auto& [maze, options] = asked;
  const auto answers = AllPaths(maze, options).answers;
  std::set<Moves> listed;
  for (const auto next = path::list(maze, options); const auto found = next();) {
    const Moves moves = moves_in(found->paths, asked.is_closed());
    RC_ASSERT(answers.contains(moves) && listed.insert(moves).second);
  }
  RC_ASSERT(listed.size() == answers.size());
  if (answers.empty()) {
    options.method = "sweep";
    RC_ASSERT_THROWS_AS(path::sample(maze, 1, options), NoSolution);
    RC_ASSERT_THROWS_AS(path::find(maze, options), NoSolution);
    return;
  }
  options.seed = any_seed();
  RC_ASSERT(answers.contains(moves_in(path::find(maze, options).paths, asked.is_closed())));

  add_any_weights(options);
  const path::Found drawn = path::sample(maze, any_seed(), options)().value_or(path::Found());
  RC_ASSERT(answers.contains(moves_in(drawn.paths, asked.is_closed())));
  std::vector<mpq_class> chances(maze.board.rows() * maze.board.columns());
  mpq_class total = 0;
  for (const auto& [moves, paths] : answers) {
    total += weight_of_paths(paths, options);
    for (const std::vector<Cell>& cells : paths)
      for (const Cell cell : cells)
        chances[cell.row * maze.board.columns() + cell.column] += weight_of_paths(paths, options);
  }
  for (mpq_class& chance : chances) chance /= total;
  RC_ASSERT(path::prob(maze, options, {.verify = true}).fractions == chances);
}

RC_GTEST_PROP(Paths, HaveTheirLeastAndMostScores, ()) {
  const ScopedTuning tuned(any_tuning());
  auto [maze, options] = with_any_options(any_small_maze());
  const auto answers = AllPaths(maze, options).answers;
  RC_PRE(!answers.empty());
  Numbers scores(maze.board.rows(), maze.board.columns(), 1);
  if (const i64 lowest = any_in(-6, 2); lowest < 2) {
    for (i64& score : scores.values()) score = any_in(lowest, 6);
    options.scores = scores;
  }
  std::set<i64> sums;
  for (const auto& [moves, paths] : answers) {
    i64 sum = 0;
    for (const std::vector<Cell>& cells : paths)
      for (const Cell cell : cells) sum += scores(cell.row, cell.column);
    sums.insert(sum);
  }
  const Run run{.verify = any_in(0, 2) == 0};
  RC_ASSERT(path::min(maze, options, run).value == *sums.begin());
  RC_ASSERT(path::max(maze, options, run).value == *sums.rbegin());
}

RC_GTEST_PROP(Paths, AreCountedAndListedUpToSymmetry, ()) {
  const ScopedTuning tuned(any_tuning());
  PathCase asked = with_any_options(any_small_maze());
  auto& [maze, options] = asked;
  maze.wrap = Wrap::kNone;
  if (any_in(0, 1) == 0) maze = {.board = maze.board, .reach = maze.reach};
  options.distinct = one_of({Group::kAll, Group::kRotations});
  Context context({});
  const path::Graph graph(maze, options, context);
  std::set<Moves> classes;
  for (const auto& [moves, paths] : AllPaths(maze, options).answers) {
    Moves least = moves;
    for (const std::vector<u32>& images : graph.symmetries) {
      path::Paths moved = paths;
      for (std::vector<Cell>& cells : moved)
        for (Cell& cell : cells) cell = graph.cells[images[graph.vertex_at(cell)]];
      least = std::min(least, moves_in(moved, asked.is_closed()));
    }
    classes.insert(least);
  }
  std::size_t listed = 0;
  for (const auto next = path::list(maze, options); next();) ++listed;
  RC_ASSERT(listed == classes.size());
  options.method = any_method_for_paths();
  options.mod = any_modulus_or_none();
  RC_ASSERT(path::count(maze, options).value == reduced(classes.size(), options.mod));
}

RC_GTEST_PROP(Paths, AreCheckedAndReadBack, ()) {
  PathCase asked = with_any_options(any_small_maze());
  const auto& [maze, options] = asked;
  const auto answers = AllPaths(maze, options).answers;
  const path::Maze free{.board = maze.board, .reach = maze.reach, .wrap = maze.wrap};
  const auto others = AllPaths(free, {.kind = options.kind}).answers;
  RC_PRE(!others.empty());
  const auto& [moves, paths] = *std::next(others.begin(), any_in(0, std::ssize(others) - 1));
  RC_ASSERT(path::check(maze, paths, options).empty() == answers.contains(moves));
  std::stringstream text, json;
  path::write_paths(text, paths, maze.board);
  RC_ASSERT(path::read_paths({text}, maze.board) == paths);
  JsonObject object(json);
  path::write_paths(object, paths, maze.board);
  object.close();
  RC_ASSERT(path::read_paths({json}, maze.board) == paths);
}

// Here many fragments cross the cut. An obstacle must be a true one.
RC_GTEST_PROP(Paths, AreCountedAlikeByBothSweepsOnLargerBoards, ()) {
  Tuning low = any_tuning();
  low.check_invariants = false;  // it takes too long on so many states
  low.sweep = {};
  const ScopedTuning tuned(low);
  const Index kind = any_in(0, 3);
  auto [maze, options] = with_any_options(
      kind == 0   ? path::Maze{.board = any_board(5, 4), .reach = {"king"}}
      : kind == 1 ? path::Maze{.board = any_board(4, 5), .wrap = Wrap::kTorus}
                  : path::Maze{with_any_walls(Board::rectangle(any_in(5, 8), any_in(5, 7)))});
  options.mod = any_modulus_or_none();
  options.method = "sweep";
  const mpz_class wanted = path::count(maze, options).value;
  options.method = "dense";
  RC_ASSERT(path::count(maze, options, any_run()).value == wanted);
  Context context({});
  RC_ASSERT(wanted == 0 || path::obstacle(path::Graph(maze, options, context)).empty());
}

RC_GTEST_PROP(Paths, OfAStripAreReadOffAndObeyTheirRecurrence, ()) {
  const auto [text, lattice] = one_of<std::pair<const char*, Lattice>>({{"3xn", Lattice::kSquare},
                                                                        {"nx3", Lattice::kSquare},
                                                                        {"2x2n", Lattice::kSquare},
                                                                        {"nx2", Lattice::kHex},
                                                                        {"2xn", Lattice::kTriangle},
                                                                        {"nx2", Lattice::kTriangle},
                                                                        {"1x2xn", Lattice::kCube}});
  const BoardPattern pattern(text, lattice);
  auto [maze, options] = with_any_options({pattern.at(2)});
  if (maze.end && any_in(0, 1) == 0 && lattice == Lattice::kSquare) maze.end = {-1, -1};
  if (lattice == Lattice::kSquare)
    maze.reach = {one_of({"neighbours", "neighbours", "leaper:1,1"})};
  if (text == std::string("nx3")) maze.wrap = one_of({Wrap::kNone, Wrap::kCylinder});
  options.length_weight = any_in(1, 2);
  const Counter counter = path::counter_of(maze, options);
  const Index n = any_in(20, 24);
  const auto term = terms_of(pattern, counter, n, n, {}, {})().value_or(tile::Term());
  RC_ASSERT(term.count.value == counter.count(pattern.at(n), {}).value);
  RC_ASSERT(!function_of(pattern, counter, {.verify = true}).route.verified_by.empty());
  if (lattice != Lattice::kSquare) return;
  maze.board = pattern.at(n);
  RC_PRE(path::has_its_cells(maze));
  options.mod = any_modulus();
  options.method = "recurrence";
  RC_ASSERT(path::count(maze, options).value == reduced(term.count.value, options.mod));
}

// Each way to guess gives only answers, and merging says that there is none only if so.
RC_GTEST_PROP(Paths, AreGuessedRightly, ()) {
  PathCase asked = with_any_options(any_small_maze());
  auto& [maze, options] = asked;
  if (!options.all_cells) options.length = any_in(2, 8);
  const auto answers = AllPaths(maze, options).answers;
  Context context({});
  const path::Graph graph(maze, options, context);
  if (!path::obstacle(graph).empty()) {
    RC_ASSERT(answers.empty());
    return;
  }
  try {
    const auto guess = options.all_cells ? path::by_merging_loops : path::by_detours;
    if (const std::optional<cover::Solution> found = guess(graph, any_seed(), 1e-4, context))
      RC_ASSERT(answers.contains(moves_in(graph.paths_of(*found), asked.is_closed())));
  } catch (const NoSolution&) {
    RC_ASSERT(answers.empty());
  }
}

TEST(Paths, AreFoundOnBoardsTooWideToCount) {
  const path::Options tour{.kind = path::Kind::kLoop, .all_cells = true};
  EXPECT_EQ(path::find({.board = Board::rectangle(50, 50), .reach = {"knight"}}, tour).value, 2500);
  const path::Maze corners{Board::rectangle(31, 31), path::Place{0, 0}, path::Place{-1, -1}};
  EXPECT_EQ(path::find(corners, {.all_cells = true}).value, 961);
  EXPECT_EQ(path::min(corners).value, 61);
  EXPECT_EQ(path::max(corners).value, 961);
  EXPECT_EQ(path::find(corners, {.length = 63}).value, 63);
  const path::Maze side{Board::rectangle(30, 30), path::Place{0, 1}, path::Place{1, 1}};
  EXPECT_EQ(path::find(side, {.all_cells = true}).value, 900);
  EXPECT_EQ(path::min({corners.board}, {.kind = path::Kind::kLoop}).value, 4);
  EXPECT_EQ(path::max({corners.board}, {.kind = path::Kind::kLoop}).value, 960);
}

// Each of the 12 paths should come about 500 times, with a deviation of 21.
TEST(Paths, AreSampledEvenly) {
  const auto next = path::sample({Board::rectangle(3, 3), path::Place{0, 0}, path::Place{2, 2}}, 1);
  std::map<path::Paths, int> times;
  for (int i = 0; i < 6000; ++i) ++times[next().value_or(path::Found()).paths];
  EXPECT_EQ(times.size(), 12U);
  for (const auto& [paths, seen] : times) EXPECT_NEAR(seen, 500, 100);
}

}  // namespace gridtally::test
