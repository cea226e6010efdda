// Boards of open cells and walls.
#pragma once

#include <gridtally/grid.hpp>
#include <gridtally/run.hpp>

#include <cstdint>
#include <memory>

namespace gridtally {

/// A cylinder joins the left edge to the right; a torus joins the top to the bottom too.
enum class Wrap { kNone, kCylinder, kTorus };

/// Cheap to copy. A rectangle or an Aztec diamond holds no cells, so it may be of any size.
class Board {
 public:
  /// A cell that is not 0 is open.
  explicit Board(Grid<std::uint8_t> open);
  static Board rectangle(Index rows, Index columns);
  /// The Aztec diamond of this order, in twice as many rows.
  static Board aztec(Index order);
  /// `wall_share` of the cells, rounded, are walls, and every such board is equally likely.
  static Board random(Index rows, Index columns, double wall_share, std::uint64_t seed,
                      const Run& run = {});

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  /// False outside the board.
  bool open(Index row, Index column) const;
  bool is_rectangle() const { return form_ == Form::kRectangle; }
  bool is_aztec() const { return form_ == Form::kAztec; }

 private:
  enum class Form { kRectangle, kAztec, kDrawn };
  Board(Index rows, Index columns, Form form) : rows_(rows), columns_(columns), form_(form) {}

  Index rows_;
  Index columns_;
  Form form_;
  std::shared_ptr<const Grid<std::uint8_t>> open_;
};

}  // namespace gridtally
