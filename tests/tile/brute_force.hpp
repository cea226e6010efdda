// Every tiling, found one at a time from the definition.
#pragma once

#include "family/tile/features.hpp"
#include "family/tile/problem.hpp"
#include "support.hpp"

#include <array>
#include <map>
#include <set>

namespace gridtally::test {

using Tiling = std::vector<tile::Placement>;

inline Tiling sorted(Tiling tiling) {
  std::ranges::sort(tiling);
  return tiling;
}

class BruteForce {
 public:
  BruteForce(const Board& board, const tile::Options& options)
      : problem_(board, options), options_(options), bare_(cells_of(board)) {
    const tile::Layout layout = problem_.layout({}, "");
    for (i32 r = 0; r < board.rows(); ++r)
      for (i32 c = board.lattice() == Lattice::kTriangle ? -1 : 0; c < board.columns(); ++c)
        for (u32 shape = 0; shape < layout.shapes.size(); ++shape) {
          if (!problem_.can_lie({r, c, shape})) continue;
          const std::vector<Cell> cells = layout.cells({r, c, shape});
          if (std::set(cells.begin(), cells.end()).size() == cells.size() &&
              suits_the_marks(shape, cells) &&
              (problem_.is_gap({r, c, shape}) || !is_among(options.banned, cells)))
            by_first_[std::ranges::min(cells)].push_back({{r, c, shape}, cells});
        }
    extend(0);
  }

  // With their weights, and without those of weight 0. Gaps are no placements here.
  std::map<Tiling, mpq_class> tilings;
  mpq_class total = 0;

 private:
  static bool is_among(const std::vector<std::vector<Cell>>& all, const std::vector<Cell>& cells) {
    return std::ranges::any_of(all, [&](const std::vector<Cell>& each) {
      return std::ranges::is_permutation(each, cells);
    });
  }

  bool suits_the_marks(u32 shape, const std::vector<Cell>& cells) const {
    if (problem_.is_gap({0, 0, shape}))
      return options_.gaps || std::ranges::count(options_.may_stay_bare, cells[0]) > 0;
    const auto& [under, fits] = options_.colours;
    const std::vector<int> colours = problem_.painted(shape).colours;
    for (std::size_t i = 0; i < colours.size(); ++i)
      if (colours[i] != 0 && under.contains(cells[i]) &&
          !fits.contains({colours[i], under.at(cells[i])}))
        return false;
    return true;
  }

  void extend(Index place) {
    while (place < bare_.size() && bare_[place] == 0) ++place;
    if (place == bare_.size()) return keep();
    for (const auto& [placement, cells] : by_first_[cell_at(bare_, place)]) {
      if (!std::ranges::all_of(cells,
                               [&](Cell cell) { return is_open(bare_, cell.row, cell.column); }))
        continue;
      for (const Cell cell : cells) bare_(cell.row, cell.column) = 0;
      laid_.push_back(placement);
      extend(place);
      laid_.pop_back();
      for (const Cell cell : cells) bare_(cell.row, cell.column) = 1;
    }
  }

  Index copies_of(u32 kind) const {
    return std::ranges::count(
        laid_, kind, [&](const tile::Placement& piece) { return problem_.kind_of[piece.shape]; });
  }

  void keep() {
    for (u32 k = 0; k < problem_.kinds.size(); ++k) {
      const Index used = copies_of(k);
      if (used < problem_.kinds[k].least || used > problem_.kinds[k].most.value_or(used)) return;
    }
    Tiling pieces = laid_;
    std::erase_if(pieces, [&](const tile::Placement& piece) { return problem_.is_gap(piece); });
    if (!tile::is_plain(problem_) && !keeps_to_the_rest(pieces)) return;
    mpq_class weight = 1;
    for (const tile::Placement& piece : pieces)
      weight *= problem_.kinds[problem_.kind_of[piece.shape]].weight *
                problem_.weights.values[problem_.weight_place(piece)] /
                problem_.weights.denominator;
    if (weight != 0) tilings[sorted(pieces)] = weight;
    total += weight;
  }

