// The sets of pieces, and taking pieces out of them.
#include "family/tile/pieces/pieces.hpp"
#include "support.hpp"

namespace gridtally::test {
namespace {

std::size_t size_of_set(const std::string& list, tile::Orient orient = tile::Orient::kFree,
                        tile::Sides sides = {}) {
  return tile::kinds_of({.pieces = list, .orient = orient}, sides).size();
}

// Free, one-sided and fixed polyominoes: OEIS A000105, A000988 and A001168.
TEST(PieceSets, HaveThePublishedSizes) {
  EXPECT_EQ(size_of_set("heptominoes"), 108U);
  EXPECT_EQ(size_of_set("heptominoes", tile::Orient::kOneSided), 196U);
  EXPECT_EQ(size_of_set("heptominoes", tile::Orient::kFixed), 760U);
  EXPECT_EQ(size_of_set("octominoes"), 369U);
  EXPECT_EQ(size_of_set("octominoes", tile::Orient::kOneSided), 704U);
  EXPECT_EQ(size_of_set("octominoes", tile::Orient::kFixed), 2725U);
}

TEST(PieceSets, EachMemberCanBeNamedAlone) {
  for (const tile::Kind& kind : tile::kinds_of(
           {.pieces = "hexominoes,heptominoes,octominoes", .orient = tile::Orient::kOneSided},
           {})) {
    const auto alone =
        tile::kinds_of({.pieces = kind.names[0], .orient = tile::Orient::kOneSided}, {});
    EXPECT_EQ(alone.at(0).forms, kind.forms) << kind.names[0];
  }
  // The numbers are in users' files, so they must not move.
  EXPECT_EQ(size_of_set("hept1,1x7,oct1,1x8"), 2U);
  EXPECT_THROW(size_of_set("hept109"), BadInput);
}

TEST(PieceSets, RectanglesStopAtTheBoard) {
  EXPECT_EQ(size_of_set("rectangles", tile::Orient::kFree, {2, 3}), 5U);
  for (const tile::Orient orient : {tile::Orient::kFree, tile::Orient::kFixed})
    for (const Board& board : {Board::rectangle(3, 4), Board::rectangle(4, 3)})
      EXPECT_EQ(tile::count(board, {.pieces = "rectangles", .orient = orient}).value,
                3164);  // OEIS A116694
  EXPECT_THROW(size_of_set("rectangles", tile::Orient::kFree, {1000, 1000}), OverLimit);
}

TEST(PieceSets, AMinusGoesByShapeAndByOrder) {
  EXPECT_EQ(size_of_set("tetrominoes,-J4"), 4U);
  EXPECT_EQ(size_of_set("tetrominoes,-J4", tile::Orient::kOneSided), 6U);
  EXPECT_EQ(size_of_set("tetrominoes,-2x2,-###/.#."), 3U);
  EXPECT_EQ(size_of_set("hexominoes,-rectangles", tile::Orient::kFree, {6, 6}), 33U);
  EXPECT_EQ(tile::kinds_of({.pieces = "L3:2,-L3,L3:1"}, {}).at(0).most, 1);
  for (const char* list : {"-L3,L3", "L3,-I3", "L3,-L3", "L3,I3,-L3:1", "squares,-2x3"})
    EXPECT_THROW(size_of_set(list), BadInput) << list;
}

TEST(PieceSets, AMinusMayNameWhatOnlyALargerBoardWouldHave) {
  EXPECT_EQ(tile::count(Board::rectangle(2, 2), {.pieces = "squares,-3x3"}).value, 2);
  EXPECT_EQ(tile::count(Board::rectangle(1, 1), {.pieces = "rectangles,-monomino"}).value, 0);
}

}  // namespace
}  // namespace gridtally::test
