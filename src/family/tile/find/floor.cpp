#include "family/tile/find/floor.hpp"

#include "family/tile/features.hpp"

namespace gridtally::tile {
namespace {

Form lone_corners_of(const Form& form) {
  std::map<Cell, int> held;
  for (const Cell cell : form)
    for (const Cell back : {Cell{0, 0}, Cell{0, 1}, Cell{1, 0}, Cell{1, 1}}) ++held[cell - back];
  Form corners;
  for (const auto& [corner, cells] : held)
    if (cells == 1) corners.push_back(corner);
  return corners;
}

}  // namespace

Floor::Floor(const Problem& problem)
    : problem_(&problem),
      rows_(problem.board.rows()),
      columns_(problem.board.columns()),
      is_plain_(is_plain(problem) && problem.is_on_squares()),
      owners_(rows_ * columns_ + 1, kWall),
      used_(problem.kinds.size()),
      is_in_stock_(problem.shapes.size()),
      lone_corners_(problem.shapes.size()),
      crowds_(problem.rules.tatami ? size() : 0) {
  for (Index r = 0; r < rows_; ++r)
    for (Index c = 0; c < columns_; ++c)
      if (problem.board.open(r, c)) owners_[place_of({r, c})] = kBare;
  bare_cells_ = std::ranges::count(owners_, kBare);

  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    const Kind& kind = kinds()[problem.kind_of[shape]];
    Form cells = problem.cells({0, 0, shape});
    std::ranges::sort(cells);
    is_usable_.push_back(kind.weight != 0 && std::ranges::adjacent_find(cells) == cells.end());
    if (problem.rules.tatami && !kind.is_gap)
      lone_corners_[shape] = lone_corners_of(problem.shapes[shape].cells);
  }
  for (u32 kind = 0; kind < kinds().size(); ++kind) {
    lacking_area_ += kinds()[kind].least * kinds()[kind].size();
    restock(kind);
  }
  if (problem.laid) lay_given();
}

void Floor::lay_given() {
  for (const Form& cells : problem_->laid->given()) {
    const std::vector<Placement> twins = problem_->placements_on(cells);
    has_all_given_ = twins.size() == 1 && can_lay(twins[0]);
    if (!has_all_given_) return;
    lay(twins[0]);
    for (const Cell cell : cells) owners_[place_of(cell)] = kWall;
  }
}

std::vector<u32> Floor::lone_corners(const Placement& piece) const {
  std::vector<u32> corners;
  for (const Cell offset : lone_corners_[piece.shape])
    if (const u32 corner = place_of(piece, offset); corner != size()) corners.push_back(corner);
  return corners;
}

// For a piece on bare cells, which no given piece can forbid.
bool Floor::is_allowed(const Placement& piece) const {
  if (!problem_->can_lie(piece)) return false;
  if (problem_->weights.values[problem_->weight_place(piece)] == 0) return false;
  for (const Cell offset : lone_corners_[piece.shape])
    if (const u32 corner = place_of(piece, offset); corner != size() && room_at_corner(corner) <= 0)
      return false;
  const Laid* const laid = problem_->laid.get();
  return laid == nullptr || (laid->banned().empty() && !laid->marks_cells()) ||
         problem_->allows(piece);
}

void Floor::restock(u32 kind) {
  const std::vector<u32>& kind_of = problem_->kind_of;
  const auto [first, end] = std::equal_range(kind_of.begin(), kind_of.end(), kind);
  for (Index shape = first - kind_of.begin(); shape < end - kind_of.begin(); ++shape)
    is_in_stock_[shape] = stock_of(kind) > 0 ? is_usable_[shape] : 0;
}

// With a sign of -1, it is lifted.
void Floor::account_for(const Placement& piece, int sign) {
  const u32 kind = problem_->kind_of[piece.shape];
  const Index cells = std::ssize(offsets(piece.shape));
  const Index lack_before = lack_of(kind);
  used_[kind] += sign;
  lacking_area_ += (lack_of(kind) - lack_before) * cells;
  bare_cells_ -= sign * cells;
  if (stock_of(kind) <= 1) restock(kind);
  for (const u32 corner : lone_corners(piece)) crowds_[corner] += sign;
}

void Floor::lay(const Placement& piece) {
  if (free_slots_.empty()) {
    free_slots_.push_back(pieces_.size());
    pieces_.emplace_back();
  }
  const u32 slot = free_slots_.back();
  free_slots_.pop_back();
  pieces_[slot] = piece;
  for (const Cell offset : offsets(piece.shape)) owners_[place_of(piece, offset)] = slot;
  account_for(piece, 1);
}

void Floor::lift(const Placement& piece) {
  const u32 slot = owners_[place_of(piece, offsets(piece.shape)[0])];
  pieces_[slot].shape = kBare;
  free_slots_.push_back(slot);
  for (const Cell offset : offsets(piece.shape)) owners_[place_of(piece, offset)] = kBare;
  account_for(piece, -1);
}

std::vector<Placement> Floor::pieces() const {
  std::vector<Placement> laid = pieces_;
  std::erase_if(laid, [](const Placement& piece) { return piece.shape == kBare; });
  std::ranges::sort(laid);
  return laid;
}

}  // namespace gridtally::tile
