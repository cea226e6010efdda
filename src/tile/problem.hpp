// A question about tilings, checked, in the form that the methods take.
#pragma once

#include <gridtally/tile.hpp>

#include "board/cells.hpp"

namespace gridtally::tile {

// Dominoes alone always have these shapes.
constexpr u32 kHorizontal = 0, kVertical = 1;

// Weights over a common denominator. Without weights, every domino weighs 1.
struct WholeWeights {
  std::vector<mpz_class> values{1};
  Grid<u32> horizontal{1, 1}, vertical{1, 1};  // places in `values`
  mpz_class denominator = 1;

  u32 place(const Placement& domino) const {
    const Grid<u32>& grid = domino.shape == kHorizontal ? horizontal : vertical;
    return grid.size() == 1 ? grid[0]
                            : grid(domino.row % grid.rows(), domino.column % grid.columns());
  }
  const mpz_class& of(const Placement& domino) const { return values[place(domino)]; }
  WholeWeights transposed() const {
    return {values, gridtally::transposed(vertical), gridtally::transposed(horizontal),
            denominator};
  }
};

struct Problem {
  Problem(Board whole, const Options& options);

  Board board;
  Wrap wrap;
  std::vector<Shape> shapes;
  bool monominoes = false;
  bool weighted = false;
  WholeWeights weights;
  Modulus mod;
  // Asks a method to go another way than it usually does, as a check on itself.
  bool detour = false;

  bool only_dominoes() const { return !monominoes; }
  bool planar_dominoes() const { return only_dominoes() && wrap == Wrap::kNone; }
  Layout layout(std::vector<Placement> placements, std::string method) const {
    return {board, wrap, shapes, std::move(placements), {std::move(method), ""}};
  }
};

// Every placement that lies on open cells and does not overlap itself, in order.
std::vector<Placement> all_placements(const Problem& problem, Context& context);

// Throws VerifyFailed unless every open cell is covered once, and nothing else is.
void check_tiling(const Layout& tiling, const Problem& problem);

}  // namespace gridtally::tile
