#include "family/tile/find/window.hpp"

#include "engine/search/find.hpp"

namespace gridtally::tile {

Window::Window(Floor& floor, u32 centre, Index cells)
    : floor_(floor), lifted_copies_(floor.problem().kinds.size()) {
  gather(centre, cells);
  lift_pieces();
  // The search of a large cover goes along its order, and rows make a shorter front than rings.
  std::ranges::sort(inside_);
  for (u32 item = 0; item < inside_.size(); ++item) items_[inside_[item]] = item;
}

void Window::gather(u32 centre, Index cells) {
  inside_ = {centre};
  items_.emplace(centre, 0);
  for (std::size_t head = 0; head < inside_.size() && std::ssize(inside_) < cells; ++head)
    for (const Cell step : floor_.problem().geometry->steps(floor_.cell_at(inside_[head]))) {
      const u32 next = floor_.place_of(floor_.cell_at(inside_[head]) + step);
      if (!floor_.is_wall(next) && items_.emplace(next, 0).second) inside_.push_back(next);
    }
}

void Window::lift_pieces() {
  for (std::size_t i = 0, nearest = inside_.size(); i < nearest; ++i) {
    if (floor_.is_bare(inside_[i])) continue;
    const Placement piece = floor_.piece_on(inside_[i]);
    floor_.lift(piece);
    lifted_.push_back(piece);
    ++lifted_copies_[floor_.problem().kind_of[piece.shape]];
    for (const Cell offset : floor_.offsets(piece.shape))
      if (const u32 place = floor_.place_of(piece, offset); items_.emplace(place, 0).second)
        inside_.push_back(place);
  }
}

u32 Window::supply_for(std::unordered_map<u32, u32>& supplies, u32 place, Index most) {
  const auto [entry, is_new] = supplies.try_emplace(place, cover_.supplies.size());
  if (is_new) cover_.supplies.push_back({.range = {0, most}, .ceiling = most});
  return entry->second;
}

// A placement is met from each of its items, and is added from the first.
void Window::add_option(const Placement& piece, u32 from_item, const Terms& terms) {
  const u32 kind = floor_.problem().kind_of[piece.shape];
  met_.clear();
  drawn_.assign({kind});
  for (const Cell offset : floor_.offsets(piece.shape)) {
    const u32 place = floor_.place_of(piece, offset);
    const auto item = items_.find(place);
    if (item == items_.end())
      drawn_.push_back(supply_for(cells_beyond_, place, 1));
    else if (item->second < from_item)
      return;
    else
      met_.push_back(item->second);
  }
  for (const u32 corner : floor_.lone_corners(piece))
    drawn_.push_back(supply_for(corners_, corner, floor_.room_at_corner(corner)));
  std::ranges::sort(met_);
  std::ranges::sort(drawn_);
  cover_.add_option(met_, drawn_);
  cover_.urgency.push_back(terms.urgency[kind]);
  placements_.push_back(piece);
}

void Window::lower(const Terms& terms, Context& context) {
  const Problem& problem = floor_.problem();
  cover_.items.resize(inside_.size());
  for (const cover::Range& copies : terms.copies)
    cover_.supplies.push_back({.range = copies, .ceiling = cover_.size()});
  cover_.orders.resize(1);
  cover_.valuations = {std::vector<i32>(inside_.size(), 1), {}};
  for (u32 item = 0; item < inside_.size(); ++item) {
    context.check();
    const Cell cell = floor_.cell_at(inside_[item]);
    cover_.orders[0].push_back(item);
    cover_.valuations[1].push_back(problem.geometry->colour(cell));
    for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
      if (terms.copies[problem.kind_of[shape]].most == 0) continue;
      for (const Cell offset : floor_.offsets(shape))
        if (const Placement piece = floor_.placement_with(shape, offset, cell);
            floor_.can_lay(piece))
          add_option(piece, item, terms);
    }
  }
}

cover::Outcome<std::vector<Placement>> Window::mend(const Terms& terms, i64 patience, Random random,
                                                    i64& work, Context& context) {
  // To make the cover, and the search's tables.
  constexpr i64 kWorkPerWindow = 2000, kWorkPerCellOfOption = 30;
  constexpr double kBytesPerCellOfOption = 40;
  constexpr double kMostCellsOfOptions = 1e7;  // a larger cover is no quick repair
  const auto put_back = [&](cover::Outcome<std::vector<Placement>> failure) {
    for (const Placement& piece : lifted_) floor_.lay(piece);
    return failure;
  };
  work += kWorkPerWindow;
  double cells_of_shapes = 0;
  for (const Shape& shape : floor_.problem().shapes) cells_of_shapes += shape.cells.size();
  if (cells_of_shapes * inside_.size() > kMostCellsOfOptions) return put_back({});
  context.require_memory(kBytesPerCellOfOption * cells_of_shapes * inside_.size(), "the search");
  lower(terms, context);
  cover::Restarts search(cover::Search(cover_, cover_.orders[0], context), random);
  const cover::Outcome<cover::Solution> outcome = search(patience);
  work += search.work() + kWorkPerCellOfOption * std::ssize(cover_.options.targets);
  if (!outcome.found) return put_back({.is_refuted = outcome.is_refuted});
  std::vector<Placement> laid;
  for (const u32 option : *outcome.found) {
    laid.push_back(placements_[option]);
    floor_.lay(laid.back());
  }
  return {.found = std::move(laid)};
}

}  // namespace gridtally::tile
