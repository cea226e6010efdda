// The most dominoes are a maximum matching of the cells. With monominoes for the cells that are
// left, those are also the fewest pieces.
//
// Where each joins a black cell to a white one, Konig's theorem says that there are as many cells,
// of which every domino holds one: the white cells that alternating paths reach from a bare black
// one, and the black cells that they do not reach.
#include "engine/solvers/blossom.hpp"
#include "engine/solvers/matching.hpp"
#include "family/tile/optimum/aim.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

// With so many dominoes beside the given pieces.
Index value_with(Index dominoes, const Aim& aim, const PairGraph& graph) {
  const Index free = std::ssize(graph.cells);
  const Index given = aim.problem.laid ? std::ssize(aim.problem.laid->given()) : 0;
  return aim.is_fewest ? given + free - dominoes
                       : count_open(aim.problem.board).get_si() - free + 2 * dominoes;
}

Placement single_on(Cell cell, const Problem& problem) {
  for (u32 shape = 0;; ++shape)
    if (const Placement piece = problem.placement_from(cell, shape);
        problem.shapes[shape].cells.size() == 1 && problem.can_lie(piece))
      return piece;
}

}  // namespace

bool is_matching(const Aim& aim) {
  const Problem& problem = aim.problem;
  // The cells that are left go to the one kind of a single cell: gaps, or else monominoes.
  const std::size_t cell_forms = problem.board.lattice() == Lattice::kTriangle ? 2 : 1;
  Index singles = 0;
  for (const Kind& kind : problem.kinds) {
    if (kind.weight == 0 || kind.size() > 2) return false;
    if (kind.size() == 1 && kind.forms.size() != cell_forms) return false;
    singles += kind.size() == 1 ? 1 : 0;
  }
  const auto is_single = [](const Form& cells) { return cells.size() == 1; };
  if (aim.is_fewest && problem.laid && std::ranges::any_of(problem.laid->banned(), is_single))
    return false;
  return !problem.marks_cells() && singles == 1 && problem.has_gaps() != aim.is_fewest;
}

Attained by_matching(const Aim& aim, Context& context) {
  const PairGraph graph(aim.problem, context);
  const std::vector<u32> partners = graph.largest_matching(context);
  Attained found{.placements = graph.pieces_of(partners)};
  for (u32 v = 0; v < partners.size(); ++v)
    if (partners[v] == Matching::kFree)
      found.placements.push_back(single_on(graph.cells[v], aim.problem));
  const Index paired = std::ssize(partners) - std::ranges::count(partners, Matching::kFree);
  found.value = found.bound = value_with(paired / 2, aim, graph);
  return found;
}

Attained by_konig_cover(const Aim& aim, Context& context) {
  const PairGraph graph(aim.problem, context);
  if (graph.is_black.size() != graph.cells.size()) throw GiveWay("Tutte's barrier");
  const Adjacency edges = graph.from_black();
  const Matching matching = maximum_matching(edges, edges.size(), context);
  std::vector<u32> bare;
  for (u32 v = 0; v < edges.size(); ++v)
    if (graph.is_black[v] && matching.of_left[v] == Matching::kFree) bare.push_back(v);

  // Whichever black cells are left out, the rest and their neighbours meet every domino. So this
  // is a bound even if the matching is wrong.
  std::vector<bool> is_held = graph.is_black;
  for (const u32 black : reached_from(std::move(bare), edges, matching)) {
    is_held[black] = false;
    for (const u32 white : edges[black]) is_held[white] = true;
  }
  const Index value = value_with(std::count(is_held.begin(), is_held.end(), true), aim, graph);
  return {.value = value, .bound = value};
}

Attained by_tutte_barrier(const Aim& aim, Context& context) {
  const PairGraph graph(aim.problem, context);
  const std::vector<bool> barrier = maximum_general_matching(graph.edges, context).barrier;
  const Index value = value_with(tutte_berge_bound(graph.edges, barrier), aim, graph);
  return {.value = value, .bound = value};
}

}  // namespace gridtally::tile
