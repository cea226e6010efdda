#include "lattice/reach.hpp"

namespace gridtally {
namespace {

void require_places(const Cells& cells) {
  if (cells.size() > INT32_MAX) throw OverLimit("this is limited to boards of 2^31 cells");
}

}  // namespace

std::optional<u32> open_place(const Cells& cells, Cell from, Cell offset, Wrap wrap) {
  Cell to = from + offset;
  if (wrap != Wrap::kNone) to.column = brought_within(to.column, cells.columns());
  if (wrap == Wrap::kTorus) to.row = brought_within(to.row, cells.rows());
  if (!is_open(cells, to.row, to.column)) return {};
  return to.row * cells.columns() + to.column;
}

Cells cells_passed(const Cells& cells, const Stencil& stencil) {
  return stencil.through ? Cells(cells.rows(), cells.columns(), 1) : cells;
}

Reacher::Reacher(const Cells& cells, Stencil stencil, Wrap wrap)
    : cells_(cells), stencil_(std::move(stencil)), wrap_(wrap), is_found_(cells.size()) {
  require_places(cells);
  if (stencil_.through) box_ = cells_passed(cells, stencil_);
}

void Reacher::add(u32 place) {
  if (is_found_[place]) return;
  is_found_[place] = true;
  found_.push_back(place);
}

void Reacher::follow_ray(u32 start, Cell step) {
  const Cells& passed = stencil_.through ? box_ : cells_;
  u32 at = start;
  for (Index length = 0; length < stencil_.radius; ++length) {
    const std::optional<u32> next = open_place(passed, cell_at(cells_, at), step, wrap_);
    if (!next || *next == start) return;
    at = *next;
    if (cells_[at] != 0) add(at);
  }
}

// Breadth first, so each round finds the cells that are one step farther.
void Reacher::walk() {
  const Geometry& geometry = stencil_.geometry ? *stencil_.geometry : square_geometry();
  std::size_t done = 0;
  for (Index round = 0; round < stencil_.walk && done < found_.size(); ++round)
    for (const std::size_t end = found_.size(); done < end; ++done) {
      const Cell cell = cell_at(cells_, found_[done]);
      for (const Cell step : geometry.steps(cell))
        if (const auto next = open_place(cells_, cell, step, wrap_)) add(*next);
    }
}

std::span<const u32> Reacher::from(u32 place) {
  for (const u32 old : found_) is_found_[old] = false;
  found_.clear();
  add(place);
  for (const Cell axis : stencil_.axes) {
    follow_ray(place, axis);
    follow_ray(place, Cell() - axis);
  }
  const Cell cell = cell_at(cells_, place);
  for (const Cell leap : stencil_.leaps)
    if (const auto to = open_place(cells_, cell, leap, wrap_)) add(*to);
  walk();
  return std::span(found_).subspan(1);
}

// The lines with two ends come first, each from the cell that has none before it. What is left lies
// on loops.
void for_each_line(const Cells& cells, Cell axis, Wrap wrap,
                   const std::function<void(std::span<const u32>, bool)>& visit) {
  require_places(cells);
  Cells left = cells;
  std::vector<u32> line;
  for (const bool is_loop : {false, true})
    for (u32 start = 0; start < cells.size(); ++start) {
      if (left[start] == 0) continue;
      if (!is_loop && open_place(cells, cell_at(cells, start), Cell() - axis, wrap)) continue;
      line.clear();
      for (std::optional<u32> at = start; at && left[*at] != 0;
           at = open_place(cells, cell_at(cells, *at), axis, wrap)) {
        left[*at] = 0;
        line.push_back(*at);
      }
      visit(line, is_loop);
    }
}

}  // namespace gridtally
