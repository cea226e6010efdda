// Random reaches, and what they reach by the definition. It shares nothing with lattice/reach.hpp.
#pragma once

#include "support.hpp"

#include <set>

namespace gridtally::test {

struct AnyReach {
  Reach reach;
  std::vector<Cell> rays = {};  // one step of each
  std::vector<Cell> leaps = {};
  Index walk = 0;

  // The other open cells that it reaches from this one.
  std::set<Cell> from(Cell start, const Board& board, Wrap wrap, bool through = false) const {
    const auto step = [&](Cell at, Cell by) -> std::optional<Cell> {
      at = {at.row + by.row, at.column + by.column};
      if (wrap != Wrap::kNone) at.column = (at.column + 9 * board.columns()) % board.columns();
      if (wrap == Wrap::kTorus) at.row = (at.row + 9 * board.rows()) % board.rows();
      const bool is_in_box =
          at.row >= 0 && at.row < board.rows() && at.column >= 0 && at.column < board.columns();
      return (through ? is_in_box : board.open(at.row, at.column)) ? std::optional(at)
                                                                   : std::nullopt;
    };
    std::set<Cell> found{start};
    for (Index round = 0; round < walk; ++round)
      for (const Cell cell : std::set(found))
        for (const Cell by : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}})
          found.insert(step(cell, by).value_or(start));
    for (const Cell by : leaps) found.insert(step(start, by).value_or(start));
    const Index longest = reach.radius.value_or(board.rows() * board.columns());
    for (const Cell by : rays) {
      std::optional<Cell> at = step(start, by);
      for (Index length = 0; length < longest && at; ++length) {
        found.insert(*at);
        at = step(*at, by);
      }
    }
    std::erase_if(found,
                  [&](Cell cell) { return cell == start || !board.open(cell.row, cell.column); });
    return found;
  }
};

inline std::vector<Cell> every_way(Index a, Index b) {
  return {{a, b}, {a, -b}, {-a, b}, {-a, -b}, {b, a}, {b, -a}, {-b, a}, {-b, -a}};
}

inline std::vector<Cell> kings_moves() {
  std::vector<Cell> moves = every_way(0, 1);
  for (const Cell move : every_way(1, 1)) moves.push_back(move);
  return moves;
}

// Most of these are lopsided.
inline AnyReach any_drawn_reach() {
  const Index rows = any_in(1, 3), columns = any_in(1, 4);
  const Cell centre{any_in(0, rows - 1), any_in(0, columns - 1)};
  AnyReach drawn{{""}};
  for (Index r = 0; r < rows; ++r) {
    if (r > 0) drawn.reach.name += '/';
    for (Index c = 0; c < columns; ++c) {
      const char mark = Cell{r, c} == centre ? '*' : one_of({'#', '.'});
      drawn.reach.name += mark;
      if (mark == '#') drawn.leaps.push_back({r - centre.row, c - centre.column});
    }
  }
  return drawn;
}

inline AnyReach any_reach() {
  const auto radius = one_of<std::optional<Index>>({{}, {}, {}, 0, 1, 2, 3});
  const Index a = any_in(0, 3), b = any_in(0, 3);
  switch (any_in(0, 9)) {
    case 0:
      return {.reach = {"rook", radius}, .rays = every_way(0, 1)};
    case 1:
      return {.reach = {"bishop", radius}, .rays = every_way(1, 1)};
    case 2:
      return {.reach = {"queen", radius}, .rays = kings_moves()};
    case 3:
      return {.reach = {"neighbours"}, .leaps = every_way(0, 1)};
    case 4:
      return {.reach = {"king"}, .leaps = kings_moves()};
    case 5:
      return {.reach = {"knight"}, .leaps = every_way(1, 2)};
    case 6:
      return {.reach = {fmt::format("leaper:{},{}", a, b)}, .leaps = every_way(a, b)};
    case 7:
      return {.reach = {fmt::format("steps:{}", a)}, .walk = a};
    default:
      return any_drawn_reach();
  }
}

inline Wrap any_wrap() { return one_of({Wrap::kNone, Wrap::kNone, Wrap::kCylinder, Wrap::kTorus}); }

}  // namespace gridtally::test
