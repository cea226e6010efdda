// Triangles, hexagons and cubes, against their definitions.
#include "family/tile/tileable/tileable.hpp"
#include "formats/laid/laid.hpp"
#include "lattice/any_lattice.hpp"
#include "render/tilings.hpp"
#include "tile/brute_force.hpp"

#include <gridtally/light.hpp>

namespace gridtally::test {
namespace {

using Cutting = std::set<Sites>;

struct Cut {
  Lattice lattice = any_other_lattice();
  Board board = any_board_on(lattice);
  std::set<std::size_t> sizes = one_of<std::set<std::size_t>>({{2}, {2}, {3}, {4}, {2, 3}, {1, 4}});
  tile::Options options{.pieces = "",
                        .orient = one_of({tile::Orient::kFree, tile::Orient::kOneSided})};
  std::vector<Cutting> all;

  Cut() {
    const std::map<Lattice, std::array<const char*, 4>> names{
        {Lattice::kTriangle, {"monomino", "lozenge", "triamonds", "tetriamonds"}},
        {Lattice::kHex, {"monomino", "domino", "trihexes", "tetrahexes"}},
        {Lattice::kCube, {"monomino", "domino", "trominoes", "tetracubes"}}};
    for (const std::size_t size : sizes)
      options.pieces +=
          (options.pieces.empty() ? "" : ",") + std::string(names.at(lattice)[size - 1]);
    Cutting pieces;
    cut_up(sites_of(board), lattice, sizes, pieces, all);
  }

  Cutting cutting_of(const std::vector<std::vector<Cell>>& pieces) const {
    Cutting cutting;
    for (const std::vector<Cell>& cells : pieces) {
      Sites piece;
      for (const Cell cell : cells) piece.insert(site_at(cell, board));
      cutting.insert(piece);
    }
    return cutting;
  }

