// A picture is flat figures and labels, in pixels. Every family draws into one, and each output
// format is written from one.
#pragma once

#include "base/base.hpp"

#include <ostream>

namespace gridtally::render {

using Colour = u32;  // 0xRRGGBB

constexpr Colour kPaper = 0xFFFFFF, kInk = 0x22262B, kBlank = 0xE9ECEF;
constexpr Colour kBlue = 0x2F6FB5, kRed = 0xD9532C, kGreen = 0x3A9E76, kYellow = 0xF2C14E;

// A4, in millimetres.
constexpr i32 kPageWidth = 210, kPageHeight = 297;

// The figure inscribed in a box.
struct Figure {
  enum Kind : u8 { kBox, kDiamond, kDisc } kind;
  Colour colour;
  i32 x, y, width, height;
};

struct Spot {
  float x, y;
};

// Convex, with its corners clockwise.
struct Polygon {
  Colour colour;
  std::vector<Spot> corners;
  // It touches others with no line between, where smooth edges would let the paper show.
  bool has_hard_edges = false;
};

// A line of this width, which reaches a little past its ends.
Polygon stroke(Spot from, Spot to, float width, Colour colour);

// Centred on (x, y), in a font of fixed width. A character takes 6 by 7 dots of `dot` pixels.
struct Label {
  std::string text;
  Colour colour;
  i32 x, y, dot;

  i32 width() const { return 6 * dot * static_cast<i32>(text.size()); }
  double font_size() const { return 9.5 * dot; }
  double baseline() const { return y + 3.5 * dot; }
};

struct Picture {
  i32 width = 0, height = 0;
  std::vector<Figure> figures;
  std::vector<Label> labels;
  // If it is for printing: the sheets of A4 that it is, one below another.
  i32 pages = 0;
  // These lie under the figures.
  std::vector<Polygon> polygons;

  void paste(const Picture& other, i32 x, i32 y);
};

constexpr double kMostPixels = 0x1p28;
// Throws OverLimit past that.
void require_drawable(double width, double height);
// In rows, about as wide as high.
Picture sheet(std::vector<Picture> pictures);

void write_svg(std::ostream& out, const Picture& picture);
// These two load Cairo.
void write_png(std::ostream& out, const Picture& picture);
void write_pdf(std::ostream& out, const Picture& picture);

Colour mixed(Colour from, Colour to, double share);

}  // namespace gridtally::render
