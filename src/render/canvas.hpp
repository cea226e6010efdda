// Drawing on the cells of a board, with a legend underneath.
#pragma once

#include "render/picture.hpp"

#include <functional>
#include "lattice/geometry/geometry.hpp"

namespace gridtally::render {

class Canvas {
 public:
  // Cells are as large as suits a screen, and at least `least_side` pixels.
  Canvas(Index rows, Index columns, i32 least_side = 1);
  // The same on the board's lattice. Triangles and hexagons take only the calls for one cell, and
  // `fill_together`.
  explicit Canvas(const Board& board, i32 least_side = 1);
  // That size. Throws OverLimit if the picture would be too large.
  static i32 side_for(Index rows, Index columns, i32 least_side = 1);

  // Rows and columns of cells, less a gap at the right and bottom if there is room for one.
  void fill(Cell first, Index rows, Index columns, Colour colour);
  void fill(Cell cell, Colour colour);
  // Triangles or hexagons, in reading order, with one outline round them all.
  void fill_together(std::span<const Cell> cells, Colour colour);
  // Ink under all the cells of a board of squares, or of each layer of cubes.
  void back_all(const Board& board);
  void fill_open(const Board& board, Colour colour);
  bool has_squares() const { return geometry_ == nullptr; }
  // The same with a pixel more all round, to show through the gaps.
  void back(Cell first, Index rows, Index columns, Colour colour);
  void disc(Cell cell, Colour colour);
  // The same as `fill`, but under any lines.
  void underlay(Cell cell, Colour colour);
  // From the middle of one cell, this share of the way to that of the other.
  void line(Cell from, Cell to, float share, Colour colour);
  // On the edge between a cell and the next one down or across.
  void diamond(Cell cell, bool down, Colour colour);
  // In ink or white, whichever shows on `behind`. Left out if it does not fit.
  void write(Cell cell, const std::string& text, Colour behind);

  void add_key(Colour colour, const std::string& meaning);
  void add_scale(const std::function<Colour(double)>& colour_at, const std::string& low,
                 const std::string& title, const std::string& high);
  void add_caption(const std::string& text);
  Picture finish() &&;

 private:
  // Makes room for a line of legend, and returns the height of its middle.
  i32 add_line(i32 width);

  Spot spot_of(Cell corner) const;
  Spot middle_of(Cell cell) const;

  Picture picture_;
  i32 side_, gap_, dot_;
  // For triangles and hexagons.
  const Geometry* geometry_ = nullptr;
  Cell least_corner_;
  Spot unit_{};  // the pixels to a step on the grid of corners
  std::vector<Polygon> outlines_;
};

// From dark at 0 to bright at 1, readable in grey too.
Colour heat(double share);
// Blue at -1, blank at 0, red at 1.
Colour balance(double share);
// The first four are the dominoes'.
Colour palette(Index i);

}  // namespace gridtally::render
