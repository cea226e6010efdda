#include "render/grids.hpp"

#include "family/akari/deduce.hpp"
#include "family/light/rays.hpp"
#include "render/canvas.hpp"
#include "render/terminal.hpp"

namespace gridtally::render {
namespace {

// In pixels. Lines would take too much of a smaller cell.
constexpr i32 kLeastSideWithLines = 10;

// It stays clear of the ink of a wall.
Colour glow(double share) {
  constexpr double kDarkest = 0.25;
  return heat(kDarkest + (1 - kDarkest) * share);
}

i64 spread_of(const Numbers& grid, i64 middle) {
  i64 spread = 1;
  for (const i64 value : grid.values())
    if (value != kWall && value != kUnknown) spread = std::max(spread, std::abs(value - middle));
  return spread;
}

Colour colour_of(i64 value, i64 middle, i64 spread) {
  return value == kWall      ? kInk
         : value == kUnknown ? kYellow
                             : balance(static_cast<double>(value - middle) / spread);
}

}  // namespace

// It has no margin, and its grid lines lie within the cells, so each cell is a block of pixels
// and the picture reads back as a board. Each row is a strip of ink, with paper on its open cells.
Picture draw_board(const Board& board) {
  if (board.lattice() != Lattice::kSquare) {
    Canvas canvas(board);
    canvas.back_all(board);
    canvas.fill_open(board, kBlank);
    return std::move(canvas).finish();
  }
  const i32 side = Canvas::side_for(board.rows(), board.columns());
  const i32 line = side >= kLeastSideWithLines ? 1 : 0;
  Picture picture{static_cast<i32>(board.columns() * side), static_cast<i32>(board.rows() * side)};
  for (i32 r = 0; r < board.rows(); ++r) {
    picture.figures.push_back({Figure::kBox, kInk, 0, r * side, picture.width, side});
    for (i32 c = 0; c < board.columns(); ++c)
      if (board.open(r, c))
        picture.figures.push_back({Figure::kBox, kPaper, c * side + line, r * side + line,
                                   side - 2 * line, side - 2 * line});
  }
  return picture;
}

// Every other picture has a margin, and so does not begin with a strip of ink from edge to edge.
std::optional<i32> cell_size_of(const Picture& picture) {
  if (picture.figures.empty()) return {};
  const Figure& first = picture.figures[0];
  if (first.colour != kInk || first.y != 0 || first.width != picture.width) return {};
  return first.height;
}

Picture draw_lamps(const akari::Attempt& attempt) {
  const akari::Puzzle& puzzle = attempt.puzzle;
  const bool has_clues = std::ranges::max(puzzle.values()) >= 0;
  Canvas canvas(puzzle.rows(), puzzle.columns(), has_clues ? 16 : 1);
  canvas.back({}, puzzle.rows(), puzzle.columns(), kInk);
  const Cells lit = light::shine(akari::open_cells(puzzle), attempt.lamps).lit;
  for (Index i = 0; i < puzzle.size(); ++i) {
    if (puzzle[i] == akari::kOpen)
      canvas.fill(cell_at(puzzle, i), lit[i] != 0 ? mixed(kPaper, kYellow, 0.4) : kPaper);
    if (puzzle[i] >= 0) canvas.write(cell_at(puzzle, i), std::to_string(puzzle[i]), kInk);
  }
  for (const Cell lamp : attempt.lamps) canvas.disc(lamp, kRed);
  return std::move(canvas).finish();
}

// The scale runs over the chances that occur, which are often all near 0 or all near 1.
Picture draw_chances(const Board& board, const Grid<double>& chances, const std::string& title) {
  Canvas canvas(board);
  canvas.back_all(board);
  double least = 1, most = 0;
  for (const double chance : chances.values()) {
    least = std::fmin(least, chance);
    most = std::fmax(most, chance);
  }
  if (least >= most) {
    least = 0;
    most = 1;
  }
  for (Index i = 0; i < chances.size(); ++i)
    if (!std::isnan(chances[i]))
      canvas.fill(cell_at(chances, i), glow((chances[i] - least) / (most - least)));
  canvas.add_scale(glow, fmt::format("{:.5g}", least), title, fmt::format("{:.5g}", most));
  if (canvas.has_squares() && !board.is_rectangle()) canvas.add_key(kInk, "wall");
  return std::move(canvas).finish();
}

Picture draw_array(const Board& board, const Numbers& cells, std::span<const i64> values) {
  constexpr Index kMostKeys = 12;
  const Index size = std::ssize(values);
  const auto colour_at = [&](Index place) {
    if (size > kMostKeys) return glow(place / (size - 1.0));
    return place == 0 ? kBlank : palette(place - 1);
  };
  Canvas canvas(board);
  canvas.back_all(board);
  for (Index i = 0; i < cells.size(); ++i) {
    if (cells[i] == kWall) continue;
    const Colour colour = colour_at(std::ranges::find(values, cells[i]) - values.begin());
    canvas.fill(cell_at(cells, i), colour);
    if (canvas.has_squares()) canvas.write(cell_at(cells, i), std::to_string(cells[i]), colour);
  }
  if (size > kMostKeys)
    canvas.add_scale(glow, std::to_string(values[0]), "value", std::to_string(values.back()));
  for (Index place = 0; place < size && size <= kMostKeys; ++place)
    canvas.add_key(colour_at(place), std::to_string(values[place]));
  return std::move(canvas).finish();
}

Picture draw_heights(const Board& board, const Grid<double>& heights) {
  Canvas canvas(board);
  double least = HUGE_VAL, most = -HUGE_VAL;
  for (const double height : heights.values()) {
    least = std::fmin(least, height);
    most = std::fmax(most, height);
  }
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) {
      if (!board.open(r, c)) continue;
      const std::vector<Cell> corners = geometry_of(board.lattice()).outline({r, c});
      double sum = 0;
      for (const Cell corner : corners) sum += heights(corner.row, corner.column);
      canvas.fill({r, c}, heat((sum / corners.size() - least) / (most - least)));
    }
  canvas.add_scale(heat, fmt::format("{:.4g}", least), "height", fmt::format("{:.4g}", most));
  return std::move(canvas).finish();
}

