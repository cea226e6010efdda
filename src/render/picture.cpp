#include "render/picture.hpp"

namespace gridtally::render {

void Picture::paste(const Picture& other, i32 x, i32 y) {
  for (Figure figure : other.figures) {
    figure.x += x;
    figure.y += y;
    figures.push_back(figure);
  }
  for (Polygon polygon : other.polygons) {
    for (Spot& corner : polygon.corners) corner = {corner.x + x, corner.y + y};
    polygons.push_back(std::move(polygon));
  }
  for (Label label : other.labels) {
    label.x += x;
    label.y += y;
    labels.push_back(std::move(label));
  }
  width = std::max(width, x + other.width);
  height = std::max(height, y + other.height);
}

Polygon stroke(Spot from, Spot to, float width, Colour colour) {
  const float scale = width / 2 / std::hypot(to.x - from.x, to.y - from.y);
  const float x = (to.x - from.x) * scale, y = (to.y - from.y) * scale;
  return {colour,
          {{from.x - x / 2 + y, from.y - y / 2 - x},
           {to.x + x / 2 + y, to.y + y / 2 - x},
           {to.x + x / 2 - y, to.y + y / 2 + x},
           {from.x - x / 2 - y, from.y - y / 2 + x}}};
}

void require_drawable(double width, double height) {
  if (width * height > kMostPixels || std::max(width, height) > 1e7)
    throw OverLimit(
        "a picture is limited to 2^28 pixels, and ten million on a side; JSON has no such limit");
}

Picture sheet(std::vector<Picture> pictures) {
  if (pictures.size() == 1) return std::move(pictures[0]);
  Picture whole{1, 1};
  i32 width = 1, height = 1;
  for (const Picture& picture : pictures) {
    width = std::max(width, picture.width);
    height = std::max(height, picture.height);
  }
  const auto across = static_cast<Index>(
      std::ceil(std::sqrt((std::ssize(pictures) + 1e-9) * height / width) - 1e-6));
  require_drawable(1.0 * across * width, 1.0 * ceil_div(std::ssize(pictures), across) * height);
  for (Index i = 0; i < std::ssize(pictures); ++i)
    whole.paste(pictures[i], i % across * width, i / across * height);
  return whole;
}

Colour mixed(Colour from, Colour to, double share) {
  Colour result = 0;
  for (const int shift : {0, 8, 16})
    result |=
        static_cast<Colour>(std::lround(std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, share)))
        << shift;
  return result;
}

}  // namespace gridtally::render
