// A board on which pieces are laid and lifted one at a time, in a few bytes a cell.
#pragma once

#include "family/tile/problem.hpp"

namespace gridtally::tile {

// It knows walls, wraps, supplies, weights of 0, given and banned pieces, and the rule tatami. A
// cell goes by its place in reading order. The cells of the given pieces count as walls.
class Floor {
 public:
  // The problem must outlive it.
  explicit Floor(const Problem& problem);

  const Problem& problem() const { return *problem_; }
  // False if a given piece could not be laid, or could in several ways. Nothing else is then of
  // use.
  bool has_all_given() const { return has_all_given_; }

  u32 size() const { return owners_.size() - 1; }
  // Off the board it is size(), which is a wall.
  u32 place_of(Cell cell) const {
    if (!is_inside(cell)) cell = problem_->wrapped(cell);
    return is_inside(cell) ? cell.row * columns_ + cell.column : size();
  }
  u32 place_of(const Placement& piece, Cell offset) const {
    return place_of(Cell{piece.row, piece.column} + offset);
  }
  Cell cell_at(u32 place) const { return {place / columns_, place % columns_}; }
  bool is_wall(u32 place) const { return owners_[place] == kWall; }
  bool is_bare(u32 place) const { return owners_[place] == kBare; }
  // For a cell that is neither.
  Placement piece_on(u32 place) const { return pieces_[owners_[place]]; }
  std::span<const Cell> offsets(u32 shape) const { return problem_->shapes[shape].cells; }
  // The placement that has this offset of the shape on the cell.
  Placement placement_with(u32 shape, Cell offset, Cell cell) const {
    const Cell corner = problem_->wrapped(cell - offset);
    return {static_cast<i32>(corner.row), static_cast<i32>(corner.column), shape};
  }

  Index bare_cells() const { return bare_cells_; }
  Index used(u32 kind) const { return used_[kind]; }
  // The copies that must still be laid, and those that still may.
  Index lack_of(u32 kind) const { return std::max<Index>(kinds()[kind].least - used_[kind], 0); }
  Index stock_of(u32 kind) const { return kinds()[kind].most.value_or(size()) - used_[kind]; }
  // The area of all the copies that must still be laid.
  Index lacking_area() const { return lacking_area_; }

  // With tatami: the corners at which the piece holds just one cell. Each goes by the place of the
  // cell above it and to its left, and can take only so many more such pieces.
  std::vector<u32> lone_corners(const Placement& piece) const;
  Index room_at_corner(u32 corner) const { return kMostAtCorner - crowds_[corner]; }

  bool can_lay(const Placement& piece) const {
    for (const Cell offset : offsets(piece.shape))
      if (!is_bare(place_of(piece, offset))) return false;
    return is_in_stock_[piece.shape] != 0 && (is_plain_ || is_allowed(piece));
  }
  void lay(const Placement& piece);
  void lift(const Placement& piece);
  // With the given ones, ascending.
  std::vector<Placement> pieces() const;

 private:
  static constexpr u32 kWall = UINT32_MAX, kBare = kWall - 1;
  static constexpr Index kMostAtCorner = 3;

  const std::vector<Kind>& kinds() const { return problem_->kinds; }
  bool is_inside(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.column >= 0 && cell.column < columns_;
  }
  bool is_allowed(const Placement& piece) const;
  void restock(u32 kind);
  void account_for(const Placement& piece, int sign);
  void lay_given();

  const Problem* problem_;
  Index rows_;
  Index columns_;
  bool is_plain_;
  bool has_all_given_ = true;
  std::vector<u32> owners_;        // by place: a slot of `pieces_`, or kWall or kBare
  std::vector<Placement> pieces_;  // a free slot has the shape kBare
  std::vector<u32> free_slots_;
  std::vector<Index> used_;         // by kind
  std::vector<u8> is_usable_;       // by shape: it weighs something, and does not overlap itself
  std::vector<u8> is_in_stock_;     // by shape: it is usable, and a copy is left
  std::vector<Form> lone_corners_;  // by shape
  std::vector<u8> crowds_;          // by corner; empty without tatami
  Index bare_cells_ = 0;
  Index lacking_area_ = 0;
};

// Whether a floor can number the board's cells.
inline bool fits_a_floor(const Board& board) { return area(board) <= INT32_MAX; }

}  // namespace gridtally::tile
