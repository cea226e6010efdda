#include "render/cairo.hpp"

#include <numbers>

namespace gridtally::render {
namespace {

// Our archive and wheel have a font beside their Cairo, since a machine may have none. Null if it
// is not there. Fontconfig is loaded with Cairo.
cairo_font_face_t* carried_font(const Library& library) {
  const auto file = folder_of_library(library.find("cairo_create")) / "DejaVuSansMono.ttf";
  if (!std::filesystem::exists(file)) return nullptr;
  void* const pattern = reinterpret_cast<void* (*)()>(library.find("FcPatternCreate"))();
  reinterpret_cast<int (*)(void*, const char*, const char*)>(library.find("FcPatternAddString"))(
      pattern, "file", file.c_str());
  return reinterpret_cast<cairo_font_face_t* (*)(void*)>(
      library.find("cairo_ft_font_face_create_for_pattern"))(pattern);
}

}  // namespace

const Cairo& cairo() {
  static const Cairo loaded;
  return loaded;
}

Painter::Painter(cairo_surface_t* surface, const View& view, double scale)
    : surface_(surface), context_(call_.create(surface)), view_(view) {
  call_.scale(context_, scale, scale);
  call_.translate(context_, -view.left, -view.top);
  static cairo_font_face_t* const font = carried_font(call_.library);
  if (font != nullptr)
    call_.set_font_face(context_, font);
  else
    call_.select_font_face(context_, "monospace", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
}

Painter::~Painter() {
  call_.destroy(context_);
  call_.surface_destroy(surface_);
}

bool Painter::shows(const View& box) const {
  return box.right > view_.left && box.left < view_.right && box.bottom > view_.top &&
         box.top < view_.bottom;
}

void Painter::set_colour(Colour colour) {
  call_.set_source_rgb(context_, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                       (colour & 0xFF) / 255.0);
}

void Painter::begin_shape(Colour colour, bool has_hard_edges) {
  constexpr int kMostShapes = 1000;  // a longer path is slower to fill
  if (waiting_style_ != std::pair(colour, has_hard_edges) || waiting_ == kMostShapes) flush();
  waiting_style_ = {colour, has_hard_edges};
  ++waiting_;
  call_.new_sub_path(context_);
}

void Painter::flush() {
  if (std::exchange(waiting_, 0) == 0) return;
  set_colour(waiting_style_.first);
  call_.set_antialias(context_,
                      waiting_style_.second ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
  call_.fill(context_);
}

void Painter::draw(const Polygon& polygon) {
  const auto [left, right] = std::ranges::minmax(polygon.corners, {}, &Spot::x);
  const auto [top, bottom] = std::ranges::minmax(polygon.corners, {}, &Spot::y);
  if (!shows({left.x, top.y, right.x, bottom.y})) return;
  begin_shape(polygon.colour, polygon.has_hard_edges);
  for (const Spot corner : polygon.corners) call_.line_to(context_, corner.x, corner.y);
  call_.close_path(context_);
}

void Painter::draw(const Figure& figure) {
  const View box{1.0 * figure.x, 1.0 * figure.y, 1.0 * figure.x + figure.width,
                 1.0 * figure.y + figure.height};
  if (!shows(box)) return;
  const double x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
  begin_shape(figure.colour, figure.kind == Figure::kDiamond);
  if (figure.kind == Figure::kBox)
    return call_.rectangle(context_, box.left, box.top, figure.width, figure.height);
  if (figure.kind == Figure::kDisc)
    return call_.arc(context_, x, y, figure.width / 2.0, 0, 2 * std::numbers::pi);
  call_.line_to(context_, box.left, y);
  call_.line_to(context_, x, box.top);
  call_.line_to(context_, box.right, y);
  call_.line_to(context_, x, box.bottom);
  call_.close_path(context_);
}

void Painter::draw(const Label& label) {
  const double across = label.width(), down = label.font_size();
  if (!shows({label.x - across, label.y - down / 2, label.x + across, label.y + down / 2})) return;
  flush();
  std::string text = label.text;
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  set_colour(label.colour);
  call_.set_antialias(context_, CAIRO_ANTIALIAS_DEFAULT);
  call_.set_font_size(context_, label.font_size());
  cairo_text_extents_t extents{};
  call_.text_extents(context_, text.c_str(), &extents);
  call_.move_to(context_, label.x - extents.x_advance / 2, label.baseline());
  call_.show_text(context_, text.c_str());
  call_.new_path(context_);
}

void Painter::turn_page() {
  flush();
  call_.show_page(context_);
  const double height = view_.bottom - view_.top;
  call_.translate(context_, 0, -height);
  view_.top += height;
  view_.bottom += height;
}

void Painter::finish() {
  flush();
  const cairo_status_t drawn = call_.status(context_);
  call_.surface_finish(surface_);
  const cairo_status_t status =
      drawn != CAIRO_STATUS_SUCCESS ? drawn : call_.surface_status(surface_);
  if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
  if (status != CAIRO_STATUS_SUCCESS)
    fail<OutputError>("cannot draw the picture: {}", call_.status_to_string(status));
}

}  // namespace gridtally::render
