#include "render/tilings.hpp"

#include "formats/laid/laid.hpp"
#include "lattice/cells.hpp"
#include "render/canvas.hpp"
#include "render/terminal.hpp"

#include <bitset>
#include <map>
#include <numeric>
#include <set>
#include "formats/write.hpp"
#include "render/solid.hpp"

namespace gridtally::render {
namespace {

using tile::Layout;
using tile::Placement;

// Unlike the paper of a wall, and paler than any piece.
constexpr Colour kBare = 0xD5D9DE;

// Of two cells, side by side or one above the other in the drawing.
bool is_domino(const tile::Shape& shape) {
  if (shape.cells.size() != 2) return false;
  const Cell step = shape.cells[1] - shape.cells[0];
  return step == Cell{0, 1} || step == Cell{1, 0};
}

bool lies_flat(const tile::Shape& domino) { return domino.cells[1].row == 0; }

bool has_only_lozenges(const Layout& layout) {
  return layout.board.lattice() == Lattice::kTriangle &&
         std::ranges::all_of(layout.shapes, [](const tile::Shape& shape) {
           return is_domino(shape) && (lies_flat(shape) || shape.cells[0] == Cell{});
         });
}

bool has_only_dominoes(const Layout& layout) {
  return layout.board.lattice() == Lattice::kSquare &&
         std::ranges::all_of(layout.shapes, is_domino);
}

// The place in the palette that a piece has if no other wants it: by the letters of the
// pentominoes, or else by the number at the end of its name.
Index wished_colour(std::string_view name) {
  constexpr std::string_view kLetters = "FILNPTUVWXYZ";
  if (!name.empty() && kLetters.find(name[0]) != kLetters.npos) return kLetters.find(name[0]);
  const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
  if (!digits.empty() && digits.size() < 4) return std::max(std::stoi(std::string(digits)) - 1, 0);
  return std::accumulate(name.begin(), name.end(), 0U) % kLetters.size();
}

// Dominoes have four colours, by direction and by the chessboard, so that frozen regions are plain.
// Lozenges have three shades, as the faces of cubes do. Other pieces go by name, or by orientation
// if there is only one name.
class Colouring {
 public:
  explicit Colouring(const Layout& tiling)
      : shapes_(tiling.shapes),
        dominoes_(has_only_dominoes(tiling)),
        lozenges_(has_only_lozenges(tiling)),
        colours_(colours_by_name(shapes_)) {
    const auto is_as_first = [&](const tile::Shape& shape) {
      return shape.name == shapes_[0].name;
    };
    if (!std::ranges::all_of(shapes_, is_as_first)) return;
    for (std::size_t i = 0; i < shapes_.size(); ++i) colours_[i] = palette(shapes_[i].orientation);
  }

  Colour operator()(const Placement& piece) const {
    constexpr std::array<Colour, 3> kFaces{0x2F5F9B, 0x7FAAD8, 0xE6EEF8};
    if (const tile::Shape& shape = shapes_[piece.shape]; lozenges_)
      return kFaces.at(lies_flat(shape) ? shape.cells[0].column : 2);
    if (!dominoes_) return colours_[piece.shape];
    return palette((lies_flat(shapes_[piece.shape]) ? 0 : 2) + (piece.row + piece.column) % 2);
  }

 private:
  const std::vector<tile::Shape>& shapes_;
  bool dominoes_;
  bool lozenges_;
  std::vector<Colour> colours_;
};

constexpr double kDarker = 0.65;

// In the gaseous phase nearly all dominoes have the greatest weight. By direction alone, that phase
// looks like the liquid one.
class HeaviestDominoes {
 public:
  HeaviestDominoes(const Layout& tiling, const tile::Weights* weights) : shapes_(tiling.shapes) {
    if (weights == nullptr || !has_only_dominoes(tiling)) return;
    for (const auto* grid : {&weights->horizontal, &weights->vertical})
      for (const std::vector<mpq_class>& row : *grid)
        for (const mpq_class& weight : row) {
          if (most_ >= 0 && weight != most_) weights_ = weights;
          if (weight > most_) most_ = weight;
        }
  }