Picture draw_numbers(const Numbers& grid, i64 middle, const std::string& title) {
  Canvas canvas(grid.rows(), grid.columns());
  const i64 spread = spread_of(grid, middle);
  bool any_below = false;
  for (Index r = 0; r < grid.rows(); ++r)
    for (Index c = 0; c < grid.columns(); ++c) {
      const i64 value = grid(r, c);
      const Colour colour = colour_of(value, middle, spread);
      any_below |= value > kUnknown && value < middle;
      canvas.fill({r, c}, colour);
      if (value != kWall && (value != 0 || middle != 0))
        canvas.write({r, c}, value == kUnknown ? "?" : std::to_string(value), colour);
    }
  canvas.add_scale([&](double share) { return balance(any_below ? 2 * share - 1 : share); },
                   std::to_string(any_below ? middle - spread : middle), title,
                   std::to_string(middle + spread));
  return std::move(canvas).finish();
}

void write_coloured_numbers(std::ostream& out, const Numbers& grid, i64 middle, bool as_signs) {
  const i64 spread = spread_of(grid, middle);
  for (Index i = 0; i < grid.size(); ++i) {
    const i64 value = grid[i];
    const std::string text = value == kWall      ? "#"
                             : value == kUnknown ? "?"
                             : as_signs          ? std::string(1, "-.+"[value + 1])
                                                 : std::to_string(value);
    out << (value == kWall || value == middle ? text
                                              : on_colour(text, colour_of(value, middle, spread)))
        << ((i + 1) % grid.columns() == 0 ? '\n' : ' ');
  }
}

}  // namespace gridtally::render
