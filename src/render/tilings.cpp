#include "render/tilings.hpp"

#include "render/canvas.hpp"
#include "render/terminal.hpp"

#include <map>

namespace gridtally::render {
namespace {

using tile::Layout;
using tile::Placement;

bool is_domino(const tile::Shape& shape) {
  return shape.cells.size() == 2 && shape.cells[0] == Cell{} &&
         shape.cells[1].row + shape.cells[1].column == 1;
}

bool lies_flat(const tile::Shape& domino) { return domino.cells[1].row == 0; }

// Dominoes have four colours, by direction and by the chessboard, so that frozen regions are plain.
// Other pieces go by name, or by orientation if there is only one name.
class Colouring {
 public:
  explicit Colouring(const Layout& tiling)
      : shapes_(tiling.shapes), dominoes_(std::ranges::all_of(shapes_, is_domino)) {
    std::map<std::string_view, Index> names;
    for (const tile::Shape& shape : shapes_)
      indices_.push_back(names.emplace(shape.name, names.size()).first->second);
    for (std::size_t i = 0; i < shapes_.size() && names.size() == 1; ++i)
      indices_[i] = shapes_[i].orientation;
  }

  Colour operator()(const Placement& piece) const {
    if (!dominoes_) return palette(indices_[piece.shape]);
    return palette((lies_flat(shapes_[piece.shape]) ? 0 : 2) + (piece.row + piece.column) % 2);
  }

 private:
  const std::vector<tile::Shape>& shapes_;
  bool dominoes_;
  std::vector<Index> indices_;
};

void fill_open_cells(Canvas& canvas, const Board& board, Colour colour, bool as_backing) {
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c) {
      Index end = c;
      while (board.open(r, end) && (as_backing || end == c)) ++end;
      if (end == c) continue;
      as_backing ? canvas.back({r, c}, 1, end - c, colour) : canvas.fill({r, c}, colour);
      c = end - 1;
    }
}

char free_letter(const Grid<char>& marks, const std::vector<Cell>& cells, const std::string& name) {
  std::string taken;
  for (const Cell cell : cells)
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}})
      taken += marks((cell.row + step.row + marks.rows()) % marks.rows(),
                     (cell.column + step.column + marks.columns()) % marks.columns());
  const bool lettered = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name[0] != 'H';
  const std::string letters =
      name.substr(0, lettered ? 1 : 0) + "abcdefghijklmnopqrstuwxyzABCDEFGHJKMQR0123456789";
  return letters[std::min(letters.find_first_not_of(taken), letters.size() - 1)];
}

void draw_piece(Canvas& canvas, const Layout& tiling, const Placement& piece, Colour colour) {
  const std::vector<Cell>& offsets = tiling.shapes[piece.shape].cells;
  const Board& board = tiling.board;
  const bool wraps = piece.row + offsets.back().row >= board.rows() ||
                     piece.column + offsets.back().column >= board.columns();
  if (is_domino(tiling.shapes[piece.shape]) && !wraps)
    return canvas.fill({piece.row, piece.column}, offsets[1].row + 1, offsets[1].column + 1,
                       colour);
  const std::vector<Cell> cells = tiling.cells(piece);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto joins = [&](Index down, Index across) {
      return cells[i].row + down < board.rows() && cells[i].column + across < board.columns() &&
             std::ranges::binary_search(offsets,
                                        Cell{offsets[i].row + down, offsets[i].column + across});
    };
    const Index rows = joins(1, 0) ? 2 : 1, columns = joins(0, 1) ? 2 : 1;
    canvas.fill(cells[i], joins(1, 1) ? rows : 1, columns, colour);
    if (rows == 2) canvas.fill(cells[i], rows, 1, colour);
  }
}

}  // namespace

void write_tiling(std::ostream& out, const Layout& tiling, bool in_colour) {
  Grid<char> marks(tiling.board.rows(), tiling.board.columns(), '#');
  Grid<Colour> colours(in_colour ? marks.rows() : 0, marks.columns());
  const Colouring colouring(tiling);
  for (const Placement& piece : tiling.placements) {
    const tile::Shape& shape = tiling.shapes[piece.shape];
    const std::vector<Cell> cells = tiling.cells(piece);
    const char letter = is_domino(shape) ? '\0' : free_letter(marks, cells, shape.name);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      marks(cells[i].row, cells[i].column) =
          letter != '\0' ? letter : (lies_flat(shape) ? "<>" : "^v")[i];
      if (in_colour) colours(cells[i].row, cells[i].column) = colouring(piece);
    }
  }
  for (Index r = 0; r < marks.rows(); ++r, out << '\n') {
    if (!in_colour) out.write(&marks(r, 0), marks.columns());
    for (Index c = 0; c < marks.columns() && in_colour; ++c)
      out << (marks(r, c) == '#' ? "#" : on_colour({&marks(r, c), 1}, colours(r, c)));
  }
}

Picture draw_tiling(const Layout& tiling) {
  Canvas canvas(tiling.board.rows(), tiling.board.columns());
  fill_open_cells(canvas, tiling.board, kInk, true);
  const Colouring colouring(tiling);
  // One colour after another, which an SVG file can say far more briefly.
  std::map<Colour, std::vector<Placement>> groups;
  for (const Placement& piece : tiling.placements) groups[colouring(piece)].push_back(piece);
  for (const auto& [colour, pieces] : groups)
    for (const Placement& piece : pieces) draw_piece(canvas, tiling, piece, colour);
  return std::move(canvas).finish();
}

Picture draw_proof(const Board& board, const tile::NoTiling& proof) {
  Canvas canvas(board.rows(), board.columns());
  canvas.back({}, board.rows(), board.columns(), kInk);
  fill_open_cells(canvas, board, kBlank, false);
  for (const Cell cell : proof.cells) canvas.fill(cell, kRed);
  for (const Cell cell : proof.partners) canvas.fill(cell, kBlue);
  canvas.add_caption("No tiling");
  if (!proof.cells.empty()) {
    canvas.add_key(kRed, fmt::format("{} to cover", proof.cells.size()));
    canvas.add_key(kBlue, fmt::format("{} to pair with", proof.partners.size()));
  }
  return std::move(canvas).finish();
}

// Dominoes share one map, each on the edge that it crosses. Other shapes get a map each.
Picture draw_probabilities(const tile::Probabilities& probabilities) {
  const Layout& layout = probabilities.layout;
  const bool dominoes = std::ranges::all_of(layout.shapes, is_domino);
  std::vector<Picture> maps;
  for (std::size_t shape = 0; shape < (dominoes ? 1 : layout.shapes.size()); ++shape) {
    Canvas canvas(layout.board.rows(), layout.board.columns(), dominoes ? 4 : 1);
    fill_open_cells(canvas, layout.board, kBlank, true);
    for (std::size_t i = 0; i < layout.placements.size(); ++i) {
      const Placement& piece = layout.placements[i];
      if (dominoes)
        canvas.diamond({piece.row, piece.column}, !lies_flat(layout.shapes[piece.shape]),
                       heat(probabilities.values[i]));
      else if (piece.shape == shape)
        canvas.fill(layout.cells(piece)[0], heat(probabilities.values[i]));
    }
    if (!dominoes)
      canvas.add_caption(fmt::format("{} {}, by first cell", layout.shapes[shape].name,
                                     layout.shapes[shape].orientation));
    canvas.add_scale(heat, "0", "probability", "1");
    maps.push_back(std::move(canvas).finish());
    require_drawable(maps[0].width, 1.0 * maps[0].height * maps.size());
  }
  return sheet(std::move(maps));
}

}  // namespace gridtally::render
