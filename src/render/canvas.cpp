#include "render/canvas.hpp"

#include <array>

namespace gridtally::render {
namespace {

constexpr i32 kMargin = 12;

}  // namespace

i32 Canvas::side_for(Index rows, Index columns, i32 least_side) {
  constexpr Index kScreen = 1200, kLargestSide = 40;
  i32 side = std::clamp<Index>(kScreen / std::max(rows, columns), least_side, kLargestSide);
  side += side % 2 * (least_side > 1 ? 1 : 0);  // so that a half cell is whole pixels
  require_drawable(1.0 * columns * side, 1.0 * rows * side);
  return side;
}

Canvas::Canvas(Index rows, Index columns, i32 least_side)
    : side_(side_for(rows, columns, least_side)) {
  gap_ = side_ >= 20 ? 2 : side_ >= 5 ? 1 : 0;
  picture_.width = columns * side_ + 2 * kMargin - gap_;
  picture_.height = rows * side_ + 2 * kMargin - gap_;
  dot_ = std::max(2, picture_.width / 500);
}

Canvas::Canvas(const Board& board, i32 least_side)
    : Canvas(board.rows(), board.columns(), least_side) {
  if (board.lattice() == Lattice::kSquare || board.lattice() == Lattice::kCube) return;
  geometry_ = &geometry_of(board.lattice());
  Cell most;
  least_corner_ = {INT64_MAX, INT64_MAX};
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) {
      // Only the ends of a run of open cells can stick out.
      if (!board.open(r, c) || (board.open(r, c - 1) && board.open(r, c + 1) &&
                                board.open(r - 1, c) && board.open(r + 1, c)))
        continue;
      for (const Cell corner : geometry_->outline({r, c})) {
        least_corner_ = {std::min(least_corner_.row, corner.row),
                         std::min(least_corner_.column, corner.column)};
        most = {std::max(most.row, corner.row), std::max(most.column, corner.column)};
      }
    }
  least_corner_ = std::min(least_corner_, most);
  constexpr Index kLeastSide = 3;  // a smaller cell has no shape
  const auto [height, width] = geometry_->outline_units();
  const Cell size = most - least_corner_;
  side_ = side_for(1 + static_cast<Index>(size.row * height),
                   1 + static_cast<Index>(size.column * width), kLeastSide);
  gap_ = side_ >= 20 ? 2 : side_ >= 9 ? 1 : 0;
  unit_ = {static_cast<float>(side_ * width), static_cast<float>(side_ * height)};
  picture_.width = static_cast<i32>(spot_of(most).x) + kMargin;
  picture_.height = static_cast<i32>(spot_of(most).y) + kMargin;
  dot_ = std::max(2, picture_.width / 500);
}

Spot Canvas::spot_of(Cell corner) const {
  const Cell from_least = corner - least_corner_;
  return {kMargin + unit_.x * from_least.column, kMargin + unit_.y * from_least.row};
}

Spot Canvas::middle_of(Cell cell) const {
  const auto middle = [&](Index i) { return kMargin + i * side_ + (side_ - gap_) / 2.0F; };
  if (has_squares()) return {middle(cell.column), middle(cell.row)};
  const std::vector<Cell> corners = geometry_->outline(cell);
  Spot mean{};
  for (const Cell corner : corners)
    mean = {mean.x + spot_of(corner).x / corners.size(),
            mean.y + spot_of(corner).y / corners.size()};
  return mean;
}

void Canvas::underlay(Cell cell, Colour colour) {
  if (!has_squares()) return fill(cell, colour);
  const auto [x, y] = middle_of(cell);
  const float half = (side_ - gap_) / 2.0F;
  picture_.polygons.push_back(
      {colour,
       {{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}}});
}

void Canvas::line(Cell from, Cell to, float share, Colour colour) {
  const Spot start = middle_of(from), end = middle_of(to);
  const Spot reached{start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)};
  const bool is_leap = std::hypot(end.x - start.x, end.y - start.y) > 1.2F * side_;
  outlines_.push_back(
      stroke(start, reached, std::max(1.0F, side_ / (is_leap ? 12.0F : 5.0F)), colour));
}

void Canvas::fill(Cell cell, Colour colour) {
  has_squares() ? fill(cell, 1, 1, colour) : fill_together({&cell, 1}, colour);
}

void Canvas::fill_together(std::span<const Cell> cells, Colour colour) {
  for (const Cell cell : cells) {
    Polygon& face = picture_.polygons.emplace_back(Polygon{colour, {}, gap_ == 0});
    for (const Cell corner : geometry_->outline(cell)) face.corners.push_back(spot_of(corner));
    const std::span<const Cell> steps = geometry_->steps(cell);
    for (std::size_t side = 0; side < steps.size() && gap_ > 0; ++side)
      if (!std::ranges::binary_search(cells, cell + steps[side]))
        outlines_.push_back(stroke(face.corners[side], face.corners[(side + 1) % steps.size()],
                                   0.75F * gap_, kInk));
  }
}

void Canvas::back_all(const Board& board) {
  const Index stride = (board.columns() + 1) / board.layers();
  for (Index layer = 0; layer < board.layers() && has_squares(); ++layer)
    back({0, layer * stride}, board.rows(), stride - 1, kInk);
}

void Canvas::fill_open(const Board& board, Colour colour) {
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) fill({r, c}, colour);
}

Picture Canvas::finish() && {
  std::ranges::move(outlines_, std::back_inserter(picture_.polygons));
  return std::move(picture_);
}