  using Owners = std::map<Cell, tile::Placement>;

  bool keeps_to_the_rest(const Tiling& pieces) const {
    Owners owners;
    for (const tile::Placement& piece : pieces)
      for (const Cell cell : problem_.cells(piece)) owners[cell] = piece;
    for (const std::vector<Cell>& given : options_.given)
      if (!owners.contains(given[0]) || !is_among({given}, problem_.cells(owners[given[0]])))
        return false;
    const tile::Rules& rules = options_.rules;
    return !(rules.tatami && has_four_meeting(owners)) &&
           !(rules.fault_free &&
             (has_fault(pieces, &Cell::row) || has_fault(pieces, &Cell::column))) &&
           !(rules.maximal && has_room(owners));
  }

  bool has_four_meeting(const Owners& owners) const {
    return std::ranges::any_of(owners, [&](const auto& entry) {
      std::set<tile::Placement> meeting;
      for (const Cell step : {Cell{0, 0}, Cell{0, 1}, Cell{1, 0}, Cell{1, 1}})
        if (const auto other = owners.find(problem_.wrapped(entry.first + step));
            other != owners.end())
          meeting.insert(other->second);
      return meeting.size() == 4;
    });
  }

  // A line is named by the row or column before it.
  bool has_fault(const Tiling& pieces, Index Cell::*axis) const {
    const Index side = Cell{bare_.rows(), bare_.columns()}.*axis;
    const bool wraps =
        axis == &Cell::row ? options_.wrap == Wrap::kTorus : options_.wrap != Wrap::kNone;
    std::set<Index> open;
    for (Index place = 0; place < bare_.size(); ++place)
      if (const Cell cell = cell_at(bare_, place); problem_.board.open(cell.row, cell.column))
        open.insert(cell.*axis);
    if (open.empty()) return false;
    std::set<Index> uncut;
    for (Index line = wraps ? 0 : *open.begin(); line < (wraps ? side : *open.rbegin()); ++line)
      uncut.insert(line);
    for (const tile::Placement& piece : pieces)
      for (const Cell offset : problem_.shapes[piece.shape].cells)
        for (Index step = 0; step < offset.*axis; ++step)
          uncut.erase((Cell{piece.row, piece.column}.*axis + step) % side);
    return !uncut.empty();
  }

  bool has_room(const Owners& owners) const {
    const auto is_free = [&](Cell cell) {
      return problem_.board.open(cell.row, cell.column) && !owners.contains(cell);
    };
    for (const auto& entry : by_first_)
      for (const auto& [piece, cells] : entry.second) {
        const u32 kind = problem_.kind_of[piece.shape];
        if (!problem_.is_gap(piece) && std::ranges::all_of(cells, is_free) &&
            copies_of(kind) != problem_.kinds[kind].most)
          return true;
      }
    return false;
  }

