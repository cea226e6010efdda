// Rectangles that are laid from the top down leave a skyline: a level for each run of columns. A
// valley is a run that lags behind both its neighbours, so some piece must have a corner in each of
// the valley's top corners. The narrowest valley has the fewest pieces that fit, and is filled
// first. A step costs the same however large the pieces are.
//
//     a a a b b c c c c
//     a a a b b c c c c      The valley under b is 2 wide and 1 deep.
//     a a a . . c c c c
//     . . . . . c c c c
#pragma once

#include "family/tile/find/floor.hpp"

#include <array>

namespace gridtally::tile {

// All that matters of the pieces that have been laid.
struct Skyline {
  // Columns whose first bare cell is in the same row.
  struct Run {
    i32 column, width, level;
  };

  std::vector<Run> runs;
  std::vector<i32> used;  // by kind, without the given ones
  Index spare_cells = 0;  // bare, beyond the area of the required pieces
  // The place of the narrowest valley among the runs. A board with none is tiled.
  std::optional<std::size_t> valley;
};

// The steps from one skyline to the next.
class Bricklayer {
 public:
  // Whether the pieces are all rectangles, on a plane, without rules.
  static bool takes(const Problem& problem);
  // The floor has the given pieces, and no others.
  explicit Bricklayer(Floor floor);

  const Floor& floor() const { return floor_; }
  // Whether a piece may lie anywhere in the box.
  bool is_clear() const { return is_clear_; }
  // The largest first.
  const std::vector<u32>& shapes() const { return largest_first_; }

  // These two are false if that is impossible, or a dead end.
  bool start(Skyline& empty) const;
  bool lay(const Skyline& before, const Placement& piece, Skyline& after) const;
  // In the valley's left corner or its right one. Every tiling has such a piece in each.
  Placement in_corner(const Skyline& skyline, u32 shape, bool is_right) const {
    const Skyline::Run& valley = skyline.runs[skyline.valley.value_or(0)];
    const i32 indent = is_right ? valley.width - bricks_[shape].sides[kAcross] : 0;
    return {valley.level, valley.column + indent, shape};
  }
  // With the given ones, ascending.
  std::vector<Placement> tiling_with(const std::vector<Placement>& laid) const;

 private:
  static constexpr std::size_t kDown = 0, kAcross = 1;

  struct Brick {
    std::array<i32, 2> sides;
    u32 kind;
    Index cells;
    Index lack, stock;  // of its kind, at the start
  };

  static Index copies_of(const Skyline& skyline, const Brick& brick, Index wanted);
  void add_runs(Skyline& skyline, Skyline::Run run) const;
  bool can_fill(const Skyline& skyline, std::size_t axis, i32 length, i32 lines) const;
  bool find_valley(Skyline& skyline) const;

  Floor floor_;
  i32 rows_;
  bool is_clear_;
  std::vector<Brick> bricks_;                         // by shape
  std::array<std::vector<Brick>, 2> shortest_first_;  // by axis
  std::vector<u32> largest_first_;
};

}  // namespace gridtally::tile
