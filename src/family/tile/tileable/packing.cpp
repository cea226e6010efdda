#include "family/tile/tileable/packing.hpp"

namespace gridtally::tile {

Packing::Packing(const Problem& problem, Index rows, Index columns)
    : problem_(&problem),
      owners_(rows, columns, kBare),
      shapes_(rows, columns),
      used_(problem.kinds.size()) {
  for (Index place = 0; place < size(); ++place)
    if (!problem.board.open(place / columns, place % columns)) owners_[place] = kOutside;
  room_ = std::ranges::count(owners_.values(), kBare);
  for (const Shape& shape : problem.shapes) {
    std::vector<Index>& offsets = offsets_.emplace_back();
    for (const Cell cell : shape.cells)
      offsets.push_back(cell.row * columns + cell.column - shape.cells[0].column);
    first_columns_.push_back(std::ranges::min(shape.cells, {}, &Cell::column).column);
    last_corners_.push_back(
        {shape.cells.back().row, std::ranges::max(shape.cells, {}, &Cell::column).column});
  }
  for (const Kind& kind : problem.kinds) all_required_ += kind.least * kind.size();
}

std::vector<Packing::Laid> Packing::pieces() const {
  std::vector<Laid> all;
  for (Index place = 0; place < size(); ++place)
    if (owners_[place] == place) all.push_back(piece_on(place));
  return all;
}

bool Packing::is_required(u32 shape) const {
  const u32 kind = problem_->kind_of[shape];
  return used_[kind] < problem_->kinds[kind].least;
}

bool Packing::can_lay(Laid piece, Index most_area) const {
  ++work_;
  const Cell first = cell_at(owners_, piece.place);
  const Index left = first.column - problem_->shapes[piece.shape].cells[0].column;
  const Cell last = last_corners_[piece.shape];
  if (left + first_columns_[piece.shape] < 0 ||
      !owners_.contains(first.row + last.row, left + last.column))
    return false;
  if (!problem_->can_lie({static_cast<i32>(first.row), static_cast<i32>(left), piece.shape}))
    return false;
  for (const Index offset : offsets_[piece.shape]) {
    ++work_;
    if (!is_bare(piece.place + offset)) return false;
  }
  const u32 kind = problem_->kind_of[piece.shape];
  if (used_[kind] == problem_->kinds[kind].most) return false;
  return is_required(piece.shape) ||
         score_.covered + missing() + problem_->kinds[kind].size() <= most_area;
}

void Packing::lay(Laid piece) {
  const Index area = std::ssize(offsets_[piece.shape]);
  if (is_required(piece.shape)) score_.required += area;
  score_.covered += area;
  work_ += area;
  ++used_[problem_->kind_of[piece.shape]];
  shapes_[piece.place] = piece.shape;
  for (const Index offset : offsets_[piece.shape])
    owners_[piece.place + offset] = static_cast<i32>(piece.place);
}

void Packing::lift(Laid piece) {
  const Index area = std::ssize(offsets_[piece.shape]);
  --used_[problem_->kind_of[piece.shape]];
  if (is_required(piece.shape)) score_.required -= area;
  score_.covered -= area;
  for (const Index offset : offsets_[piece.shape]) owners_[piece.place + offset] = kBare;
}

}  // namespace gridtally::tile
