#include <gridtally/board.hpp>

#include "arith/random.hpp"
#include "lattice/cells.hpp"
#include "run/snapshot/archive.hpp"

#include <fmt/ranges.h>
#include <cmath>

namespace gridtally {
namespace {

bool in_diamond(Index order, Index row, Index column) {
  const auto from_middle = [&](Index i) { return i < order ? order - 1 - i : i - order; };
  return from_middle(row) + from_middle(column) < order;
}

bool is_diamond(const Cells& cells) {
  if (cells.rows() != cells.columns() || cells.rows() % 2 != 0) return false;
  for (Index r = 0; r < cells.rows(); ++r)
    for (Index c = 0; c < cells.columns(); ++c)
      if ((cells(r, c) != 0) != in_diamond(cells.rows() / 2, r, c)) return false;
  return true;
}

// The column of a hexagon's leftmost cells. Its top row must begin with one that points up.
Index margin_of(const std::array<Index, 3>& sides) { return sides[2] % 2 == 0 ? 1 : 0; }

bool in_hexagon(const std::array<Index, 3>& sides, Index row, Index column) {
  const auto [top, right, left] = sides;
  const Index first = row < left ? left - 1 - row : row - left;
  const Index last = left - 1 + 2 * top + (row < right ? row : 2 * right - 1 - row);
  return column - margin_of(sides) >= first && column - margin_of(sides) <= last;
}

// The top row leaves two hexagons that these could be.
std::optional<Board> as_hexagon(const Cells& cells) {
  const auto is_open = [](u8 cell) { return cell != 0; };
  const Index first = std::ranges::find_if(cells.row(0), is_open) - cells.row(0).begin();
  const Index top = std::ranges::count_if(cells.row(0), is_open) / 2;
  for (const Index left : {first, first + 1}) {
    if (top == 0 || left >= cells.rows()) continue;
    const Board hexagon = Board::hexagon({top, cells.rows() - left, left});
    bool is_same = hexagon.columns() == cells.columns();
    for (Index i = 0; i < cells.size() && is_same; ++i)
      is_same = is_open(cells[i]) == hexagon.open(i / cells.columns(), i % cells.columns());
    if (is_same) return hexagon;
  }
  return {};
}

void require_layers(const Cells& cells, Lattice lattice, Index layers) {
  bool is_sound = layers == 1 || (lattice == Lattice::kCube && layers > 1 &&
                                  layers <= cells.columns() && (cells.columns() + 1) % layers == 0);
  for (Index bar = 1; bar < layers && is_sound; ++bar)
    for (Index r = 0; r < cells.rows(); ++r)
      is_sound = is_sound && cells(r, bar * (cells.columns() + 1) / layers - 1) == 0;
  if (!is_sound)
    throw BadInput("only cubes have layers, all of one width, with a column of wall between");
}

void require_sides(Index rows, Index columns) {
  if (rows < 1 || columns < 1)
    fail<BadInput>("a board has at least one row and one column, not {}x{}", rows, columns);
}

}  // namespace

Board::Board(Cells open) : Board(std::move(open), Lattice::kSquare) {}

Board::Board(Cells open, Lattice lattice, Index layers)
    : rows_(open.rows()),
      columns_(open.columns()),
      form_(Form::kDrawn),
      lattice_(lattice),
      layers_(layers) {
  require_sides(rows_, columns_);
  require_layers(open, lattice, layers);
  const bool has_squares = lattice == Lattice::kSquare;
  if (has_squares && std::ranges::find(open.values(), 0) == open.values().end())
    form_ = Form::kRectangle;
  else if (has_squares && is_diamond(open))
    form_ = Form::kAztec;
  else if (auto hexagon = lattice == Lattice::kTriangle ? as_hexagon(open) : std::nullopt)
    *this = std::move(*hexagon);
  else
    open_ = std::make_shared<Cells>(std::move(open));
}

Board Board::rectangle(Index rows, Index columns) {
  require_sides(rows, columns);
  return {rows, columns, Form::kRectangle};
}

Board Board::aztec(Index order) {
  if (order < 1 || order > INT64_MAX / 2)
    fail<BadInput>("the order of an Aztec diamond is from 1 to 2^62-1, not {}", order);
  return {2 * order, 2 * order, order == 1 ? Form::kRectangle : Form::kAztec};
}

Board Board::hexagon(const std::array<Index, 3>& sides) {
  constexpr Index kLongestSide = INT64_MAX / 8;
  const auto [top, right, left] = sides;
  const auto [shortest, longest] = std::ranges::minmax(sides);
  if (shortest < 0 || longest > kLongestSide || std::ranges::count(sides, 0) > 1)
    throw BadInput("the sides of a hexagon are from 1 to 2^60-1");
  Board board(right + left, margin_of(sides) + 2 * top + right + left - 1, Form::kHexagon);
  board.lattice_ = Lattice::kTriangle;
  board.sides_ = sides;
  return board;
}

Board Board::random(Index rows, Index columns, double wall_share, u64 seed, const Run& run) {
  return with_random_walls(rectangle(rows, columns), wall_share, seed, run);
}

Board with_random_walls(const Board& shape, double wall_share, u64 seed, const Run& run) {
  if (!(wall_share >= 0 && wall_share <= 1)) throw BadInput("walls must be from 0% to 100%");
  Context context(run);
  context.admit("random", {5e-9 * area(shape), area(shape)});
  Cells cells = cells_of(shape, context);
  Random random(seed);
  u64 left = count_open(cells);
  u64 walls = std::llround(wall_share * static_cast<double>(left));
  for (Index i = 0; i < cells.size(); ++i) {
    if (i % 65536 == 0) context.check();
    if (cells[i] == 0) continue;
    cells[i] = random.below(left--) >= walls;
    walls -= 1 - cells[i];
  }
  return {std::move(cells), shape.lattice(), shape.layers()};
}

bool Board::open(Index row, Index column) const {
  if (row < 0 || row >= rows_ || column < 0 || column >= columns_) return false;
  if (form_ == Form::kDrawn) return (*open_)(row, column) != 0;
  if (form_ == Form::kHexagon) return in_hexagon(sides_, row, column);
  return form_ == Form::kRectangle || in_diamond(rows_ / 2, row, column);
}

Cells cells_of(const Board& board, Context& context) {
  context.require_memory(area(board), fmt::format("a {}x{} board", board.rows(), board.columns()));
  Cells cells(board.rows(), board.columns());
  context.for_ranges(board.rows(), rows_per_task(board.columns()), [&](Index begin, Index end) {
    for (Index r = begin; r < end; ++r)
      for (Index c = 0; c < board.columns(); ++c) cells(r, c) = board.open(r, c);
  });
  return cells;
}

Index count_open(const Cells& cells) {
  return cells.size() - std::ranges::count(cells.values(), 0);
}

mpz_class count_open(const Board& board) {
  if (board.is_rectangle()) return mpz_class(board.rows()) * board.columns();
  if (board.is_aztec()) return mpz_class(board.rows()) * (board.rows() / 2 + 1);
  if (board.is_hexagon()) {
    const auto [a, b, c] = board.sides();
    return 2 * (mpz_class(a) * (b + c) + mpz_class(b) * c);
  }
  Index open = 0;
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) open += board.open(r, c) ? 1 : 0;
  return open;
}

