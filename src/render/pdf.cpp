#include "render/cairo.hpp"

#include <exception>

namespace gridtally::render {
namespace {

// No exception may pass through Cairo.
struct PdfSink {
  static cairo_status_t write(void* sink, const unsigned char* bytes, unsigned size) {
    PdfSink& self = *static_cast<PdfSink*>(sink);
    try {
      if (!self.thrown) self.out.write(reinterpret_cast<const char*>(bytes), size);
    } catch (...) {
      self.thrown = std::current_exception();
    }
    return CAIRO_STATUS_SUCCESS;
  }

  std::ostream& out;
  std::exception_ptr thrown = {};
};

}  // namespace

// A picture that is not in pages gets one of its own size, as far as readers allow that.
void write_pdf(std::ostream& out, const Picture& picture) {
  constexpr double kPointsPerMillimetre = 72 / 25.4, kPointsPerPixel = 0.75, kLongestSide = 14'400;
  const i32 pages = std::max(picture.pages, 1);
  const double width = picture.width, height = 1.0 * picture.height / pages;
  const double scale = picture.pages > 0
                           ? kPageWidth * kPointsPerMillimetre / width
                           : std::min(kPointsPerPixel, kLongestSide / std::max(width, height));
  PdfSink sink{out};
  cairo_surface_t* const surface =
      cairo().pdf_surface_create_for_stream(PdfSink::write, &sink, scale * width, scale * height);
  // With no date, the same picture gives the same file.
  cairo().pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  Painter painter(surface, {0, 0, width, height}, scale);
  for (i32 page = 0; page < pages; ++page) {
    for (const Polygon& polygon : picture.polygons) painter.draw(polygon);
    for (const Figure& figure : picture.figures) painter.draw(figure);
    for (const Label& label : picture.labels) painter.draw(label);
    painter.turn_page();
  }
  painter.finish();
  if (sink.thrown) std::rethrow_exception(sink.thrown);
}

}  // namespace gridtally::render