  bool has(const Placement& piece) const {
    if (weights_ == nullptr) return false;
    const auto& grid = lies_flat(shapes_[piece.shape]) ? weights_->horizontal : weights_->vertical;
    const std::vector<mpq_class>& row = grid[piece.row % grid.size()];
    return row[piece.column % row.size()] == most_;
  }

 private:
  const std::vector<tile::Shape>& shapes_;
  const tile::Weights* weights_ = nullptr;  // null if all are equal
  mpq_class most_ = -1;
};

void back_open_cells(Canvas& canvas, const Board& board, Colour colour) {
  for (Index r = 0; r < board.rows() && canvas.has_squares(); ++r)
    for (Index c = 0; c < board.columns(); ++c) {
      Index end = c;
      while (board.open(r, end)) ++end;
      if (end == c) continue;
      canvas.back({r, c}, 1, end - c, colour);
      c = end - 1;
    }
}

// The tilings of a list have the same shapes, so the last answer is kept.
const std::vector<Cell>& bridges_of(const Layout& tiling, const Geometry& geometry) {
  thread_local std::vector<tile::Shape> shapes;
  thread_local std::vector<Cell> bridges;
  thread_local std::tuple<Lattice, Index, Index> known_grid;
  const std::tuple grid{tiling.board.lattice(), tiling.board.columns(), tiling.board.layers()};
  if (grid != known_grid ||
      !std::ranges::equal(shapes, tiling.shapes, {}, &tile::Shape::cells, &tile::Shape::cells)) {
    bridges = tile::bridging_steps(tiling.shapes, geometry);
    shapes = tiling.shapes;
    known_grid = grid;
  }
  return bridges;
}

// Chooses for each piece a letter that no cell within a joining step has: the piece's own, or else
// the next of the list. Steps go across the edges whatever the wrap, so that the text is the same
// for all. Off the squares it is harder to see what touches, so there the list is gone round.
class Lettering {
 public:
  explicit Lettering(const Layout& tiling)
      : geometry_(geometry_of(tiling.board)),
        bridges_(bridges_of(tiling, *geometry_)),
        goes_round_(tiling.board.lattice() != Lattice::kSquare) {}

  char16_t letter_for(const Grid<char16_t>& marks, const std::vector<Cell>& cells,
                      const std::string& name) {
    constexpr std::u16string_view kLetters = u"abcdefghijklmnopqrstuwxyzABCDEFGHJKMQR0123456789";
    std::bitset<tile::kLastRareLetter + 1> is_taken;
    for (const Cell cell : cells)
      for (const std::span<const Cell> steps : {geometry_->steps(cell), std::span(bridges_)})
        for (const Cell step : steps)
          is_taken[marks(brought_within(cell.row + step.row, marks.rows()),
                         brought_within(cell.column + step.column, marks.columns()))] = true;
    const bool has_own = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name[0] != 'H';
    if (has_own && !is_taken[name[0]]) return name[0];
    const std::size_t first = goes_round_ ? pieces_++ : 0;
    for (std::size_t i = first; i < first + kLetters.size(); ++i)
      if (!is_taken[kLetters[i % kLetters.size()]]) return kLetters[i % kLetters.size()];
    for (char16_t letter = tile::kFirstRareLetter; letter <= tile::kLastRareLetter; ++letter)
      if (!is_taken[letter]) return letter;
    throw OverLimit(
        "there are too few letters to tell these pieces apart; ask for JSON or a picture");
  }

