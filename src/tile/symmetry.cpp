#include "tile/cover.hpp"

namespace gridtally::tile {
namespace {

// What to add to a turned box of this far corner, to bring it back to (0, 0).
Cell shift_for(Cell far, int symmetry) {
  const Cell image = turned(far, symmetry);
  return {std::max<Index>(-image.row, 0), std::max<Index>(-image.column, 0)};
}

bool keeps_board(const Symmetry& image, const Board& board) {
  for (const Cell corner : {Cell{}, Cell{board.rows() - 1, board.columns() - 1}})
    if (image(corner).row >= board.rows() || image(corner).column >= board.columns()) return false;
  for (Index r = 0; r < board.rows() && !board.is_rectangle() && !board.is_aztec(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (const Cell to = image(Cell{r, c}); board.open(r, c) != board.open(to.row, to.column))
        return false;
  return true;
}

}  // namespace

Symmetry::Symmetry(const Problem& problem, int symmetry)
    : symmetry_(symmetry),
      shift_(shift_for({problem.board.rows() - 1, problem.board.columns() - 1}, symmetry)) {
  for (const Shape& shape : problem.shapes) {
    const auto image =
        std::ranges::find(problem.shapes, turned(shape.cells, symmetry), &Shape::cells);
    shapes_.push_back(image == problem.shapes.end() ? UINT32_MAX : image - problem.shapes.begin());
    corners_.push_back(
        shift_for({shape.cells.back().row, std::ranges::max(shape.cells, {}, &Cell::column).column},
                  symmetry));
  }
}

Cell Symmetry::operator()(Cell cell) const {
  const Cell image = turned(cell, symmetry_);
  return {image.row + shift_.row, image.column + shift_.column};
}

Placement Symmetry::operator()(const Placement& piece) const {
  const Cell at = (*this)(Cell{piece.row, piece.column}), corner = corners_[piece.shape];
  return {static_cast<i32>(at.row - corner.row), static_cast<i32>(at.column - corner.column),
          shapes_[piece.shape]};
}

std::vector<int> symmetries_of(const Problem& problem, std::optional<u32> kept) {
  std::vector<int> found{0};
  for (int symmetry = 1; symmetry < 8 && problem.distinct != Group::kNone; ++symmetry) {
    if ((problem.distinct == Group::kRotations && symmetry >= 4) ||
        (problem.distinct == Group::kRectangle && symmetry % 2 == 1))
      continue;
    const Symmetry image(problem, symmetry);
    bool keeps = image.keeps_shapes() && keeps_board(image, problem.board);
    for (u32 shape = 0; shape < problem.shapes.size() && keeps; ++shape) {
      const u32 from = problem.kind_of[shape], to = problem.kind_of[image.shape(shape)];
      keeps = problem.kinds[from].least == problem.kinds[to].least &&
              problem.kinds[from].most == problem.kinds[to].most && (from != kept || to == from);
    }
    if (keeps) found.push_back(symmetry);
  }
  return found;
}

}  // namespace gridtally::tile