std::pair<Cell, Cell> bounds_of(const Board& board, Context& context) {
  if (board.is_rectangle() || board.is_aztec())
    return {{}, {board.rows() - 1, board.columns() - 1}};
  if (board.is_hexagon())
    return {{0, margin_of(board.sides())}, {board.rows() - 1, board.columns() - 1}};
  Cell first{board.rows(), board.columns()}, last{-1, -1};
  for (Index r = 0; r < board.rows(); ++r) {
    context.check();
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) {
        first = {std::min(first.row, r), std::min(first.column, c)};
        last = {r, std::max(last.column, c)};
      }
  }
  return {first, last};
}

void identify(const Board& board, Writer& out) {
  const bool drawn = is_drawn(board);
  for (const Index word : {board.rows(), board.columns(),
                           Index{drawn              ? 2
                                 : board.is_aztec() ? 1
                                                    : 0}})
    out.word(word);
  if (board.lattice() != Lattice::kSquare)
    out.list(fmt::format("{} {} {}", name_of(board.lattice()), board.layers(),
                         fmt::join(board.sides(), ",")));
  std::vector<u8> row(drawn ? board.columns() : 0);
  for (Index r = 0; r < board.rows() && drawn; ++r) {
    for (Index c = 0; c < board.columns(); ++c) row[c] = board.open(r, c);
    out.array(std::span(row));
  }
}

void require_wrappable(const Board& board, Wrap wrap) {
  if (wrap == Wrap::kNone) return;
  if (board.lattice() == Lattice::kTriangle)
    throw BadInput("triangles have no wrap, since the sides of their shapes are not upright");
  if (board.lattice() == Lattice::kCube)
    throw BadInput("cubes have no wrap, since a cylinder or a torus joins the edges of a plane");
}

Board cropped(const Board& board, Context& context) {
  if (board.lattice() != Lattice::kSquare) return board;
  const auto [first, last] = bounds_of(board, context);
  if (last.row < 0) return Board(Cells(1, 1));
  if (first == Cell{} && last == Cell{board.rows() - 1, board.columns() - 1}) return board;
  Cells cells(last.row - first.row + 1, last.column - first.column + 1);
  for (Index r = 0; r < cells.rows(); ++r)
    for (Index c = 0; c < cells.columns(); ++c)
      cells(r, c) = board.open(first.row + r, first.column + c);
  return Board(std::move(cells));
}

}  // namespace gridtally