void Canvas::fill(Cell first, Index rows, Index columns, Colour colour) {
  const auto pixels = [&](Index cells) { return static_cast<i32>(cells * side_); };
  picture_.figures.push_back({Figure::kBox, colour, kMargin + pixels(first.column),
                              kMargin + pixels(first.row), pixels(columns) - gap_,
                              pixels(rows) - gap_});
}

void Canvas::back(Cell first, Index rows, Index columns, Colour colour) {
  fill(first, rows, columns, colour);
  Figure& box = picture_.figures.back();
  box = {Figure::kBox,         colour, box.x - gap_, box.y - gap_, box.width + 2 * gap_,
         box.height + 2 * gap_};
}

void Canvas::disc(Cell cell, Colour colour) {
  if (!has_squares()) {
    const Spot middle = middle_of(cell);
    const i32 size = std::max(2, side_ * static_cast<i32>(geometry_->steps(cell).size() + 1) / 10);
    picture_.figures.push_back({Figure::kDisc, colour,
                                static_cast<i32>(std::lround(middle.x - size / 2.0)),
                                static_cast<i32>(std::lround(middle.y - size / 2.0)), size, size});
    return;
  }
  fill(cell, colour);
  Figure& box = picture_.figures.back();
  const i32 inset = side_ / 6;
  if (side_ >= 5)
    box = {Figure::kDisc,         colour, box.x + inset, box.y + inset, box.width - 2 * inset,
           box.height - 2 * inset};
}

void Canvas::diamond(Cell cell, bool down, Colour colour) {
  fill(cell, colour);
  Figure& box = picture_.figures.back();
  box = {Figure::kDiamond,
         colour,
         box.x + (down ? 0 : side_ / 2) - gap_ / 2,
         box.y + (down ? side_ / 2 : 0) - gap_ / 2,
         side_,
         side_};
}

void Canvas::write(Cell cell, const std::string& text, Colour behind) {
  const i32 dot = std::min<i32>(side_ / 12, (side_ - gap_ - 1) / (6 * std::ssize(text)));
  const bool dark = 3 * (behind >> 16) + 6 * (behind >> 8 & 0xFF) + (behind & 0xFF) < 1400;
  const auto middle = [&](Index i) {
    return static_cast<i32>(kMargin + i * side_ + (side_ - gap_) / 2);
  };
  if (dot > 0)
    picture_.labels.push_back(
        {text, dark ? kPaper : kInk, middle(cell.column), middle(cell.row), dot});
}

i32 Canvas::add_line(i32 width) {
  picture_.width = std::max(picture_.width, width + 2 * kMargin);
  picture_.height += 12 * dot_;
  return picture_.height - 6 * dot_ - kMargin / 2;
}

void Canvas::add_key(Colour colour, const std::string& meaning) {
  Label label{meaning, kInk, 0, 0, dot_};
  label.y = add_line(12 * dot_ + label.width());
  label.x = kMargin + 12 * dot_ + label.width() / 2;
  picture_.figures.push_back(
      {Figure::kBox, colour, kMargin, label.y - 4 * dot_, 8 * dot_, 8 * dot_});
  picture_.labels.push_back(label);
}

void Canvas::add_caption(const std::string& text) {
  Label label{text, kInk, 0, 0, dot_};
  label.y = add_line(label.width());
  label.x = kMargin + label.width() / 2;
  picture_.labels.push_back(label);
}

void Canvas::add_scale(const std::function<Colour(double)>& colour_at, const std::string& low,
                       const std::string& title, const std::string& high) {
  constexpr i32 kSteps = 50;
  const Label middle{title, kInk, 0, 0, dot_};
  Label first{low, kInk, 0, 0, dot_}, last{high, kInk, 0, 0, dot_};
  const i32 step = std::max<i32>(
      3 * dot_,
      ceil_div(middle.width() + 2 * std::max(first.width(), last.width()) + 12 * dot_, kSteps));
  const i32 bar = add_line(step * kSteps);
  for (i32 i = 0; i < kSteps; ++i)
    picture_.figures.push_back({Figure::kBox, colour_at(i / (kSteps - 1.0)), kMargin + i * step,
                                bar - 4 * dot_, step, 8 * dot_});
  first.y = last.y = add_line(0);
  first.x = kMargin + first.width() / 2;
  last.x = kMargin + step * kSteps - last.width() / 2;
  picture_.labels.insert(picture_.labels.end(),
                         {first, {title, kInk, kMargin + step * kSteps / 2, first.y, dot_}, last});
}

Colour heat(double share) {
  constexpr std::array<Colour, 5> kStops{0x1B1F4B, kBlue, 0x4FB596, 0xD8D55A, 0xFFF6C8};
  const double place = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const auto stop = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  return mixed(kStops[stop], kStops[stop + 1], place - stop);
}

Colour balance(double share) {
  return mixed(kBlank, share < 0 ? kBlue : kRed, std::min(std::abs(share), 1.0));
}

Colour palette(Index i) {
  constexpr std::array<Colour, 12> kColours{kBlue,    kYellow,  kRed,     kGreen,
                                            0x8E6BB8, 0x6CC3D5, 0xE58FB1, 0xA9C853,
                                            0xA9714B, 0xF29A4A, 0x7F8C99, 0xB5B9F0};
  const Index round = i / std::ssize(kColours) % 3;
  return mixed(kColours[i % kColours.size()], round == 1 ? kPaper : kInk, round == 0 ? 0 : 0.35);
}

}  // namespace gridtally::render
