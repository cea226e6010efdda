#include "family/tile/tileable/tileable.hpp"

#include "support.hpp"

namespace gridtally::test {

namespace {

Index open_on_tileable(Index rows, Index columns, double wall_share, const std::string& pieces) {
  const tile::Layout tiling =
      tile::random_tileable(Board::rectangle(rows, columns), wall_share, 1, {pieces});
  return std::ssize(open_cells(tiling.board));
}

}  // namespace

// Every set of walls is tried, and each area that some tileable board has must be reached.
TEST(Tileable, AgreesWithEverySmallBoard) {
  constexpr Index kRows = 3, kColumns = 3, kCells = kRows * kColumns;
  for (const char* pieces : {"domino", "L3", "I3,O4", "L3:1,domino:0..2", "monomino:1,L4"}) {
    std::set<Index> areas;
    for (u32 mask = 1; mask < 1U << kCells; ++mask) {
      Cells cells(kRows, kColumns);
      for (Index i = 0; i < kCells; ++i) cells[i] = mask >> i & 1;
      if (!areas.contains(std::popcount(mask)) && tile::count(Board(cells), {pieces}).value > 0)
        areas.insert(std::popcount(mask));
    }
    for (const Index area : areas)
      EXPECT_EQ(open_on_tileable(kRows, kColumns, 1 - 1.0 * area / kCells, pieces), area) << pieces;
  }
}

RC_GTEST_PROP(Tileable, HasATilingByTheCount, ()) {
  const ScopedTuning tuned(any_tuning());
  const tile::Options options{
      .pieces = one_of({"domino", "L3", "tetrominoes", "L3:2,domino", "O4:0..1,I3,monomino:1..2"}),
      .orient = static_cast<tile::Orient>(any_in(0, 2))};
  const Index rows = any_in(4, 7), columns = any_in(4, 7);
  const double wall_share = any_in(45, 100) / 100.0;
  const u64 seed = any_seed();
  const Board board =
      tile::random_tileable(Board::rectangle(rows, columns), wall_share, seed, options).board;
  RC_ASSERT(board.rows() == rows && board.columns() == columns && count_open(board) > 0);
  RC_ASSERT(tile::count(board, options).value > 0);
  RC_ASSERT(
      cells_of(board) ==
      cells_of(
          tile::random_tileable(Board::rectangle(rows, columns), wall_share, seed, options).board));
}

TEST(Tileable, ReachesDenseAndMixedAreas) {
  EXPECT_EQ(open_on_tileable(40, 41, 0, "domino"), 1640);
  EXPECT_EQ(open_on_tileable(20, 20, 0, "L3"), 399);
  EXPECT_EQ(open_on_tileable(30, 30, 0.05, "pentominoes"), 855);
  EXPECT_EQ(open_on_tileable(30, 30, 0.31, "2x2,3x3"), 621);
  EXPECT_EQ(open_on_tileable(6, 10, 0.2, "pentominoes:1"), 60);
}

TEST(Tileable, RefusesSuppliesThatDoNotFit) {
  EXPECT_THROW(open_on_tileable(5, 5, 0.2, "pentominoes:1"), NoSolution);
  EXPECT_THROW(open_on_tileable(3, 3, 0.2, "2x2:2"), NoSolution);
}

}  // namespace gridtally::test
