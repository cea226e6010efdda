// Random scenes, and their placements of lamps by brute force.
#pragma once

#include "any_reach.hpp"
#include "lattice/any_lattice.hpp"

#include <bit>

namespace gridtally::test {

using Only = light::CountOptions::Only;

// Sets of open cells are bits.
class AnyScene {
 public:
  explicit AnyScene(Index most_rows = 3, Index most_columns = 4)
      : scene{any_board(most_rows, most_columns)}, cells(open_cells(scene.board)) {
    const AnyReach reach = any_reach();
    leaps_ = {reach.leaps.begin(), reach.leaps.end()};
    scene.reach = reach.reach;
    scene.wrap = any_wrap();
    scene.total = any_in(0, 4) == 0;
    scene.through = reach.walk <= 1 && any_in(0, 2) == 0;
    const bool has_lamps = any_in(0, 2) == 0;
    for (const Cell cell : cells) {
      if (has_lamps && any_in(0, 5) == 0) scene.lamps.push_back(cell);
      const std::set<Cell> others = reach.from(cell, scene.board, scene.wrap, scene.through);
      reached_.push_back(bits_of({others.begin(), others.end()}));
    }
    RC_LOG() << scene.reach.name << " radius " << scene.reach.radius.value_or(-1) << " wrap "
             << static_cast<int>(scene.wrap) << " total " << scene.total << " through "
             << scene.through << " on " << scene.board.rows() << 'x' << scene.board.columns()
             << " with " << cells.size() << " cells\n";
  }

  // With the reach `neighbours`, on a lattice other than that of squares.
  explicit AnyScene(Lattice lattice)
      : scene{any_board_on(lattice), {}, {"neighbours"}}, cells(open_cells(scene.board)) {
    scene.total = any_in(0, 4) == 0;
    if (!cells.empty() && any_in(0, 3) == 0)
      scene.lamps = {cells[any_in(0, std::ssize(cells) - 1)]};
    for (const Cell cell : cells) {
      u64& reached = reached_.emplace_back();
      for (const Site& other : touching(site_at(cell, scene.board), lattice))
        reached |= bit_at(other);
    }
  }

  u64 all() const { return (u64{1} << cells.size()) - 1; }
  u64 given() const { return bits_of(scene.lamps); }
  u64 bits_of(const std::vector<Cell>& some) const {
    u64 bits = 0;
    for (const Cell cell : some) bits |= u64{1} << (std::ranges::find(cells, cell) - cells.begin());
    return bits;
  }
  u64 lit_by_others(u64 lamps) const {
    u64 lit = 0;
    for (; lamps != 0; lamps &= lamps - 1) lit |= reached_[std::countr_zero(lamps)];
    return lit;
  }
  u64 lit(u64 lamps) const { return lit_by_others(lamps) | (scene.total ? 0 : lamps); }

  // By their number of lamps, and only the lines that are asked for.
  std::map<i64, std::set<u64>> placements(const light::CountOptions& options) const {
    std::map<i64, std::set<u64>> found;
    const u64 fixed = given();
    for (u64 lamps = 0; lamps <= all(); ++lamps) {
      if ((lamps & fixed) != fixed ||
          options.lamps.value_or(std::popcount(lamps)) != std::popcount(lamps))
        continue;
      if ((options.partial || lit(lamps) == all()) &&
          (!options.apart || (lit_by_others(lamps) & lamps) == 0))
        found[std::popcount(lamps)].insert(lamps);
    }
    if (options.only == Only::kAll || found.empty()) return found;
    return {options.only == Only::kFewest ? *found.begin() : *found.rbegin()};
  }

  // The least image of these lamps, under those symmetries of the group that keep the question.
  u64 least_image(u64 lamps, Group group) const {
    if (group == Group::kNone) return lamps;
    if (symmetries_.empty())
      symmetries_ = scene.board.lattice() == Lattice::kSquare ? symmetries_of_squares(group)
                                                              : all_symmetries();
    u64 least = lamps;
    for (const Permutation& symmetry : symmetries_)
      if (image_of(given(), symmetry) == given())
        least = std::min(least, image_of(lamps, symmetry));
    return least;
  }

  light::Scene scene;
  std::vector<Cell> cells;

 private:
  using Permutation = std::vector<u64>;  // by cell: the bit of its image

  static u64 image_of(u64 lamps, const Permutation& symmetry) {
    u64 image = 0;
    for (; lamps != 0; lamps &= lamps - 1) image |= symmetry[std::countr_zero(lamps)];
    return image;
  }

  // 0 if no cell is there.
  u64 bit_at(const Site& site) const {
    for (std::size_t i = 0; i < cells.size(); ++i)
      if (site_at(cells[i], scene.board) == site) return u64{1} << i;
    return 0;
  }

  std::vector<Permutation> all_symmetries() const {
    const Sites sites = sites_of(scene.board);
    std::vector<Permutation> found;
    if (sites.empty()) return found;
    for (const Images& images : motions_keeping(sites, scene.board.lattice())) {
      Permutation& symmetry = found.emplace_back();
      for (const Cell cell : cells)
        symmetry.push_back(
            bit_at(images[std::distance(sites.begin(), sites.find(site_at(cell, scene.board)))]));
    }
    return found;
  }

  std::vector<Permutation> symmetries_of_squares(Group group) const {
    std::vector<Permutation> found;
    for (unsigned bits = 0; bits < 8 && !cells.empty(); ++bits) {
      const bool swaps = (bits & 4) != 0, flips = std::popcount(bits) % 2 == 1;
      if ((group == Group::kRectangle && swaps) || (group == Group::kRotations && flips)) continue;
      const auto move = [&](Cell cell) {
        if (swaps) std::swap(cell.row, cell.column);
        return Cell{(bits & 1) != 0 ? -cell.row : cell.row,
                    (bits & 2) != 0 ? -cell.column : cell.column};
      };
      if (!std::ranges::all_of(leaps_, [&](Cell leap) { return leaps_.contains(move(leap)); }))
        continue;
      const Cell shift = cells[0] - move(std::ranges::min(cells, {}, move));
      Permutation symmetry;
      for (const Cell cell : cells)
        symmetry.push_back(
            bit_at({move(cell).row + shift.row, move(cell).column + shift.column, 0}));
      if (image_of(all(), symmetry) == all()) found.push_back(symmetry);
    }
    return found;
  }

  std::vector<u64> reached_;
  std::set<Cell> leaps_;
  mutable std::vector<Permutation> symmetries_;  // of the one group that a test asks for
};

inline light::CountOptions any_count_options() {
  light::CountOptions options{.apart = any_in(0, 1) == 0, .partial = any_in(0, 2) == 0};
  options.only = one_of({Only::kAll, Only::kAll, Only::kFewest, Only::kMost});
  if (options.only == Only::kAll && any_in(0, 2) == 0) options.lamps = any_in(0, 6);
  return options;
}

inline Run any_checked_run() {
  Run run = any_run();
  run.verify = any_in(0, 1) == 0;
  return run;
}

}  // namespace gridtally::test
