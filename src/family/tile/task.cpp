#include "family/tile/task.hpp"

#include "base/tuning.hpp"
#include "engine/sweep/cover/fold.hpp"
#include "family/tile/features.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/symmetry.hpp"
#include "lattice/directions.hpp"

#include <algorithm>

namespace gridtally::tile {
namespace {

// Of the same shape and proportions, but never very long. Nothing unless it is smaller.
std::optional<Board> smaller_board_of(const Board& board, Index size) {
  constexpr Index kMostSidesLong = 4;
  if (board.is_aztec())
    return 2 * size < board.rows() ? std::optional(Board::aztec(size)) : std::nullopt;
  if (board.is_hexagon()) {
    std::array<Index, 3> sides = board.sides();
    const Index longest = std::ranges::max(sides);
    for (Index& side : sides) side = ceil_div(side * size, std::max<Index>(longest, 1));
    return size < longest ? std::optional(Board::hexagon(sides)) : std::nullopt;
  }
  const Index side = std::min(board.rows(), board.columns());
  if (!board.is_rectangle() || size >= side) return {};
  const double sides_long = 1.0 * std::max(board.rows(), board.columns()) / side;
  const Index length = std::lround(size * std::min<double>(sides_long, kMostSidesLong));
  return side == board.rows() ? Board::rectangle(size, length) : Board::rectangle(length, size);
}

// The symmetry that sends each point to its opposite, if it keeps the question. A check must not
// share the fold, and a snapshot of format 1 has none.
std::optional<int> half_turn_of(Problem problem, const Context& context) {
  if (problem.detour || context.resumes_format_1() || problem.wrap != Wrap::kNone ||
      !has_only(problem, any_board_and({kLaid, kPieceWeights, kTally})))
    return {};
  problem.distinct = Group::kAll;
  const Point point{1, 2, problem.is_on_squares() ? 0 : -3};
  for (const int symmetry : symmetries_of(problem))
    if (problem.geometry->image(point, symmetry) == Point{-point[0], -point[1], -point[2]})
      return symmetry;
  return {};
}

// For a rectangle, along its length.
cover::Order order_lengthwise(const Board& board, bool is_diagonal) {
  std::vector<Cell> cells(board.rows() * board.columns());
  for (Index i = 0; i < std::ssize(cells); ++i)
    cells[i] = {i / board.columns(), i % board.columns()};
  return order_along(cells, Direction{board.rows() < board.columns() ? 1 : 0, is_diagonal});
}

// A diagonal frontier is wider than a row, but it is at its widest only briefly. Which counts for
// more depends on the pieces, so both are swept on a smaller board of the same proportions. The
// choice is part of the checkpoint format.
bool diagonals_are_quicker(Problem problem, int turn, Context& context) {
  constexpr double kWorthwhileShare = 0.7;  // it tends to rise with the side
  const Index side = std::min(problem.board.rows(), problem.board.columns());
  const Index length = std::max(problem.board.rows(), problem.board.columns());
  if (!problem.board.is_rectangle() || problem.laid || length > 2 * side) return false;
  problem.tallied.reset();
  for (Index smaller = tallest_shape(problem); smaller < side; ++smaller) {
    problem.board = Board::rectangle(smaller * length / side, smaller);
    const cover::Cover cover = lower(problem, {&turn, 1}, context).cover;
    const auto states = [&](bool is_diagonal, double most) {
      const auto fold =
          cover::Fold::of(cover, order_lengthwise(problem.board, is_diagonal), cover.symmetries[0]);
      return fold ? fold->work(most, context) : HUGE_VAL;
    };
    if (const double by_rows = states(false, HUGE_VAL); by_rows >= tuning().sweep.probe_states)
      return states(true, by_rows) < kWorthwhileShare * by_rows;
  }
  return false;
}

// A detour does without the symmetries, so that it checks their use too.
cover::Cover cover_to_search(const Problem& problem, Context& context) {
  if (problem.symmetry != 0 || problem.detour || problem.wrap != Wrap::kNone || problem.weighted)
    return cover_to_count(problem, context);
  Problem under_all = problem;
  under_all.distinct = Group::kAll;
  std::vector<int> symmetries = symmetries_of(under_all);
  symmetries.erase(symmetries.begin());
  return lower(problem, symmetries, context).cover;
}

}  // namespace

// Weights and laid pieces belong to their own board, and change the states little.
Stream<cover::Cover> smaller_covers(const Problem& problem, Context& context) {
  const Index first = problem.board.is_rectangle() ? tallest_shape(problem) : 1;
  if (problem.laid || std::ranges::min(problem.weights.values) == 0 ||
      !smaller_board_of(problem.board, first))
    return {};
  Problem plain = problem;
  plain.weighted = false;
  plain.weights = {};
  plain.cell_denominator = 1;
  for (Kind& kind : plain.kinds) kind.weight = sgn(kind.weight);
  return [plain, whole = problem.board, size = first,
          &context]() mutable -> std::optional<cover::Cover> {
    std::optional<Board> board = smaller_board_of(whole, size++);
    if (!board) return {};
    plain.set_board(std::move(*board));
    return cover_to_count(plain, context);
  };
}

cover::Task task_to_count(const Problem& problem, std::string_view method, Context& context) {
  cover::Task task{.method = std::string(method), .mod = problem.mod, .detour = problem.detour};
  task.hints.for_search = [problem, &context] {
    return std::optional(cover_to_search(problem, context));
  };
  if (method == cover::kBySearch) return task;

  task.hints.smaller = smaller_covers(problem, context);
  const std::optional<int> turn = half_turn_of(problem, context);
  if (!turn) {
    task.cover = cover_to_count(problem, context);
    return task;
  }
  task.cover = lower(problem, {&*turn, 1}, context).cover;
  task.hints.half_turn = std::move(task.cover.symmetries[0]);
  task.cover.symmetries.clear();
  task.hints.order_to_fold = [problem, turn = *turn, &context]() -> std::optional<cover::Order> {
    if (!diagonals_are_quicker(problem, turn, context)) return {};
    return order_lengthwise(problem.board, true);
  };
  return task;
}

}  // namespace gridtally::tile
