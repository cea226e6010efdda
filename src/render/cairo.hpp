// Drawing a picture's parts with Cairo. The library is loaded when it is first wanted, since that
// takes longer than most counts do.
#pragma once

#include "render/picture.hpp"
#include "system/module.hpp"

#include <cairo-pdf.h>
#include <cairo.h>

namespace gridtally::render {

struct Cairo {
  Library library{"cairo", 2,
                  "for PNG and PDF; in Debian it is the package libcairo2. SVG needs none"};

  // NOLINTBEGIN(bugprone-macro-parentheses)
#define GRIDTALLY_FUNCTION(name) \
  decltype(&cairo_##name) name = \
      reinterpret_cast<decltype(&cairo_##name)>(library.find("cairo_" #name))
  GRIDTALLY_FUNCTION(arc);
  GRIDTALLY_FUNCTION(close_path);
  GRIDTALLY_FUNCTION(create);
  GRIDTALLY_FUNCTION(destroy);
  GRIDTALLY_FUNCTION(fill);
  GRIDTALLY_FUNCTION(image_surface_create_for_data);
  GRIDTALLY_FUNCTION(line_to);
  GRIDTALLY_FUNCTION(move_to);
  GRIDTALLY_FUNCTION(new_path);
  GRIDTALLY_FUNCTION(new_sub_path);
  GRIDTALLY_FUNCTION(pdf_surface_create_for_stream);
  GRIDTALLY_FUNCTION(pdf_surface_set_metadata);
  GRIDTALLY_FUNCTION(rectangle);
  GRIDTALLY_FUNCTION(scale);
  GRIDTALLY_FUNCTION(select_font_face);
  GRIDTALLY_FUNCTION(set_antialias);
  GRIDTALLY_FUNCTION(set_font_face);
  GRIDTALLY_FUNCTION(set_font_size);
  GRIDTALLY_FUNCTION(set_source_rgb);
  GRIDTALLY_FUNCTION(show_page);
  GRIDTALLY_FUNCTION(show_text);
  GRIDTALLY_FUNCTION(status);
  GRIDTALLY_FUNCTION(status_to_string);
  GRIDTALLY_FUNCTION(surface_destroy);
  GRIDTALLY_FUNCTION(surface_finish);
  GRIDTALLY_FUNCTION(surface_status);
  GRIDTALLY_FUNCTION(text_extents);
  GRIDTALLY_FUNCTION(translate);
  // NOLINTEND(bugprone-macro-parentheses)
#undef GRIDTALLY_FUNCTION
};

const Cairo& cairo();

// A part of a picture, in pixels.
struct View {
  double left, top, right, bottom;
};

// Draws on one surface, which shows this view. What lies outside costs little.
class Painter {
 public:
  // It takes over the surface.
  Painter(cairo_surface_t* surface, const View& view, double scale);
  Painter(const Painter&) = delete;
  ~Painter();

  // Shapes of one colour that follow each other are filled together, which leaves no seams.
  void draw(const Polygon& polygon);
  void draw(const Figure& figure);
  void draw(const Label& label);
  // Fills those that are waiting.
  void flush();
  // Ends the page, and shows the view below on the next.
  void turn_page();
  // Throws if anything has failed.
  void finish();

 private:
  bool shows(const View& box) const;
  void begin_shape(Colour colour, bool has_hard_edges);
  void set_colour(Colour colour);

  const Cairo& call_ = cairo();
  cairo_surface_t* surface_;
  cairo_t* context_;
  View view_;
  std::pair<Colour, bool> waiting_style_;
  int waiting_ = 0;
};

}  // namespace gridtally::render
