// A tiling by dominoes is a perfect matching of the black cells with the white. If the largest
// matching leaves a cell out, Hall's theorem gives a proof that a person can check: some cells of
// one colour that have fewer neighbours than their number.
//
// Time is that of engine/solvers/matching.hpp, and memory is linear in the cells.
#include "dimer/planar/matching.hpp"

#include "arith/random.hpp"
#include "engine/solvers/matching.hpp"

namespace gridtally::dimer {
namespace {

Placement domino_between(Cell a, Cell b) {
  const Cell first = std::min(a, b);
  return {static_cast<i32>(first.row), static_cast<i32>(first.column),
          a.row == b.row ? kHorizontal : kVertical};
}

// The cells of the commoner colour are the left side.
struct CellGraph {
  std::vector<Cell> left, right;
  Adjacency edges;
  bool left_is_black;
};

CellGraph graph_of(const Region& region, Context& context) {
  const Cells cells = cells_of(region.board, context);
  if (cells.size() > INT32_MAX) throw OverLimit("matching is limited to 2^31 cells");
  Grid<u32> numbers(cells.rows(), cells.columns());
  CellGraph graph;
  for (Index r = 0; r < cells.rows(); ++r)
    for (Index c = 0; c < cells.columns(); ++c) {
      if (cells(r, c) == 0) continue;
      std::vector<Cell>& side = (r + c) % 2 == 0 ? graph.left : graph.right;
      numbers(r, c) = side.size();
      side.push_back({r, c});
    }
  graph.left_is_black = graph.left.size() >= graph.right.size();
  if (!graph.left_is_black) graph.left.swap(graph.right);
  for (const Cell cell : graph.left) {
    const auto [r, c] = cell;
    for (const Cell other : {Cell{r, c - 1}, Cell{r, c + 1}, Cell{r - 1, c}, Cell{r + 1, c}})
      if (is_open(cells, other.row, other.column) &&
          region.has_domino(domino_between(cell, other)) &&
          region.weights.of(domino_between(cell, other)) != 0)
        graph.edges.targets.push_back(numbers(other.row, other.column));
    graph.edges.end_vertex();
  }
  return graph;
}

// Of neighbours that seem equally good, the matching takes the first.
void shuffle_neighbours(Adjacency& edges, u64 seed) {
  Random random(seed);
  for (Index v = 0; v < edges.size(); ++v) {
    std::span<u32> own = std::span(edges.targets).subspan(edges.starts[v], edges[v].size());
    random.shuffle(own);
  }
}

[[noreturn]] void prove_by_colours(CellGraph graph, Lattice lattice) {
  const auto [blacks, whites] = graph.left_is_black
                                    ? std::pair(graph.left.size(), graph.right.size())
                                    : std::pair(graph.right.size(), graph.left.size());
  NoTiling proof(
      lattice == Lattice::kTriangle
          ? fmt::format("no tiling: a lozenge has a cell that points up and one that points down, "
                        "and there are {} that point up and {} down",
                        blacks, whites)
          : fmt::format(
                "no tiling: a domino covers one cell of each colour of the chessboard, and there "
                "are {} black cells and {} white (the top left corner is black)",
                blacks, whites));
  proof.cells = std::move(graph.left);
  proof.partners = std::move(graph.right);
  throw std::move(proof);
}

// The cells that alternating paths reach from an unmatched one have, as their only neighbours, the
// partners of all but that one.
[[noreturn]] void prove_by_neighbours(const CellGraph& graph, const Matching& matching,
                                      u32 unmatched) {
  constexpr std::size_t kMostNamed = 6;
  std::vector<u32> crowd = reached_from({unmatched}, graph.edges, matching);
  std::ranges::sort(crowd);
  std::string named;
  for (std::size_t i = 0; i < std::min(crowd.size(), kMostNamed); ++i)
    named += (i == 0 ? "" : "; ") + describe(graph.left[crowd[i]]);
  NoTiling proof(
      crowd.size() == 1
          ? fmt::format("no tiling: no domino can cover {}", named)
          : fmt::format(
                "no tiling: {} cells of one colour can pair with only {} between them: {}{}",
                crowd.size(), crowd.size() - 1, named,
                crowd.size() > kMostNamed
                    ? "; and more, which the whole proof has, as a picture or as data"
                    : ""));
  for (const u32 v : crowd) {
    proof.cells.push_back(graph.left[v]);
    if (v != unmatched) proof.partners.push_back(graph.right[matching.of_left[v]]);
  }
  throw std::move(proof);
}

}  // namespace

std::vector<Placement> find_by_matching(const Region& region, Context& context,
                                        std::optional<u64> seed) {
  CellGraph graph = graph_of(region, context);
  if (graph.left.size() != graph.right.size())
    prove_by_colours(std::move(graph), region.board.lattice());
  if (seed) shuffle_neighbours(graph.edges, *seed);
  const Matching matching = maximum_matching(graph.edges, std::ssize(graph.right), context);
  std::vector<Placement> dominoes;
  for (u32 v = 0; v < graph.left.size(); ++v) {
    if (matching.of_left[v] == Matching::kFree) prove_by_neighbours(graph, matching, v);
    dominoes.push_back(domino_between(graph.left[v], graph.right[matching.of_left[v]]));
  }
  return dominoes;
}

}  // namespace gridtally::dimer
