#include "family/lightsout/puzzle.hpp"

#include "arith/modular.hpp"

namespace gridtally::lightsout {
namespace {

void require_valid(const Puzzle& puzzle, const Options& options) {
  gridtally::require_valid(options.mod);
  if (options.states < 2 || options.states > INT16_MAX)
    throw BadInput("the number of states must be from 2 to 32767");
  const Lights* given = std::get_if<Lights>(&puzzle);
  if (given == nullptr) return require_squares(std::get<Board>(puzzle).lattice(), "Lights Out");
  if (given->size() == 0) throw BadInput("the board is empty");
  for (Index i = 0; i < given->size(); ++i)
    if ((*given)[i] < kMissing || (*given)[i] >= options.states)
      fail<BadInput>("{}: the state {} is not below {}, the number of states",
                     describe(cell_at(*given, i)), (*given)[i], options.states);
}

}  // namespace

Options checked(const Puzzle& puzzle, Options options) {
  require_valid(puzzle, options);
  const Stencil stencil = stencil_of(options);
  options.reach = stencil == Stencil::rook() ? Reach::kLines : Reach::kNeighbours;
  if (stencil == Stencil::rook() || stencil == Stencil::neighbours()) options.any_reach.reset();
  return options;
}

Stencil stencil_of(const Options& options) {
  if (options.any_reach) return gridtally::stencil_of(*options.any_reach);
  return options.reach == Reach::kLines ? Stencil::rook() : Stencil::neighbours();
}

Lights lights_of(const Puzzle& puzzle, Context& context) {
  if (const Lights* given = std::get_if<Lights>(&puzzle)) return *given;
  const Board& board = std::get<Board>(puzzle);
  constexpr double kBytesPerCell = 8;  // four grids of states or presses
  context.require_memory(kBytesPerCell * area(board), "the board");
  Lights lights(board.rows(), board.columns(), 1);
  for (Index i = 0; i < lights.size() && !board.is_rectangle(); ++i)
    lights[i] = board.open(i / board.columns(), i % board.columns()) ? 1 : kMissing;
  return lights;
}

Cells cells_of(const Lights& lights) {
  Cells cells(lights.rows(), lights.columns());
  for (Index i = 0; i < cells.size(); ++i) cells[i] = lights[i] == kMissing ? 0 : 1;
  return cells;
}

Adjacency presses_reaching(const Lights& lights, const Options& options, Context& context) {
  constexpr double kBytesPerLink = 16;  // with the slack of a growing vector, and a copy
  const Cells cells = cells_of(lights);
  Reacher backwards(cells, stencil_of(options).reversed(), options.wrap);
  Adjacency presses;
  for (u32 place = 0; place < cells.size(); ++place) {
    if (place % 64 == 0) {
      context.check();
      context.require_memory(kBytesPerLink * presses.targets.size(), "the graph of the presses");
    }
    if (cells[place] != 0) presses.targets.push_back(place);
    presses.add_vertex(cells[place] == 0 ? std::span<const u32>() : backwards.from(place));
  }
  return presses;
}

}  // namespace gridtally::lightsout