  Cutting cutting_of(const tile::Layout& tiling) const {
    std::vector<std::vector<Cell>> pieces;
    for (const tile::Placement& piece : tiling.placements) pieces.push_back(tiling.cells(piece));
    return cutting_of(pieces);
  }
};

// The number of classes, under all the motions that bring the board back by a shift.
Index classes_of(const Cut& cut) {
  const Sites sites = sites_of(cut.board);
  const std::vector<Images> motions = motions_keeping(sites, cut.lattice);
  std::set<Cutting> seen;
  Index classes = 0;
  for (const Cutting& cutting : cut.all) {
    if (seen.contains(cutting)) continue;
    ++classes;
    for (const Images& images : motions) {
      Cutting image;
      for (const Sites& piece : cutting) {
        Sites own;
        for (const Site& site : piece)
          own.insert(images[std::distance(sites.begin(), sites.find(site))]);
        image.insert(own);
      }
      seen.insert(image);
    }
  }
  return classes;
}

tile::Options any_options_on(const Board& board) {
  tile::Options options{
      .pieces = one_of({"domino", "domino", "domino:0..2,###", "#.#,domino", "##/#.:0..1,domino"}),
      .orient = one_of({tile::Orient::kFree, tile::Orient::kFree, tile::Orient::kOneSided,
                        tile::Orient::kFixed})};
  if (board.lattice() == Lattice::kHex)
    options.wrap = one_of({Wrap::kNone, Wrap::kNone, Wrap::kCylinder});
  options.gaps = count_open(board) <= 10 && any_in(0, 1) == 0;
  options.rules.maximal = options.gaps && any_in(0, 1) == 0;
  if (any_in(0, 2) == 0) options.piece_weights["domino"] = mpq_class(any_in(1, 3)) / 2;
  const tile::Problem plain(board, options);
  Context context({});
  const std::vector<tile::Placement> all = tile::all_placements(plain, context);
  if (all.empty() || any_in(0, 1) == 0) return options;
  const tile::Placement piece = all[any_in(0, std::ssize(all) - 1)];
  if (!plain.is_gap(piece))
    (any_in(0, 1) == 0 ? options.given : options.banned).push_back(plain.cells(piece));
  return options;
}

}  // namespace

TEST(Lattices, SetsHaveTheirKnownSizes) {
  // OEIS A000577, A000228, A000162 and A038119.
  const auto kinds = [](const char* set, Lattice lattice,
                        tile::Orient orient = tile::Orient::kFree) {
    return tile::kinds_of({.pieces = set, .orient = orient}, {}, lattice).size();
  };
  EXPECT_EQ(kinds("hexiamonds", Lattice::kTriangle), 12U);
  EXPECT_EQ(kinds("heptiamonds", Lattice::kTriangle), 24U);
  EXPECT_EQ(kinds("lozenges", Lattice::kTriangle, tile::Orient::kFixed), 3U);
  EXPECT_EQ(kinds("pentahexes", Lattice::kHex), 22U);
  EXPECT_EQ(kinds("pentacubes", Lattice::kCube, tile::Orient::kOneSided), 29U);
  EXPECT_EQ(kinds("pentacubes", Lattice::kCube), 23U);
  EXPECT_EQ(kinds("soma", Lattice::kCube, tile::Orient::kOneSided), 7U);
}

RC_GTEST_PROP(Lattices, CountsAreThoseOfTheDefinition, ()) {
  const ScopedTuning tuned(any_tuning());
  Cut cut;
  for (const char* const method : {"", "sweep", "search"}) {
    cut.options.method = method;
    RC_ASSERT(tile::count(cut.board, cut.options).value == cut.all.size());
  }
  Sites image = sites_of(cut.board);
  for (i64 turns = any_in(1, 5); turns > 0; --turns)
    image = moved(image, cut.lattice, any_in(0, 1) == 0);
  cut.options.method = "";
  RC_ASSERT(tile::count(board_of(image, cut.lattice), cut.options).value == cut.all.size());
  cut.options.distinct = tile::Group::kAll;
  const Index classes = classes_of(cut);
  RC_ASSERT(tile::count(cut.board, cut.options).value == classes);
  Index listed = 0;
  for (const auto stream = tile::list(cut.board, cut.options); stream();) ++listed;
  RC_ASSERT(listed == classes);
}

RC_GTEST_PROP(Lattices, TilingsAreThoseOfTheDefinitionAndReadBack, ()) {
  const ScopedTuning tuned(any_tuning());
  const Cut cut;
  if (cut.all.empty()) {
    RC_ASSERT_THROWS_AS(tile::find(cut.board, cut.options), tile::NoTiling);
    return;
  }
  for (const tile::Layout& tiling : {tile::find(cut.board, cut.options),
                                     tile::sample(cut.board, any_seed(), cut.options)().value()}) {
    RC_ASSERT(std::ranges::count(cut.all, cut.cutting_of(tiling)) == 1);
    std::stringstream text;
    render::write_tiling(text, tiling, false);
    RC_ASSERT(cut.cutting_of(tile::read_laid_pieces({text}, cut.board, cut.options, {})) ==
              cut.cutting_of(tiling));
  }
}

RC_GTEST_PROP(Lattices, OptionsAgreeWithBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board_on(any_other_lattice());
  const tile::Options options = any_options_on(board);
  const BruteForce all(board, options);
  const Count count = tile::count(board, options, {.verify = true});
  RC_ASSERT(mpq_class(count.value, count.denominator) == all.total);
  if (all.tilings.empty()) return;
  RC_ASSERT(all.tilings.contains(sorted(tile::find(board, options).placements)));
  const tile::Probabilities shares = tile::prob_exact(board, options);
  assert_probabilities(shares, all);
  if (!options.gaps) return;
  Index most = 0;
  for (const auto& entry : all.tilings) {
    Index cells = 0;
    for (const tile::Placement& piece : entry.first)
      cells += std::ssize(shares.layout.cells(piece));
    most = std::max(most, cells);
  }
  RC_ASSERT(tile::max(board, options).value == most);
}

RC_GTEST_PROP(Lattices, LampsAreThoseOfTheDefinition, ()) {
  const ScopedTuning tuned(any_tuning());
  const Lattice lattice = any_other_lattice();
  const Board board = any_board_on(lattice);
  const Sites sites = sites_of(board);
  RC_PRE(sites.size() <= 12U);
  const i64 steps = any_in(1, 2);
  std::vector<u32> lights;
  for (const Site& start : sites) {
    Sites reached{start};
    for (i64 step = 0; step < steps; ++step)
      for (const Site& site : Sites(reached))
        for (const Site& other : touching(site, lattice))
          if (sites.contains(other)) reached.insert(other);
    lights.push_back(0);
    for (const Site& site : reached)
      lights.back() |= 1U << std::distance(sites.begin(), sites.find(site));
  }
  Index sum = 0, whole = 0, fewest = INT64_MAX;
  for (u32 lamps = 0; lamps >> sites.size() == 0; ++lamps) {
    u32 lit = 0;
    for (std::size_t i = 0; i < sites.size(); ++i) lit |= (lamps >> i & 1) * lights[i];
    sum += std::popcount(lit);
    if (std::popcount(lit) != std::ssize(sites)) continue;
    ++whole;
    fewest = std::min<Index>(fewest, std::popcount(lamps));
  }
  const light::Scene scene{.board = board, .reach = {steps == 1 ? "neighbours" : "steps:2"}};
  RC_ASSERT(light::sum(scene).value == sum);
  RC_ASSERT(light::count(scene).value == whole);
  RC_ASSERT(light::min(scene).value == fewest);
}

RC_GTEST_PROP(Lattices, ATileableBoardHasATiling, ()) {
  const Lattice lattice = any_other_lattice();
  const Board shape = Board::shape(lattice == Lattice::kCube ? "3x2x4" : "hexagon:3,2,2", lattice);
  const tile::Options options{.pieces = one_of({"domino", "###"})};
  const Board board = tile::random_tileable(shape, 0.25, any_seed(), options).board;
  RC_ASSERT(std::ranges::includes(sites_of(shape), sites_of(board)));
  RC_ASSERT(tile::count(board, options).value > 0);
}

}  // namespace gridtally::test
