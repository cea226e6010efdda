#include "family/tile/pairs.hpp"

#include "arith/random.hpp"
#include "dimer/planar/matching.hpp"
#include "engine/solvers/blossom.hpp"
#include "family/tile/features.hpp"

namespace gridtally::tile {

PairGraph::PairGraph(const Problem& problem, Context& context) : problem_(problem) {
  constexpr double kBytesPerCell = 60, kBytesPerShape = 40;
  if (area(problem.board) > INT32_MAX) throw OverLimit("matching is limited to 2^31 cells");
  context.require_memory(
      area(problem.board) * (kBytesPerCell + kBytesPerShape * problem.shapes.size()), "matching");
  Grid<u32> numbers(problem.board.rows(), problem.board.columns(), Matching::kFree);
  for (Index place = 0; place < numbers.size(); ++place) {
    const Cell cell = cell_at(numbers, place);
    if (!problem.board.open(cell.row, cell.column)) continue;
    if (problem.laid && problem.laid->given_on(cell) != nullptr) continue;
    numbers[place] = cells.size();
    cells.push_back(cell);
    is_black.push_back(problem.geometry->colour(cell) > 0);
  }

  bool is_chequered = true;
  Random random(problem.seed.value_or(0));
  std::vector<std::pair<u32, Placement>> own;
  for (const Cell cell : cells) {
    if (edges.size() % 4096 == 0) context.check();
    own.clear();
    for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
      const Form& offsets = problem.shapes[shape].cells;
      if (offsets.size() != 2) continue;
      for (const bool is_first : {false, true}) {
        const Cell step = offsets[1] - offsets[0];
        const Cell other = problem.wrapped(is_first ? cell + step : cell - step);
        if (other == cell || !numbers.contains(other.row, other.column)) continue;
        const u32 vertex = numbers(other.row, other.column);
        const Placement piece = problem.placement_from(is_first ? cell : other, shape);
        if (vertex != Matching::kFree && may_use(piece)) own.emplace_back(vertex, piece);
      }
    }
    if (problem.seed) random.shuffle(own);
    for (const auto& [vertex, piece] : own) {
      is_chequered = is_chequered && is_black[vertex] != is_black[edges.size()];
      edges.targets.push_back(vertex);
      pieces_.push_back(piece);
    }
    edges.end_vertex();
  }
  if (!is_chequered) is_black.clear();
}

bool PairGraph::may_use(const Placement& piece) const {
  return problem_.can_lie(piece) && problem_.allows(piece) &&
         problem_.kinds[problem_.kind_of[piece.shape]].weight != 0 &&
         problem_.weights.values[problem_.weight_place(piece)] != 0;
}

Adjacency PairGraph::from_black() const {
  Adjacency some;
  for (Index v = 0; v < edges.size(); ++v)
    some.add_vertex(is_black[v] ? edges[v] : std::span<const u32>());
  return some;
}

std::vector<u32> PairGraph::largest_matching(Context& context) const {
  if (is_black.empty()) return maximum_general_matching(edges, context).partners;
  Matching matching = maximum_matching(from_black(), edges.size(), context);
  for (Index v = 0; v < edges.size(); ++v)
    if (!is_black[v]) matching.of_left[v] = matching.of_right[v];
  return std::move(matching.of_left);
}

std::vector<Placement> PairGraph::pieces_of(const std::vector<u32>& partners) const {
  std::vector<Placement> pieces;
  if (problem_.laid)
    for (const Form& given : problem_.laid->given()) {
      const std::vector<Placement> twins = problem_.placements_on(given);
      const auto piece = std::ranges::find_if(twins, [&](auto twin) { return may_use(twin); });
      if (piece == twins.end()) throw NoTiling("no tiling: a given piece is banned, or weighs 0");
      pieces.push_back(*piece);
    }
  for (u32 v = 0; v < partners.size(); ++v)
    if (partners[v] < v)
      pieces.push_back(
          pieces_[edges.starts[v] + (std::ranges::find(edges[v], partners[v]) - edges[v].begin())]);
  std::ranges::sort(pieces);
  return pieces;
}

bool has_only_pairs(const Problem& problem) {
  return !problem.limited() && has_cells_alone(problem) &&
         std::ranges::all_of(problem.kinds, [](const Kind& kind) { return kind.size() == 2; });
}

std::optional<std::vector<Placement>> find_by_pairing(const Problem& problem, Context& context) {
  const PairGraph graph(problem, context);
  const std::vector<u32> partners = graph.largest_matching(context);
  if (std::ranges::count(partners, Matching::kFree) != 0) return {};
  return graph.pieces_of(partners);
}

void require_pairing(const Problem& problem, Context& context) {
  if (problem.chequered_dominoes())
    dimer::find_by_matching(problem, context);
  else if (!find_by_pairing(problem, context))
    throw NoTiling("no tiling: a largest matching of the cells leaves some out");
}

}  // namespace gridtally::tile
