#include "render/picture.hpp"

namespace gridtally::render {
namespace {

constexpr std::size_t kFiguresPerPath = 2000;  // parsers limit an attribute's length

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text)
    safe += c == '&'             ? "&amp;"
            : c == '<'           ? "&lt;"
            : c == '>'           ? "&gt;"
            : c < ' ' || c > '~' ? "?"
                                 : std::string(1, c);
  return safe;
}

std::string outline(const Figure& f) {
  const double across = f.width / 2.0, down = f.height / 2.0;
  if (f.kind == Figure::kBox)
    return fmt::format("M{} {}h{}v{}h{}z", f.x, f.y, f.width, f.height, -f.width);
  if (f.kind == Figure::kDiamond)
    return fmt::format("M{0} {1}l{2} -{3} {2} {3} -{2} {3}z", f.x, f.y + down, across, down);
  return fmt::format("M{0} {1}a{2} {3} 0 1 0 {4} 0a{2} {3} 0 1 0 -{4} 0z", f.x, f.y + down, across,
                     down, f.width);
}

// Those of one colour share a path, which leaves no seams between them.
void write_polygons(std::ostream& out, const std::vector<Polygon>& polygons) {
  for (std::size_t i = 0; i < polygons.size();) {
    const Colour colour = polygons[i].colour;
    out << fmt::format(R"(<path fill="#{:06x}" d=")", colour);
    for (const std::size_t end = std::min(polygons.size(), i + kFiguresPerPath);
         i < end && polygons[i].colour == colour; ++i) {
      for (char before = 'M'; const Spot corner : polygons[i].corners)
        out << fmt::format("{}{:.1f} {:.1f}", std::exchange(before, ' '), corner.x, corner.y);
      out << 'z';
    }
    out << "\"/>\n";
  }
}

}  // namespace

void write_svg(std::ostream& out, const Picture& picture) {
  const std::string size =
      picture.pages == 0
          ? fmt::format(R"(width="{}" height="{}")", picture.width, picture.height)
          : fmt::format(R"(width="{}mm" height="{}mm")", kPageWidth, kPageHeight * picture.pages);
  out << fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" {} viewBox="0 0 {} {}" )", size,
                     picture.width, picture.height)
      << "font-family=\"monospace\" text-anchor=\"middle\">\n";
  if (picture.pages != 0) out << "<style>@page{size:210mm 297mm;margin:0}</style>\n";
  out << fmt::format("<rect width=\"{}\" height=\"{}\" fill=\"#{:06x}\"/>\n", picture.width,
                     picture.height, kPaper);
  write_polygons(out, picture.polygons);
  const std::vector<Figure>& figures = picture.figures;
  for (std::size_t i = 0; i < figures.size();) {
    const Figure& first = figures[i];
    // Crisp edges hide the seams between figures that touch, but can lose a border when scaled
    // down.
    const bool touching = first.kind == Figure::kDiamond ||
                          (first.kind == Figure::kBox && std::min(first.width, first.height) < 6);
    out << fmt::format("<path fill=\"#{:06x}\"{} d=\"", first.colour,
                       touching ? " shape-rendering=\"crispEdges\"" : "");
    for (const std::size_t end = std::min(figures.size(), i + kFiguresPerPath);
         i < end && figures[i].colour == first.colour && figures[i].kind == first.kind; ++i)
      out << outline(figures[i]);
    out << "\"/>\n";
  }
  for (const Label& label : picture.labels)
    out << fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"#{:06x}\">{}</text>\n",
                       label.x, label.baseline(), label.font_size(), label.colour,
                       escaped(label.text));
  out << "</svg>\n";
}

}  // namespace gridtally::render
