// The part of a search that symmetry leaves to be done.
//
// Take a set of options of which every solution has exactly one, such as the places of a piece that
// is used once. If the symmetries keep that set, they part it into orbits, and all options of an
// orbit are in equally many solutions. So the search starts from one root in each orbit, and
// multiplies. On 6x10, the centre of the X pentomino has 32 places, and 8 roots:
//
//     . . . . . . . . . .
//     . x x x x o o o o .
//     . x x x x o o o o .
//     . o o o o o o o o .
//     . o o o o o o o o .
//     . . . . . . . . . .
//
// A root on an axis is kept by some symmetries. Those are spent on a second set, all of whose
// orbits under them are equally large: beside that root, only the first option of each may be
// taken.
#pragma once

#include "model/cover.hpp"

namespace gridtally::cover::backtrack {

struct Roots {
  struct Root {
    u32 option;
    u64 multiple;     // each solution that is found from it stands for so many
    u32 ban = kNone;  // a place in `bans`
  };

  Roots() = default;
  // By cover.symmetries, which need not be a whole group. None if they keep no such set.
  Roots(const Cover& cover, const Order& order);

  // Whether the search meets this solution itself, and not only an image of it.
  bool lead_to(const Solution& solution) const;

  std::vector<Root> roots;
  Solution passed_over;        // the other options of the roots' set
  std::vector<Solution> bans;  // options that do not go with a root
};

}  // namespace gridtally::cover::backtrack
