// The lattices by their definitions, with no use of src/lattice, and random boards on them.
#pragma once

#include "support.hpp"

#include <map>
#include <set>

namespace gridtally::test {

// A row, a column and a layer.
using Site = std::array<Index, 3>;
using Sites = std::set<Site>;

inline Site site_at(Cell cell, const Board& board) {
  const Index stride = (board.columns() + 1) / board.layers();
  return {cell.row, cell.column % stride, cell.column / stride};
}

inline Sites sites_of(const Board& board) {
  Sites sites;
  for (const Cell cell : open_cells(board)) sites.insert(site_at(cell, board));
  return sites;
}

inline std::vector<Site> touching(const Site& site, Lattice lattice) {
  const auto [r, c, layer] = site;
  std::vector<Site> all{{r, c - 1, layer}, {r, c + 1, layer}};
  if (lattice != Lattice::kTriangle || (r + c) % 2 == 0) all.push_back({r + 1, c, layer});
  if (lattice != Lattice::kTriangle || (r + c) % 2 != 0) all.push_back({r - 1, c, layer});
  if (lattice == Lattice::kHex) all.insert(all.end(), {{r - 1, c + 1, 0}, {r + 1, c - 1, 0}});
  if (lattice == Lattice::kCube) all.insert(all.end(), {{r, c, layer - 1}, {r, c, layer + 1}});
  return all;
}

// Two motions that make all the symmetries between them. For a triangle, the second turns its
// centre by a sixth about the apex of (0, 0).
inline Site moved(const Site& site, Lattice lattice, bool is_first) {
  const auto [r, c, layer] = site;
  if (lattice == Lattice::kCube) return is_first ? Site{c, -r, layer} : Site{-c, -layer, -r};
  if (lattice == Lattice::kHex) return is_first ? Site{c, r, 0} : Site{r + c, -r, 0};
  if (is_first) return {r, -c, 0};
  const double height = std::sqrt(0.75), x = c / 2.0,
               y = (r + ((r + c) % 2 == 0 ? 2 : 1) / 3.0) * height;
  return {static_cast<Index>(std::floor(x + y / 2 / height)), std::lround(x - 2 * y * height), 0};
}

// With the least margin of wall that keeps each triangle the same way up.
inline Board board_of(const Sites& sites, Lattice lattice) {
  Site least = *sites.begin(), most = least;
  for (const Site& site : sites)
    for (int axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], site[axis]);
      most[axis] = std::max(most[axis], site[axis]);
    }
  if (lattice == Lattice::kTriangle && (least[0] + least[1]) % 2 != 0) --least[1];
  const Index stride = most[1] - least[1] + 2, layers = most[2] - least[2] + 1;
  Cells cells(most[0] - least[0] + 1, stride * layers - 1);
  for (const auto [r, c, layer] : sites)
    cells(r - least[0], (layer - least[2]) * stride + c - least[1]) = 1;
  return {std::move(cells), lattice, layers};
}

inline Sites moved(const Sites& sites, Lattice lattice, bool is_first) {
  Sites images;
  for (const Site& site : sites) images.insert(moved(site, lattice, is_first));
  return images;
}

// By site, in their order.
using Images = std::vector<Site>;

// All the motions that bring the sites back by a shift. Not for squares.
inline std::vector<Images> motions_keeping(const Sites& sites, Lattice lattice) {
  const auto shifted_back = [&](Images images) {
    const Site first = std::ranges::min(images);
    Site by{};
    std::ranges::transform(*sites.begin(), first, by.begin(), std::minus());
    if (lattice == Lattice::kTriangle && (by[0] + by[1]) % 2 != 0) ++by[1];
    for (Site& site : images) std::ranges::transform(site, by, site.begin(), std::plus());
    return images;
  };
  std::vector<Images> motions{{sites.begin(), sites.end()}};
  for (std::size_t done = 0; done < motions.size(); ++done)
    for (const bool is_first : {false, true}) {
      Images next = motions[done];
      for (Site& site : next) site = moved(site, lattice, is_first);
      if (next = shifted_back(next); std::ranges::count(motions, next) == 0)
        motions.push_back(next);
    }
  std::erase_if(motions,
                [&](const Images& images) { return Sites(images.begin(), images.end()) != sites; });
  return motions;
}

inline Lattice any_other_lattice() {
  return one_of({Lattice::kTriangle, Lattice::kHex, Lattice::kCube});
}

// Of about a dozen cells. It is often whole, so that it has symmetries.
inline Board any_board_on(Lattice lattice) {
  const char* name = one_of({"2x2x2", "2x3x2", "1x3x4", "3x1x3", "2x2x3", "3x3x1"});
  if (lattice == Lattice::kHex)
    name = one_of({"hexagon:2", "triangle:4", "3x4", "2x5", "hexagon:2,2,3"});
  if (lattice == Lattice::kTriangle)
    name =
        one_of({"hexagon:1", "hexagon:1,2,2", "triangle:3", "triangle:4", "2x3", "hexagon:2,1,1"});
  return with_random_walls(Board::shape(name, lattice), one_of({0.0, 0.0, 0.15, 0.3}), any_seed(),
                           {});
}

// The ways to cut the cells into connected pieces of these sizes.
inline void cut_up(const Sites& left, Lattice lattice, const std::set<std::size_t>& sizes,
                   std::set<Sites>& pieces, std::vector<std::set<Sites>>& all) {
  if (left.empty()) return all.push_back(pieces);
  std::set<Sites> grown{{*left.begin()}};
  for (std::size_t size = 1; size <= *sizes.rbegin(); ++size) {
    std::set<Sites> larger;
    for (const Sites& piece : grown) {
      for (const Site& site : piece)
        for (const Site& other : touching(site, lattice))
          if (Sites more = piece; left.contains(other) && more.insert(other).second)
            larger.insert(more);
      if (!sizes.contains(size)) continue;
      Sites rest = left;
      std::erase_if(rest, [&](const Site& site) { return piece.contains(site); });
      pieces.insert(piece);
      cut_up(rest, lattice, sizes, pieces, all);
      pieces.erase(piece);
    }
    grown = std::move(larger);
  }
}

}  // namespace gridtally::test