  tile::Problem problem_;
  tile::Options options_;
  Cells bare_;
  std::map<Cell, std::vector<std::pair<tile::Placement, std::vector<Cell>>>> by_first_;
  Tiling laid_;
};

inline tile::Weights any_weights(i64 lowest) {
  const auto grid = [&] {
    std::vector rows(any_in(1, 3), std::vector<mpq_class>(any_in(1, 3)));
    for (auto& row : rows)
      for (mpq_class& weight : row) weight = mpq_class(any_in(lowest, 5)) / any_in(1, 3);
    return rows;
  };
  return {grid(), grid()};
}

// Pieces, supplies, gaps, rules, weights, and given and banned pieces, in any mix. Wraps are left
// to the caller, who passes the one that the given pieces are to follow.
inline tile::Options any_puzzle_options(const Board& board, Wrap wrap = Wrap::kNone) {
  constexpr std::array kSets{"domino",          "domino",          "monomino,domino",
                             "L3,domino",       "L3:0..2,domino",  "L3,O4:0..1",
                             "I3,domino:1..3",  "trominoes:0..1",  "2x1:0..2,1x2:0..2",
                             "#.#,domino:0..2", "T4,monomino:0..3"};
  const auto one_in = [](i64 n) { return any_in(1, n) == n; };
  tile::Options options{.pieces = kSets[any_in(0, kSets.size() - 1)], .wrap = wrap};
  if (one_in(5)) options.orient = tile::Orient::kFixed;
  options.gaps = one_in(2);
  options.rules = {
      .tatami = one_in(3), .fault_free = one_in(5), .maximal = options.gaps && one_in(2)};
  const tile::Problem plain(board, options);
  if (one_in(4))
    options.piece_weights[plain.kinds[0].names[0]] = mpq_class(any_in(0, 3)) / any_in(1, 2);
  Context context({});
  std::vector<tile::Placement> all = tile::all_placements(plain, context);
  std::erase_if(all, [&](const tile::Placement& piece) { return plain.is_gap(piece); });
  std::set<Cell> taken;
  for (i64 left = all.empty() || one_in(2) ? 0 : any_in(1, 3); left > 0; --left) {
    const std::vector<Cell> cells = plain.cells(all[any_in(0, std::ssize(all) - 1)]);
    if (one_in(2) || std::ranges::any_of(cells, [&](Cell cell) { return taken.contains(cell); })) {
      options.banned.push_back(cells);
    } else {
      options.given.push_back(cells);
      taken.insert(cells.begin(), cells.end());
    }
  }
  return options;
}

// Single holes, as many black as white, so that there are usually tilings.
inline Board holed(Index rows, Index columns, Index pairs, u64 seed) {
  Cells cells(rows, columns, 1);
  Random random(seed);
  for (Index left = std::min(2 * pairs, cells.size() / 4 * 2) + cells.size() % 2; left > 0;) {
    const Cell at = cell_at(cells, random.below(cells.size()));
    if ((at.row + at.column + left) % 2 == 1 && std::exchange(cells(at.row, at.column), 0) != 0)
      --left;
  }
  return Board(cells);
}

inline Board any_region(Index most) {
  if (any_in(0, 3) == 0) return any_board(most, most);
  const Index rows = any_in(1, most), columns = any_in(1, most), pairs = any_in(0, most / 2);
  return holed(rows, columns, pairs, any_seed());
}

// Pearson's statistic over every tiling must be within five standard deviations of its mean.
inline void expect_fair_samples(const Board& board, const tile::Options& options) {
  const BruteForce all(board, options);
  ASSERT_GT(all.tilings.size(), 5U);
  const double draws = 40.0 * all.tilings.size(), freedom = all.tilings.size() - 1.0;
  std::map<Tiling, double> seen;
  const auto stream = tile::sample(board, 1, options);
  for (int i = 0; i < draws; ++i) ++seen[sorted(stream().value().placements)];
  double statistic = 0;
  for (const auto& [tiling, weight] : all.tilings) {
    const double expected = draws * mpq_class(weight / all.total).get_d();
    statistic += std::pow(seen[tiling] - expected, 2) / expected;
  }
  EXPECT_EQ(seen.size(), all.tilings.size());
  EXPECT_LT(statistic, freedom + 5 * std::sqrt(2 * freedom)) << options.method;
}

inline void assert_probabilities(const tile::Probabilities& result, const BruteForce& all) {
  std::map<tile::Placement, mpq_class> shares;
  for (const auto& [tiling, weight] : all.tilings)
    for (const tile::Placement& piece : tiling) shares[piece] += weight / all.total;
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    const mpq_class& share = shares[result.layout.placements[i]];
    RC_ASSERT(std::abs(result.values[i] - share.get_d()) < 1e-12);
    if (!result.fractions.empty()) RC_ASSERT(result.fractions[i] == share);
  }
  RC_ASSERT(shares.size() == result.values.size());
}

}  // namespace gridtally::test
