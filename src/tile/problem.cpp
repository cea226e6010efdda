#include "tile/problem.hpp"

#include "arith/modular.hpp"

namespace gridtally::tile {
namespace {

WholeWeights whole_weights(const Weights& weights) {
  WholeWeights whole{{}};
  std::vector<mpq_class> fractions;
  const auto places = [&](const std::vector<std::vector<mpq_class>>& rows) {
    if (rows.empty() || rows[0].empty()) throw BadInput("a grid of weights is empty");
    Grid<u32> grid(std::ssize(rows), std::ssize(rows[0]));
    for (Index r = 0; r < grid.rows(); ++r) {
      if (std::ssize(rows[r]) != grid.columns())
        throw BadInput("the rows of a grid of weights differ in length");
      for (Index c = 0; c < grid.columns(); ++c) {
        if (rows[r][c] < 0) throw BadInput("a weight is negative");
        grid(r, c) = fractions.size();
        fractions.push_back(rows[r][c]);
        whole.denominator = lcm(whole.denominator, rows[r][c].get_den());
      }
    }
    return grid;
  };
  whole.horizontal = places(weights.horizontal);
  whole.vertical = places(weights.vertical);
  for (const mpq_class& fraction : fractions)
    whole.values.emplace_back(fraction * whole.denominator);
  constexpr Index kMostBits = 8000;  // so that a square fits a long double
  if (bit_length(std::ranges::max(whole.values)) > kMostBits)
    fail<OverLimit>("over their common denominator, weights are limited to {} bits", kMostBits);
  return whole;
}

Cell cell_of(const Placement& placement, Cell offset, const Board& board, Wrap wrap) {
  const Index row = placement.row + offset.row, column = placement.column + offset.column;
  return {wrap == Wrap::kTorus ? row % board.rows() : row,
          wrap != Wrap::kNone ? column % board.columns() : column};
}

}  // namespace

std::vector<Cell> Layout::cells(const Placement& placement) const {
  std::vector<Cell> covered = shapes.at(placement.shape).cells;
  for (Cell& cell : covered) cell = cell_of(placement, cell, board, wrap);
  return covered;
}

Problem::Problem(Board whole, const Options& options)
    : board(std::move(whole)), wrap(options.wrap), weighted(options.weights), mod(options.mod) {
  require_valid(mod);
  monominoes = options.pieces == "monomino,domino" || options.pieces == "domino,monomino";
  if (!monominoes && options.pieces != "domino")
    throw BadInput("the pieces must be 'domino' or 'monomino,domino'");
  shapes = {{"domino", 0, {{0, 0}, {0, 1}}}, {"domino", 1, {{0, 0}, {1, 0}}}};
  if (weighted && !only_dominoes()) throw BadInput("--weights is for dominoes alone");
  if (weighted) weights = whole_weights(*options.weights);
}

std::vector<Placement> all_placements(const Problem& problem, Context& context) {
  const Board& board = problem.board;
  context.require_memory(2 * sizeof(Placement) * area(board) * problem.shapes.size(),
                         "the list of placements");
  if (std::max(board.rows(), board.columns()) > INT32_MAX)
    throw OverLimit("a side is limited to 2^31-1 cells here");
  std::vector<u32> usable;
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    std::vector<Cell> cells = problem.shapes[shape].cells;
    for (Cell& cell : cells) cell = cell_of({}, cell, board, problem.wrap);
    std::ranges::sort(cells);
    if (std::ranges::adjacent_find(cells) == cells.end()) usable.push_back(shape);
  }
  std::vector<Placement> placements;
  for (i32 r = 0; r < board.rows(); ++r) {
    context.check();
    for (i32 c = 0; c < board.columns(); ++c)
      for (const u32 shape : usable)
        if (std::ranges::all_of(problem.shapes[shape].cells, [&](Cell offset) {
              const Cell cell = cell_of({r, c, shape}, offset, board, problem.wrap);
              return board.open(cell.row, cell.column);
            }))
          placements.push_back({r, c, shape});
  }
  return placements;
}

void check_tiling(const Layout& tiling, const Problem& problem) {
  const Board& board = problem.board;
  Cells covered(board.rows(), board.columns());
  bool valid = true;
  for (const Placement& placement : tiling.placements)
    for (const Cell offset : problem.shapes[placement.shape].cells) {
      const Cell cell = cell_of(placement, offset, board, problem.wrap);
      valid =
          valid && covered.contains(cell.row, cell.column) && covered(cell.row, cell.column)++ == 0;
    }
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) valid &= board.open(r, c) == (covered(r, c) != 0);
  if (!valid)
    fail<VerifyFailed>("method {} gave something that is not a tiling", tiling.route.method);
}

}  // namespace gridtally::tile
