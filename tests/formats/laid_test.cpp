// A tiling's text and its JSON, read back.
#include "formats/laid/laid.hpp"

#include "family/tile/problem.hpp"
#include "formats/tilings.hpp"
#include "render/tilings.hpp"
#include "support.hpp"

#include <set>

namespace gridtally::test {
namespace {

std::multiset<Form> as_forms(const tile::CellLists& pieces) {
  std::multiset<Form> forms;
  for (Form cells : pieces) {
    std::ranges::sort(cells);
    forms.insert(std::move(cells));
  }
  return forms;
}

std::string text_of_tiling(const tile::Layout& tiling) {
  std::ostringstream out;
  render::write_tiling(out, tiling, false);
  return out.str();
}

std::multiset<Form> read_back(const std::string& text, const Board& board,
                              const tile::Options& options) {
  std::istringstream stream(text);
  return as_forms(tile::read_laid_pieces({stream}, board, options, {}));
}

// As a person would do it, in the text.
std::string with_cells_erased(const std::string& text, const std::vector<Cell>& erased) {
  std::vector<Tokens> rows;
  for (const std::string_view line : parts_of(text, '\n'))
    split_characters(line, rows.emplace_back());
  for (const Cell cell : erased) rows[cell.row][cell.column] = ".";
  std::string left;
  for (const Tokens& row : rows) {
    for (const std::string_view mark : row) left += mark;
    left += '\n';
  }
  return left;
}

// Placements in a random order, each laid if there is room.
tile::Layout any_packing(const tile::Problem& problem) {
  Context context({});
  std::vector<tile::Placement> all = tile::all_placements(problem, context);
  Random(any_seed()).shuffle(all);
  std::set<Cell> covered;
  std::vector<tile::Placement> laid;
  for (const tile::Placement& piece : all) {
    const std::vector<Cell> cells = problem.cells(piece);
    if (std::ranges::any_of(cells, [&](Cell cell) { return covered.contains(cell); })) continue;
    covered.insert(cells.begin(), cells.end());
    laid.push_back(piece);
  }
  return problem.layout(std::move(laid), "");
}

RC_GTEST_PROP(Laid, HalfErasedTextComesBackPieceByPiece, ()) {
  const Board board = any_board(7, 7);
  const tile::Options options{
      .pieces = one_of({"domino", "monomino,domino", "L3,I3,monomino", "pentominoes,domino",
                        "rectangles", "#.#,monomino", "#./.#,domino,L3", "#..#/..../.##.,#.#,#",
                        "###/#.#/###,monomino", "heptominoes,V5,monomino"}),
      .orient = static_cast<tile::Orient>(any_in(0, 2)),
      .wrap = one_of({Wrap::kNone, Wrap::kCylinder, Wrap::kTorus})};
  const tile::Layout tiling = any_packing(tile::Problem(board, options));
  tile::CellLists all, kept;
  std::vector<Cell> erased;
  Random random(any_seed());
  for (const tile::Placement& piece : tiling.placements) {
    all.push_back(tiling.cells(piece));
    if (random.below(2) == 0)
      kept.push_back(all.back());
    else
      erased.insert(erased.end(), all.back().begin(), all.back().end());
  }
  const std::string text = text_of_tiling(tiling);
  RC_ASSERT(read_back(text, board, options) == as_forms(all));
  RC_ASSERT(read_back(with_cells_erased(text, erased), board, options) == as_forms(kept));

  std::ostringstream out;
  JsonObject json(out);
  write_pieces(json, tiling);
  json.close();
  RC_ASSERT(read_back(out.str(), board, options) == as_forms(all));
}

// A piece with so many gaps that every cell of the row is within a step of every other.
TEST(Laid, LettersDoNotRunOut) {
  constexpr Index kCells = 60;
  tile::Piece comb{"comb", {{0, 0}}};
  for (Index gap = 2; gap < kCells; ++gap)
    comb.cells.push_back({0, comb.cells.back().column + gap});
  const tile::Options options{.pieces = "monomino", .drawn = {comb}};
  const Board board = Board::rectangle(1, kCells);
  const tile::Layout tiling = tile::find(board, options);
  const std::string text = text_of_tiling(tiling);
  EXPECT_GT(std::ssize(text), kCells + 1);  // so some letters are past ASCII
  EXPECT_EQ(std::ssize(read_back(text, board, options)), kCells);
}

TEST(Laid, TheLibraryReadsADrawingOnAWrap) {
  std::istringstream text(">a<\n.aa\n");
  EXPECT_EQ(tile::read_laid({text}, Board::rectangle(2, 3), Wrap::kCylinder),
            (tile::CellLists{{{0, 1}, {1, 1}, {1, 2}}, {{0, 2}, {0, 0}}}));
}

}  // namespace
}  // namespace gridtally::test
