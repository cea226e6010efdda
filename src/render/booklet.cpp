#include "render/booklet.hpp"

namespace gridtally::render {
namespace {

// In millimetres.
constexpr i32 kCaption = 8, kGutter = 8;

Index slots_across(const Slots& slots) {
  return std::clamp<Index>(Booklet::kBodyWidth / (slots.columns * slots.least_cell + kGutter), 1,
                           slots.most_across);
}

Index slots_down(const Slots& slots) {
  return std::clamp<Index>(
      Booklet::kBodyHeight / (slots.rows * slots.least_cell + kCaption + kGutter), 1,
      slots.most_down);
}

Index per_page(const Slots& slots) { return slots_across(slots) * slots_down(slots); }

}  // namespace

Booklet::Booklet(const Slots& smallest, std::vector<std::string> rules) : rules_(std::move(rules)) {
  constexpr i32 kLeastCellPixels = 16;  // for a digit in it
  while (cell_side(smallest) < kLeastCellPixels) ++zoom_;
  picture.width = pixels(kPageWidth);
}

void Booklet::require_room(const Slots& first, const Slots& smallest, Index grids,
                           Index other_pages) {
  constexpr Index kLongestSide = 100;  // whose cells are under 2 mm already
  if (std::max(smallest.rows, smallest.columns) > kLongestSide)
    fail<OverLimit>("a booklet is limited to sides of {}", kLongestSide);
  const Booklet booklet(smallest, {});
  const double pages = kMostPixels / booklet.pixels(kPageWidth) / booklet.pixels(kPageHeight);
  const auto fits = [&](Index wanted) {
    return ceil_div(wanted, per_page(first)) + ceil_div(wanted, per_page(smallest)) + other_pages <=
           pages;
  };
  Index most = 0;
  while (fits(most + 1)) ++most;
  if (grids > most)
    fail<OverLimit>("at this size a booklet is limited to {} puzzles; ask for fewer", most);
}

void Booklet::add(const Slots& slots, const std::string& heading,
                  const std::vector<std::string>& captions,
                  const std::function<void(Index, i32, i32, i32)>& draw) {
  const Index across = slots_across(slots);
  const i32 side = cell_side(slots);
  const i32 slot_width = pixels(kBodyWidth) / across;
  const i32 slot_height = pixels(kBodyHeight) / slots_down(slots);
  for (Index i = 0; i < std::ssize(captions); ++i) {
    const Index slot = i % per_page(slots);
    if (slot == 0) add_page(heading);
    const i32 middle = pixels(kSideMargin) + slot % across * slot_width + slot_width / 2;
    const i32 top = page_top() + pixels(kHead) + slot / across * slot_height;
    picture.labels.push_back({captions[i], kBlack, middle, top + pixels(kCaption) / 2, 2 * zoom_});
    draw(i, middle - slots.columns * side / 2, top + pixels(kCaption), side);
  }
}

Spot Booklet::add_page(const std::string& heading) {
  constexpr Index kHeadingAt = 14, kRulesAt = 22, kLineHeight = 5;
  picture.height += pixels(kPageHeight);
  require_drawable(picture.width, picture.height);
  ++picture.pages;
  write_line(heading, kHeadingAt, 3);
  for (Index i = 0; i < std::ssize(rules_) && picture.pages == 1; ++i)
    write_line(rules_[i], kRulesAt + i * kLineHeight, 2);
  write_line(fmt::format("page {}", picture.pages), kPageHeight - kFoot + kLineHeight, 2);
  return {static_cast<float>(pixels(kSideMargin)), static_cast<float>(page_top() + pixels(kHead))};
}

i32 Booklet::pixels(Index millimetres) const {
  constexpr i32 kPixelsPerMillimetre = 5;
  return millimetres * kPixelsPerMillimetre * zoom_;
}

i32 Booklet::cell_side(const Slots& slots) const {
  const Index width = pixels(kBodyWidth / slots_across(slots) - kGutter);
  const Index height = pixels(kBodyHeight / slots_down(slots) - kCaption - kGutter);
  return std::min<Index>({width / slots.columns, height / slots.rows, pixels(slots.largest_cell)});
}

void Booklet::write_line(const std::string& text, Index millimetres_down, i32 dot) {
  picture.labels.push_back(
      {text, kBlack, picture.width / 2, page_top() + pixels(millimetres_down), dot * zoom_});
}

}  // namespace gridtally::render
