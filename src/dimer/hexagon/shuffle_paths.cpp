// Shuffling for a hexagon (Borodin and Gorin, arXiv 0804.3071).
//
// The lozenges that lie within one row form paths, from the top side down to the bottom, that never
// meet. Each goes left or right in every row, and all go right equally often. If they never do, the
// board is a parallelogram with one tiling. One round turns a uniformly random set of paths into
// one that goes right once more, row by row from the top:
//
//     y   the new paths, one row up        where x is y + 1, the new path goes there
//     x   the old paths, in this row       where x is y - 1, it stays at y
//
// The paths with x = y come in blocks of neighbours. The first few of a block stay, and the others
// go right. How many stay is random.
//
// Time: the paths, times the rows, times the rounds. Memory: the paths.
#include "arith/random.hpp"
#include "dimer/hexagon/hexagon.hpp"

#include <numeric>

namespace gridtally::dimer {
namespace {

// From 0 to `most`, where k + 1 is (a + k) / (b + k) times as likely as k. A uniform choice is kept
// with its chance beside that of the likeliest, which is at one end, so no number is rounded.
Index paths_that_stay(Index a, Index b, Index most, Random& random) {
  while (true) {
    const Index choice = random.between(0, most);
    bool is_kept = true;
    for (Index k = a <= b ? 0 : choice; k < (a <= b ? choice : most) && is_kept; ++k)
      is_kept = random.between(1, std::max(a, b) + k) <= std::min(a, b) + k;
    if (is_kept) return choice;
  }
}

// A path's place in a row is its number, plus its steps to the right so far.
void go_right_once_more(Grid<i32>& places, Index rights, Random& random) {
  const Index paths = places.columns(), rows = places.rows() - 1;
  for (Index row = 0; row < rows; ++row) {
    const std::span<const i32> above = places.row(row);
    const std::span<i32> own = places.row(row + 1);
    for (Index first = 0, end = 1; first < paths; first = end++) {
      if (own[first] != above[first]) {
        own[first] = std::max(own[first], above[first]);
        continue;
      }
      while (end < paths && own[end] == above[end] && own[end] == own[end - 1] + 1) ++end;
      const Index staying = paths_that_stay(own[first] + rows - row - rights - 1, own[first] + 1,
                                            end - first, random);
      for (Index path = first + staying; path < end; ++path) ++own[path];
    }
  }
}

}  // namespace

std::vector<Placement> sample_hexagon(const Board& hexagon, u64 seed, Context& context) {
  const auto [paths, rights, lefts] = hexagon.sides();
  Grid<i32> places(rights + lefts + 1, paths);
  for (Index row = 0; row < places.rows(); ++row)
    std::iota(places.row(row).begin(), places.row(row).end(), 0);
  Random random(seed);
  context.expect(rights);
  for (Index round = 0; round < rights; ++round) {
    go_right_once_more(places, round, random);
    context.advance(1);
  }

  // A path enters a row by a cell that points down. Any other that points up pairs with the one
  // below.
  Cells bare = cells_of(hexagon, context);
  const Index first_entry = lefts + (lefts % 2 == 0 ? 1 : 0);
  std::vector<Placement> lozenges;
  for (i32 r = 0; r < bare.rows(); ++r) {
    for (Index path = 0; path < paths; ++path) {
      const Index column = first_entry + places(r, path) + places(r + 1, path) - r - 1;
      lozenges.push_back({r, static_cast<i32>(column), kHorizontal});
      bare(r, column) = bare(r, column + 1) = 0;
    }
    for (i32 c = r % 2; c < bare.columns(); c += 2)
      if (bare(r, c) != 0) lozenges.push_back({r, c, kVertical});
  }
  return lozenges;
}

}  // namespace gridtally::dimer
