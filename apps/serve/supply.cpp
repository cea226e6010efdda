#include "serve/supply.hpp"

#include "family/tile/problem.hpp"
#include "verbs/tile.hpp"

#include <fmt/ranges.h>

namespace gridtally::serve {
namespace {

void note_overdrawn(const tile::Puzzle& puzzle, const verbs::Request& request) {
  const tile::Problem problem(puzzle.board, puzzle.options);
  std::map<u32, std::vector<std::string>> places;  // by kind
  for (const std::vector<Cell>& cells : puzzle.options.given) {
    const std::vector<tile::Placement> ways = problem.placements_on(cells);
    const auto kind_of = [&](const tile::Placement& way) { return problem.kind_of[way.shape]; };
    // On a narrow wrap, the same cells may be either of two pieces.
    if (!ways.empty() && std::ranges::count(ways, kind_of(ways[0]), kind_of) == std::ssize(ways))
      places[kind_of(ways[0])].push_back(describe(std::ranges::min(cells), problem.board));
  }
  for (const auto& [number, laid] : places) {
    const tile::Kind& kind = problem.kinds[number];
    if (kind.most && std::ssize(laid) > *kind.most)
      request.note(fmt::format("the supply of {} is {}, and {} laid: at {}", kind.names[0],
                               *kind.most,
                               laid.size() == 1 ? "1 is" : fmt::format("{} are", laid.size()),
                               fmt::join(laid, "; at ")));
  }
}

}  // namespace

verbs::Answers note_overdrawn_supplies(const verbs::Request& request) {
  tile::Puzzle puzzle = verbs::tile_puzzle(request);
  puzzle.options.rules = {};  // whether they are allowed depends on the verb
  note_overdrawn(puzzle, request);
  return [] { return std::optional<verbs::Answer>(); };
}

}  // namespace gridtally::serve
