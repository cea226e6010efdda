#include "render/akari_booklet.hpp"

#include "render/booklet.hpp"

namespace gridtally::render {
namespace {

// Cells are large enough to write in, or else to read.
Slots slots_for(Index rows, Index columns, bool has_lamps) {
  return has_lamps ? Slots{rows, columns, 3, 4, 4, 7} : Slots{rows, columns, 2, 3, 8, 14};
}

void draw_grid(Picture& picture, const akari::Attempt& attempt, bool has_lamps, i32 left, i32 top,
               i32 side, i32 line) {
  const akari::Puzzle& puzzle = attempt.puzzle;
  const auto x_of = [&](Index column) { return static_cast<i32>(left + column * side); };
  const auto y_of = [&](Index row) { return static_cast<i32>(top + row * side); };
  const i32 inner = side - line;
  const i32 border = 3 * line;
  picture.figures.push_back({Figure::kBox, kBlack, left - border, top - border,
                             x_of(puzzle.columns()) - left - line + 2 * border,
                             y_of(puzzle.rows()) - top - line + 2 * border});
  for (Index r = 0; r < puzzle.rows(); ++r)
    for (Index c = 0; c < puzzle.columns(); ++c) {
      if (puzzle(r, c) == akari::kOpen)
        picture.figures.push_back({Figure::kBox, kPaper, x_of(c), y_of(r), inner, inner});
      if (puzzle(r, c) >= 0)
        picture.labels.push_back({std::to_string(puzzle(r, c)), kPaper, x_of(c) + inner / 2,
                                  y_of(r) + inner / 2, side / 10});
    }
  if (!has_lamps) return;
  const i32 inset = side / 5;
  for (const Cell lamp : attempt.lamps)
    picture.figures.push_back({Figure::kDisc, kBlack, x_of(lamp.column) + inset,
                               y_of(lamp.row) + inset, inner - 2 * inset, inner - 2 * inset});
}

}  // namespace

void require_booklet_fits(Index rows, Index columns, Index puzzles) {
  Booklet::require_room(slots_for(rows, columns, false), slots_for(rows, columns, true), puzzles,
                        0);
}

Picture draw_booklet(const std::vector<akari::Attempt>& solved, const std::string& title) {
  const Index rows = solved[0].puzzle.rows(), columns = solved[0].puzzle.columns();
  Booklet booklet(slots_for(rows, columns, true),
                  {"Place lamps to light every white cell. A lamp lights its row and its",
                   "column up to a black cell, and must not light another lamp.",
                   "A number says how many lamps are beside it."});
  for (const bool has_lamps : {false, true}) {
    std::vector<std::string> captions;
    while (captions.size() < solved.size())
      captions.push_back(
          fmt::format("{} {}", has_lamps ? "Solution" : "Puzzle", captions.size() + 1));
    booklet.add(slots_for(rows, columns, has_lamps), has_lamps ? "Solutions" : title, captions,
                [&](Index i, i32 left, i32 top, i32 side) {
                  draw_grid(booklet.picture, solved[i], has_lamps, left, top, side,
                            booklet.hairline());
                });
  }
  return std::move(booklet.picture);
}

}  // namespace gridtally::render
