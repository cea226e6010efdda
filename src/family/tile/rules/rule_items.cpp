#include "family/tile/rules/rule_items.hpp"

namespace gridtally::tile {
namespace {

constexpr cover::Range kAtLeastOnce{.least = 1, .most = cover::kMany};
constexpr cover::Range kAtMostOnce{.least = 0, .most = 1};

// A point in half cells is the sum of two cells, and a symmetry keeps sums.
Cell image_of_point(const Symmetry& image, Cell point) {
  const Cell half{point.row / 2, point.column / 2};
  return image(half) + image(Cell{point.row - half.row, point.column - half.column});
}

}  // namespace

RuleItems::RuleItems(const Problem& problem, const CellItems& cells, cover::Cover& cover)
    : problem_(problem), cells_(cells), cover_(cover) {
  if (problem.rules.tatami) add_corners();
  if (problem.rules.fault_free)
    first_line_ = add_items(lines_.emplace(problem).size(), kAtLeastOnce);
  if (problem.rules.maximal) {
    first_covered_ = add_items(cells.size(), kAtMostOnce);
    add_guesses();
  }
  first_room_ = cover.size();
}

// Returns the first.
u32 RuleItems::add_items(Index count, cover::Range range) {
  cover_.items.insert(cover_.items.end(), count, range);
  return cover_.size() - count;
}

void RuleItems::add_corners() {
  corners_ = Grid<u32>(problem_.board.rows(), problem_.board.columns(), cover::kNone);
  for (Index place = 0; place < corners_.size(); ++place)
    if (cells_around_corner(problem_, cell_at(corners_, place)))
      corners_[place] = add_items(1, {.least = 0, .most = 3});
}

void RuleItems::add_guesses() {
  for (u32 kind = 0; kind < problem_.kinds.size(); ++kind) {
    const Index most = problem_.kinds[kind].most.value_or(0);
    if (most == 0) continue;
    guesses_[kind] = {.choice = add_items(1, {.least = 1, .most = 1}),
                      .used_up = add_items(1, kAtMostOnce),
                      .supply = static_cast<u32>(cover_.supplies.size())};
    cover_.supplies.push_back({.range = {most, 2 * most - 1}, .ceiling = 2 * most});
  }
}

u32 RuleItems::corner_at(Cell cell) const {
  const auto [row, column] = problem_.wrapped(cell);
  return corners_.contains(row, column) ? corners_(row, column) : cover::kNone;
}

void RuleItems::add_corners_met(const std::vector<Cell>& cells, std::vector<u32>& items) const {
  std::vector<u32> touched;
  for (const Cell cell : cells)
    for (const Cell step : {Cell{0, 0}, Cell{0, -1}, Cell{-1, 0}, Cell{-1, -1}})
      touched.push_back(corner_at(cell + step));
  std::ranges::sort(touched);
  cover::for_each_distinct(touched, [&](u32 corner, i32 cells_there) {
    if (corner != cover::kNone && cells_there == 1) items.push_back(corner);
  });
}

void RuleItems::add_met(const Placement& piece, std::vector<u32>& items,
                        std::vector<u32>& supplies) const {
  if (!adds_items_ || problem_.is_gap(piece)) return;
  const std::vector<Cell> cells = problem_.cells(piece);
  if (problem_.rules.tatami) add_corners_met(cells, items);
  if (lines_)
    for (const u32 line : lines_->cutting(piece)) items.push_back(first_line_ + line);
  if (problem_.rules.maximal)
    for (const Cell cell : cells) items.push_back(first_covered_ + cells_.at(cell));
  if (const auto guess = guesses_.find(problem_.kind_of[piece.shape]); guess != guesses_.end())
    supplies.push_back(guess->second.supply);
}

void RuleItems::add_room(const Placement& piece) {
  if (!problem_.rules.maximal || problem_.is_gap(piece)) return;
  const bool is_given =
      problem_.laid && problem_.laid->given_on(problem_.cells(piece)[0]) != nullptr;
  if (!is_given && problem_.kinds[problem_.kind_of[piece.shape]].most != 0) rooms_.push_back(piece);
}

void RuleItems::finish() {
  if (!problem_.rules.maximal) return;
  add_items(std::ssize(rooms_), kAtLeastOnce);
  Adjacency& relays = cover_.relays;
  relays.starts.assign(first_room_ + 1, 0);
  for (const Placement& piece : rooms_) {
    for (const Cell cell : problem_.cells(piece))
      relays.targets.push_back(first_covered_ + cells_.at(cell));
    if (const auto guess = guesses_.find(problem_.kind_of[piece.shape]); guess != guesses_.end())
      relays.targets.push_back(guess->second.used_up);
    relays.end_vertex();
  }
  for (auto& [kind, guess] : guesses_) {
    guess.options = cover_.options.size();
    cover_.add_option(std::vector{guess.choice, guess.used_up});
    const std::vector<u32> some_left(cover_.supplies[guess.supply].range.least, guess.supply);
    cover_.add_option({&guess.choice, 1}, some_left);
  }
}

// A room is judged straight after the last of its cells, when nothing is left to guess.
cover::Order RuleItems::completed(const cover::Order& order) const {
  if (!problem_.rules.maximal) return order;
  std::vector<u32> place_of(order.size());
  for (u32 place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  Adjacency last_places;
  for (const Placement& piece : rooms_) {
    u32 last = 0;
    for (const Cell cell : problem_.cells(piece)) last = std::max(last, place_of[cells_.at(cell)]);
    last_places.add_vertex({&last, 1});
  }
  const Adjacency rooms_after = last_places.reversed(std::ssize(order));
  cover::Order all;
  for (const auto& entry : guesses_) all.push_back(entry.second.choice);
  for (u32 place = 0; place < order.size(); ++place) {
    all.push_back(order[place]);
    for (const u32 room : rooms_after[place]) all.push_back(first_room_ + room);
  }
  return all;
}

void RuleItems::add_line_images(const Symmetry& image, std::vector<u32>& items) const {
  if (!lines_) return;
  std::map<std::array<Cell, 2>, u32> by_ends;
  for (u32 line = 0; line < lines_->size(); ++line) by_ends[lines_->ends(line)] = line;
  for (u32 line = 0; line < lines_->size(); ++line) {
    std::array<Cell, 2> ends = lines_->ends(line);
    for (Cell& end : ends) end = image_of_point(image, end);
    std::ranges::sort(ends);
    items.push_back(first_line_ + by_ends.at(ends));
  }
}

// In the order in which the items were added.
void RuleItems::add_images(const Symmetry& image, cover::Symmetry& symmetry) const {
  std::vector<u32>& items = symmetry.items;
  for (Index place = 0; place < corners_.size(); ++place) {
    if (corners_[place] == cover::kNone) continue;
    const Cell cell = cell_at(corners_, place);
    const Cell point = image_of_point(image, {2 * cell.row + 1, 2 * cell.column + 1});
    items.push_back(corner_at({point.row / 2, point.column / 2}));
  }
  add_line_images(image, items);
  if (!problem_.rules.maximal) return;
  for (const Cell cell : cells_.firsts()) items.push_back(first_covered_ + cells_.at(image(cell)));
  for (const auto& entry : guesses_) {
    const Guess& other = guesses_.at(image.of_kind(entry.first));
    items.insert(items.end(), {other.choice, other.used_up});
    symmetry.options.insert(symmetry.options.end(), {other.options, other.options + 1});
  }
  for (const Placement& piece : rooms_)
    items.push_back(first_room_ +
                    (std::ranges::lower_bound(rooms_, image(piece)) - rooms_.begin()));
}

}  // namespace gridtally::tile
