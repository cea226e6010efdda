// Pages of A4. A page has a heading, a number at its foot, and between them slots of one size:
//
//   +---------------+
//   |    heading    |   kHead
//   |   1       2   |   a slot is a caption, and a grid under it
//   | [   ]   [   ] |
//   |   3       4   |
//   | [   ]   [   ] |
//   |    page 1     |   kFoot
//   +---------------+
#pragma once

#include "render/picture.hpp"

#include <functional>

namespace gridtally::render {

inline constexpr Colour kBlack = 0;

// A page takes as many grids as it can with cells of the least side, within these bounds.
struct Slots {
  Index rows, columns;  // of a grid, in cells
  Index most_across, most_down;
  Index least_cell, largest_cell;  // in millimetres
};

class Booklet {
 public:
  // In millimetres. The margins leave all of a page on Letter paper too, once it is scaled to fit.
  static constexpr i32 kSideMargin = 10, kHead = 36, kFoot = 18;
  static constexpr i32 kBodyWidth = kPageWidth - 2 * kSideMargin;
  static constexpr i32 kBodyHeight = kPageHeight - kHead - kFoot;

  // It has pixels enough for the cells of these slots. The rules go on the first page.
  Booklet(const Slots& smallest, std::vector<std::string> rules);

  // Throws OverLimit if the cells would be too small to print, or so many of each kind of slot, and
  // so many other pages, are too many for a picture.
  static void require_room(const Slots& first, const Slots& smallest, Index grids,
                           Index other_pages);

  // From a new page on. draw(i, left, top, side) draws a grid with cells of that side, in pixels.
  void add(const Slots& slots, const std::string& heading, const std::vector<std::string>& captions,
           const std::function<void(Index, i32, i32, i32)>& draw);
  // Returns the upper left corner of its body.
  Spot add_page(const std::string& heading);

  i32 pixels(Index millimetres) const;
  // The width of a thin line.
  i32 hairline() const { return zoom_; }

  Picture picture;

 private:
  i32 page_top() const { return picture.height - pixels(kPageHeight); }
  i32 cell_side(const Slots& slots) const;
  void write_line(const std::string& text, Index millimetres_down, i32 dot);

  std::vector<std::string> rules_;
  i32 zoom_ = 1;
};

}  // namespace gridtally::render