 private:
  std::shared_ptr<const Geometry> geometry_;
  const std::vector<Cell> bridges_;
  bool goes_round_;
  std::size_t pieces_ = 0;
};

// As UTF-8.
void append_mark(std::string& text, char16_t mark) {
  if (mark < 0x80) {
    text += static_cast<char>(mark);
    return;
  }
  text += static_cast<char>(0xC0 | mark >> 6);
  text += static_cast<char>(0x80 | (mark & 0x3F));
}

void draw_bare_cells(Canvas& canvas, const Layout& tiling) {
  Index covered = 0;
  for (const Placement& piece : tiling.placements)
    covered += std::ssize(tiling.shapes[piece.shape].cells);
  if (count_open(tiling.board) == covered) return;
  Cells is_covered(tiling.board.rows(), tiling.board.columns());
  for (const Placement& piece : tiling.placements)
    for (const Cell cell : tiling.cells(piece)) is_covered(cell.row, cell.column) = 1;
  for (Index place = 0; place < is_covered.size(); ++place) {
    const Cell cell = cell_at(is_covered, place);
    if (is_covered[place] == 0 && tiling.board.open(cell.row, cell.column))
      canvas.fill(cell, kBare);
  }
}

void draw_piece(Canvas& canvas, const Layout& tiling, const Placement& piece, Colour colour) {
  if (!canvas.has_squares()) {
    std::vector<Cell> cells = tiling.cells(piece);
    std::ranges::sort(cells);
    return canvas.fill_together(cells, colour);
  }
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

std::vector<Colour> colours_by_name(const std::vector<tile::Shape>& shapes) {
  std::map<std::string_view, Index> places;
  for (const tile::Shape& shape : shapes) places.emplace(shape.name, -1);
  std::set<Index> taken;
  for (auto& [name, place] : places)
    if (taken.insert(wished_colour(name)).second) place = wished_colour(name);
  for (Index next = 0; auto& [name, place] : places)
    for (; place < 0; ++next)
      if (taken.insert(next).second) place = next;
  std::vector<Colour> colours;
  colours.reserve(shapes.size());
  for (const tile::Shape& shape : shapes) colours.push_back(palette(places[shape.name]));
  return colours;
}

void write_tiling(std::ostream& out, const Layout& tiling, bool in_colour) {
  Grid<char16_t> marks(tiling.board.rows(), tiling.board.columns(), '.');
  Lettering lettering(tiling);
  Grid<Colour> colours(in_colour ? marks.rows() : 0, marks.columns());
  const auto colouring = in_colour ? std::optional<Colouring>(tiling) : std::nullopt;
  for (const Placement& piece : tiling.placements) {
    const tile::Shape& shape = tiling.shapes[piece.shape];
    const std::vector<Cell> cells = tiling.cells(piece);
    const char16_t letter =
        is_domino(shape) ? u'\0' : lettering.letter_for(marks, cells, shape.name);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      marks(cells[i].row, cells[i].column) =
          letter != 0 ? letter : (lies_flat(shape) ? u"<>" : u"^v")[i];
      if (colouring) colours(cells[i].row, cells[i].column) = (*colouring)(piece);
    }
  }
  std::string row;
  for (Index r = 0; r < marks.rows(); ++r) {
    row.clear();
    for (Index c = 0; c < marks.columns(); ++c) {
      if (marks(r, c) == '.') {
        row += mark_at(tiling.board, {r, c});
      } else if (in_colour) {
        std::string mark;
        append_mark(mark, marks(r, c));
        row += on_colour(mark, colours(r, c));
      } else {
        append_mark(row, marks(r, c));
      }
    }
    out << row << '\n';
  }
}

Picture draw_tiling(const Layout& tiling, const tile::Weights* weights) {
  Canvas canvas(tiling.board);
  back_open_cells(canvas, tiling.board, kInk);
  const Colouring colouring(tiling);
  draw_bare_cells(canvas, tiling);
  // One colour after another, which an SVG file can say far more briefly.
  std::map<Colour, std::vector<Placement>> groups;
  const HeaviestDominoes heaviest(tiling, weights);
  for (const Placement& piece : tiling.placements)
    groups[mixed(colouring(piece), kInk, heaviest.has(piece) ? kDarker : 0)].push_back(piece);
  for (const auto& [colour, pieces] : groups)
    for (const Placement& piece : pieces) draw_piece(canvas, tiling, piece, colour);
  Picture picture = std::move(canvas).finish();
  if (tiling.board.lattice() == Lattice::kCube)
    picture.paste(draw_solid(tiling, std::cref(colouring)), 0, picture.height);
  return picture;
}

Picture draw_proof(const Board& board, const tile::NoTiling& proof) {
  Canvas canvas(board);
  canvas.back_all(board);
  canvas.fill_open(board, kBlank);
  for (const Cell cell : proof.cells) canvas.fill(cell, kRed);
  for (const Cell cell : proof.partners) canvas.fill(cell, kBlue);
  canvas.add_caption("No tiling");
  if (!proof.cells.empty()) {
    canvas.add_key(kRed, fmt::format("{} to cover", proof.cells.size()));
    canvas.add_key(kBlue, fmt::format("{} to pair with", proof.partners.size()));
  }
  return std::move(canvas).finish();
}

// If there is only one piece its chance is 1 everywhere, so there is a map for each way that it
// lies.
std::vector<TitledPicture> maps_of_pieces(const tile::Probabilities& probabilities) {
  const Layout& layout = probabilities.layout;
  if (has_only_dominoes(layout)) return {};
  const bool is_one_piece = std::ranges::all_of(
      layout.shapes, [&](const tile::Shape& shape) { return shape.name == layout.shapes[0].name; });
  std::vector<std::string> titles;  // by map
  std::vector<Index> map_of;        // by shape
  for (const tile::Shape& shape : layout.shapes) {
    const std::string title =
        is_one_piece ? fmt::format("{}, way {}", shape.name, shape.orientation + 1) : shape.name;
    if (titles.empty() || titles.back() != title) titles.push_back(title);
    map_of.push_back(std::ssize(titles) - 1);
  }
  std::vector<TitledPicture> maps;
  for (Index map = 0; map < std::ssize(titles); ++map) {
    Grid<double> chances(layout.board.rows(), layout.board.columns());
    for (std::size_t i = 0; i < layout.placements.size(); ++i)
      if (map_of[layout.placements[i].shape] == map)
        for (const Cell cell : layout.cells(layout.placements[i]))
          chances(cell.row, cell.column) += probabilities.values[i];
    const double most = std::max(std::ranges::max(chances.values()), 1e-9);
    Canvas canvas(layout.board);
    back_open_cells(canvas, layout.board, kBlank);
    for (Index place = 0; place < chances.size(); ++place)
      if (const Cell cell = cell_at(chances, place); layout.board.open(cell.row, cell.column))
        canvas.fill(cell, heat(chances[place] / most));
    canvas.add_caption(titles[map]);
    canvas.add_scale(heat, "0", "chance to cover", fmt::format("{:.2g}", most));
    maps.push_back({titles[map], std::move(canvas).finish()});
    require_drawable(maps[0].picture.width, 1.0 * maps[0].picture.height * maps.size());
  }
  return maps;
}

// Dominoes share one map, each on the edge that it crosses.
Picture draw_probabilities(const tile::Probabilities& probabilities) {
  const Layout& layout = probabilities.layout;
  if (!has_only_dominoes(layout)) {
    std::vector<TitledPicture> maps = maps_of_pieces(probabilities);
    std::vector<Picture> pictures(maps.size());
    for (std::size_t i = 0; i < maps.size(); ++i) pictures[i] = std::move(maps[i].picture);
    return sheet(std::move(pictures));
  }
  Canvas canvas(layout.board, 4);
  back_open_cells(canvas, layout.board, kBlank);
  for (std::size_t i = 0; i < layout.placements.size(); ++i) {
    const Placement& piece = layout.placements[i];
    canvas.diamond({piece.row, piece.column}, !lies_flat(layout.shapes[piece.shape]),
                   heat(probabilities.values[i]));
  }
  canvas.add_scale(heat, "0", "chance of a domino", "1");
  return std::move(canvas).finish();
}

}  // namespace gridtally::render
