// Small pieces are few, and every narrow strip needs them. So a skyline is a dead end if the pieces
// in stock cannot make up the rows of a valley, or the columns below the piece just laid.
#include "family/tile/find/skyline.hpp"

#include "family/tile/features.hpp"

namespace gridtally::tile {
namespace {

bool is_full_rectangle(const Shape& shape) {
  const Cell last = shape.cells.back();
  return std::ssize(shape.cells) == (last.row + 1) * (last.column + 1) &&
         std::ranges::max(shape.cells, {}, &Cell::column).column == last.column;
}

void add_run(Skyline& skyline, Skyline::Run run) {
  if (run.width == 0) return;
  if (!skyline.runs.empty() && skyline.runs.back().level == run.level)
    skyline.runs.back().width += run.width;
  else
    skyline.runs.push_back(run);
}

}  // namespace

bool Bricklayer::takes(const Problem& problem) {
  return problem.is_on_squares() && problem.wrap == Wrap::kNone && has_cells_alone(problem) &&
         fits_a_floor(problem.board) && std::ranges::all_of(problem.shapes, is_full_rectangle);
}

Bricklayer::Bricklayer(Floor floor)
    : floor_(std::move(floor)),
      rows_(static_cast<i32>(floor_.problem().board.rows())),
      is_clear_(floor_.problem().board.is_rectangle() && is_plain(floor_.problem())) {
  const Problem& problem = floor_.problem();
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    const Cell last = floor_.offsets(shape).back();
    const u32 kind = problem.kind_of[shape];
    bricks_.push_back({.sides = {static_cast<i32>(last.row + 1), static_cast<i32>(last.column + 1)},
                       .kind = kind,
                       .cells = problem.kinds[kind].size(),
                       .lack = floor_.lack_of(kind),
                       .stock = floor_.stock_of(kind)});
    largest_first_.push_back(shape);
  }
  std::ranges::sort(largest_first_, {},
                    [&](u32 shape) { return std::pair(-bricks_[shape].cells, shape); });
  for (const std::size_t axis : {kDown, kAcross}) {
    shortest_first_[axis] = bricks_;
    std::ranges::sort(shortest_first_[axis], {},
                      [&](const Brick& brick) { return brick.sides[axis]; });
  }
}

// Up to `wanted`. Those beyond the required ones must fit into the cells that are to spare.
Index Bricklayer::copies_of(const Skyline& skyline, const Brick& brick, Index wanted) {
  const Index used = skyline.used[brick.kind];
  const Index copies = std::min(wanted, brick.stock - used);
  const Index lack = std::max<Index>(brick.lack - used, 0);
  return copies <= lack ? copies : std::min(copies, lack + skyline.spare_cells / brick.cells);
}

// Takes each column on past the walls that it has come to.
void Bricklayer::add_runs(Skyline& skyline, Skyline::Run run) const {
  if (is_clear_) return add_run(skyline, run);
  for (i32 column = run.column; column < run.column + run.width; ++column) {
    i32 level = run.level;
    while (level < rows_ && floor_.is_wall(floor_.place_of({level, column}))) ++level;
    add_run(skyline, {column, 1, level});
  }
}

// False only if the stock surely cannot fill so many lines side by side, each of exactly this
// length along the axis. A piece may stick out sideways.
bool Bricklayer::can_fill(const Skyline& skyline, std::size_t axis, i32 length, i32 lines) const {
  constexpr i32 kWordBits = 64;
  if (length >= kWordBits) return true;
  u64 sums = 1;  // bit n says that some pieces have the length n together
  for (const Brick& brick : shortest_first_[axis]) {
    const i32 side = brick.sides[axis];
    if (side > length) break;
    const Index copies = copies_of(skyline, brick, length);
    for (Index laid = 1; laid <= copies && laid * side <= length; ++laid) sums |= sums << side;
  }
  if ((sums >> length & 1) == 0) return false;
  Index unfilled = Index{length} * lines;
  for (const Brick& brick : shortest_first_[axis]) {
    const i32 side = brick.sides[axis];
    if (side > length || unfilled <= 0) break;
    if ((sums >> (length - side) & 1) != 0)
      unfilled -=
          copies_of(skyline, brick, unfilled) * side * std::min(lines, brick.sides[1 - axis]);
  }
  return unfilled <= 0;
}

// False at a dead end. Among walls, only a valley's first row is surely bare.
bool Bricklayer::find_valley(Skyline& skyline) const {
  const std::vector<Skyline::Run>& runs = skyline.runs;
  skyline.valley.reset();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const i32 left = i == 0 ? rows_ : runs[i - 1].level;
    const i32 right = i + 1 == runs.size() ? rows_ : runs[i + 1].level;
    const i32 depth = std::min(left, right) - runs[i].level;
    if (depth <= 0) continue;
    if (!can_fill(skyline, kAcross, runs[i].width, is_clear_ ? depth : 1)) return false;
    if (!skyline.valley || runs[i].width < runs[*skyline.valley].width) skyline.valley = i;
  }
  return true;
}

// The spare cells never fall below 0, so no piece is lacking once the board is full.
bool Bricklayer::start(Skyline& empty) const {
  const Problem& problem = floor_.problem();
  empty = {.used = std::vector<i32>(problem.kinds.size()),
           .spare_cells = floor_.bare_cells() - floor_.lacking_area()};
  add_runs(empty, {.column = 0, .width = static_cast<i32>(problem.board.columns()), .level = 0});
  return empty.spare_cells >= 0 && find_valley(empty);
}

bool Bricklayer::lay(const Skyline& before, const Placement& piece, Skyline& after) const {
  const Brick& brick = bricks_[piece.shape];
  const auto [height, width] = brick.sides;
  const std::size_t place = before.valley.value_or(0);
  const Skyline::Run valley = before.runs[place];
  if (width > valley.width || height > rows_ - valley.level || copies_of(before, brick, 1) <= 0)
    return false;
  if (!is_clear_ && !floor_.can_lay(piece)) return false;

  after.used = before.used;
  const bool is_required = ++after.used[brick.kind] <= brick.lack;
  after.spare_cells = before.spare_cells - (is_required ? 0 : brick.cells);
  if (is_clear_ && !can_fill(after, kDown, rows_ - valley.level - height, width)) return false;

  const i32 piece_end = piece.column + width;
  after.runs.assign(before.runs.data(), before.runs.data() + place);
  add_run(after, {valley.column, piece.column - valley.column, valley.level});
  add_runs(after, {piece.column, width, valley.level + height});
  add_run(after, {piece_end, valley.column + valley.width - piece_end, valley.level});
  for (const Skyline::Run& run : std::span(before.runs).subspan(place + 1)) add_run(after, run);
  return find_valley(after);
}

std::vector<Placement> Bricklayer::tiling_with(const std::vector<Placement>& laid) const {
  std::vector<Placement> pieces = floor_.pieces();
  pieces.insert(pieces.end(), laid.begin(), laid.end());
  std::ranges::sort(pieces);
  return pieces;
}

}  // namespace gridtally::tile
