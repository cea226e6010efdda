// The height function of a tiling by dominoes or lozenges (Thurston, Conway's tiling groups, 1990).
//
// Go along a side of a black cell, with the cell on the left. The height rises by 1, unless a piece
// lies across that side: then it falls by one less than the cell has sides. So it comes back to
// itself round any cell. The mean follows in the same way from the chance that a piece lies there.
//
//     0  -1   0        One domino, whose left cell is black.
//     +---+---+
//     |       |
//     +---+---+
//     1   2   1
#include "base/adjacency.hpp"
#include "family/tile/problem.hpp"

namespace gridtally::tile {
namespace {

constexpr Index kMostSides = 4;

// For each side of each cell, the chance that a piece lies across it.
Grid<double> crossings_of(const Layout& layout, std::span<const double> chances) {
  const Board& board = layout.board;
  const Geometry& geometry = geometry_of(board.lattice());
  Grid<double> crossings(board.rows(), kMostSides * board.columns());
  for (std::size_t i = 0; i < layout.placements.size(); ++i) {
    const Placement& piece = layout.placements[i];
    const Form& offsets = layout.shapes[piece.shape].cells;
    for (const int end : {0, 1}) {
      const Cell cell = Cell{piece.row, piece.column} + offsets[end];
      const std::span<const Cell> steps = geometry.steps(cell);
      const Index side = std::ranges::find(steps, offsets[1 - end] - offsets[end]) - steps.begin();
      crossings(cell.row, kMostSides * cell.column + side) = chances.empty() ? 1 : chances[i];
    }
  }
  return crossings;
}

// The corners, with the rise along each side that leaves one.
class Slopes {
 public:
  Slopes(const Layout& layout, std::span<const double> chances)
      : heights_(layout.board.rows() + 1,
                 layout.board.columns() + (layout.board.lattice() == Lattice::kSquare ? 1 : 2),
                 NAN),
        first_side_(heights_.size(), kEnd) {
    const Board& board = layout.board;
    const Geometry& geometry = geometry_of(board.lattice());
    const Grid<double> crossings = crossings_of(layout, chances);
    for (Index r = 0; r < board.rows(); ++r)
      for (Index c = 0; c < board.columns(); ++c) {
        if (!board.open(r, c)) continue;
        const std::vector<Cell> corners = geometry.outline({r, c});
        const Index sides = std::ssize(corners);
        double covered = 0;
        for (Index side = 0; side < sides; ++side) {
          const double crossing = crossings(r, kMostSides * c + side);
          const double rise = geometry.colour({r, c}) * (sides * crossing - 1);
          const Cell other = Cell{r, c} + geometry.steps({r, c})[side];
          add_side(corners[side], corners[(side + 1) % sides], rise);
          if (!board.open(other.row, other.column))
            add_side(corners[(side + 1) % sides], corners[side], -rise);
          covered += crossing;
        }
        if (std::abs(covered - 1) > kSlack) throw BadInput("heights need every cell to be covered");
      }
  }

  // The first corner of each separate part is 0.
  Grid<double> heights() && {
    std::vector<u32> queue;
    for (u32 start = 0; start < heights_.size(); ++start) {
      if (first_side_[start] == kEnd || !std::isnan(heights_[start])) continue;
      heights_[start] = 0;
      queue.assign(1, start);
      for (std::size_t head = 0; head < queue.size(); ++head) spread_from(queue[head], queue);
    }
    return std::move(heights_);
  }

 private:
  static constexpr u32 kEnd = UINT32_MAX;
  static constexpr double kSlack = 0.25;  // a true fault is at least 1

  struct Side {
    u32 to;
    u32 next;  // from the same corner
    double rise;
  };

  void add_side(Cell from, Cell to, double rise) {
    u32& first = first_side_[from.row * heights_.columns() + from.column];
    sides_.push_back({static_cast<u32>(to.row * heights_.columns() + to.column), first, rise});
    first = sides_.size() - 1;
  }

  void spread_from(u32 corner, std::vector<u32>& queue) {
    for (u32 i = first_side_[corner]; i != kEnd; i = sides_[i].next) {
      const double height = heights_[corner] + sides_[i].rise;
      if (std::isnan(heights_[sides_[i].to])) {
        heights_[sides_[i].to] = height;
        queue.push_back(sides_[i].to);
      } else if (std::abs(heights_[sides_[i].to] - height) > kSlack) {
        throw BadInput(
            "the heights are many-valued, since a hole has more cells of one colour than of the "
            "other; ask for the pieces alone");
      }
    }
  }

  Grid<double> heights_;
  std::vector<u32> first_side_;  // by corner
  std::vector<Side> sides_;
};

}  // namespace

void require_heights(const Board& board, Wrap wrap, const std::vector<Shape>& shapes) {
  constexpr double kMostCells = 1 << 28;
  const auto is_pair = [&](const Shape& shape) {
    return shape.cells.size() == 2 &&
           firsts_of_parts(geometry_of(board.lattice()), shape.cells).size() == 1;
  };
  const bool is_flat = board.lattice() == Lattice::kSquare || board.lattice() == Lattice::kTriangle;
  if (!is_flat || !std::ranges::all_of(shapes, is_pair))
    throw BadInput("heights are for dominoes on squares, and for lozenges");
  if (wrap != Wrap::kNone) throw BadInput("heights are many-valued round a wrap");
  if (area(board) > kMostCells) throw OverLimit("heights are limited to 2^28 cells");
}

Grid<double> heights(const Layout& tiling) {
  require_heights(tiling.board, tiling.wrap, tiling.shapes);
  return Slopes(tiling, {}).heights();
}

Grid<double> heights(const Probabilities& probabilities) {
  const Layout& layout = probabilities.layout;
  require_heights(layout.board, layout.wrap, layout.shapes);
  Grid<double> means = Slopes(layout, probabilities.values).heights();
  // Later digits are noise.
  for (double& mean : means.values()) mean = std::round(mean * 1e9) / 1e9 + 0.0;
  return means;
}

}  // namespace gridtally::tile
