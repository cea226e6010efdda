#include "render/tile_booklet.hpp"

#include "family/tile/design/challenges.hpp"
#include "lattice/forms.hpp"
#include "render/booklet.hpp"
#include "render/tilings.hpp"

namespace gridtally::render {
namespace {

// Where the cells of a board or a piece lie, with a cell as the unit. The layers of cubes lie side
// by side.
class Outline {
 public:
  Outline(Lattice lattice, Form cells)
      : geometry_(&geometry_of(lattice == Lattice::kCube ? Lattice::kSquare : lattice)),
        cells_(std::move(cells)) {
    Spot most{-HUGE_VALF, -HUGE_VALF};
    for (const Cell cell : cells_)
      for (const Cell corner : geometry_->outline(cell)) {
        const Spot spot = in_cells(corner);
        least_ = {std::min(least_.x, spot.x), std::min(least_.y, spot.y)};
        most = {std::max(most.x, spot.x), std::max(most.y, spot.y)};
      }
    size_ = cells_.empty() ? Spot{1, 1} : Spot{most.x - least_.x, most.y - least_.y};
  }

  const Form& cells() const { return cells_; }
  Spot size() const { return is_turned_ ? Spot{size_.y, size_.x} : size_; }
  // A quarter turn, if that makes it fit better into this room. Gives the side of a cell that fits.
  float turn_to_fit(Spot room) {
    const float upright = std::min(room.x / size_.x, room.y / size_.y);
    const float turned = std::min(room.x / size_.y, room.y / size_.x);
    is_turned_ = turned > upright;
    return std::max(upright, turned);
  }

  struct Pen {
    Spot corner;  // of the whole, in pixels
    float side;   // of a cell
    float line;   // the width of the line round the cells
    Colour colour = kBlack;
  };
  // Some cells, with one line round them all.
  void draw(Picture& picture, Form some, std::optional<Colour> fill, const Pen& pen) const {
    std::ranges::sort(some);
    std::vector<Polygon> lines;
    for (const Cell cell : some) {
      Polygon face{fill.value_or(0), {}};
      for (const Cell corner : geometry_->outline(cell))
        face.corners.push_back(placed(corner, pen));
      const std::span<const Cell> steps = geometry_->steps(cell);
      for (std::size_t side = 0; side < steps.size(); ++side)
        if (!std::ranges::binary_search(some, cell + steps[side]))
          lines.push_back(stroke(face.corners[side], face.corners[(side + 1) % steps.size()],
                                 pen.line, pen.colour));
      if (fill) picture.polygons.push_back(std::move(face));
    }
    std::ranges::move(lines, std::back_inserter(picture.polygons));
  }

 private:
  Spot in_cells(Cell corner) const {
    const auto [height, width] = geometry_->outline_units();
    return {static_cast<float>(width * corner.column), static_cast<float>(height * corner.row)};
  }

  Spot placed(Cell corner, const Pen& pen) const {
    const Spot spot = in_cells(corner);
    const float x = spot.x - least_.x, y = spot.y - least_.y;
    return {pen.corner.x + pen.side * (is_turned_ ? size_.y - y : x),
            pen.corner.y + pen.side * (is_turned_ ? x : y)};
  }

  const Geometry* geometry_;
  Form cells_;
  Spot least_{HUGE_VALF, HUGE_VALF}, size_{};
  bool is_turned_ = false;
};

Outline outline_of_board(const Board& board) {
  Form cells;
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) cells.push_back({r, c});
  return {board.lattice(), std::move(cells)};
}

// Its layers come as near to each other as they can.
Outline outline_of_piece(const tile::Shape& shape, const Board& board) {
  Form cells = shape.cells;
  if (board.lattice() == Lattice::kCube) {
    const auto geometry = geometry_of(board);
    Index width = 0;
    for (const Cell cell : cells) width = std::max(width, geometry->point_of(cell)[1] + 1);
    for (Cell& cell : cells) {
      const Point point = geometry->point_of(cell);
      cell = {point[0], point[1] + point[2] * (width + 1)};
    }
  }
  return {board.lattice(), std::move(cells)};
}

// Lays things out from left to right, in rows.
class Shelves {
 public:
  Shelves(float width, float gap) : width_(width), gap_(gap) {}

  Spot place(Spot size) {
    if (next_.x > 0 && next_.x + size.x > width_) next_ = {0, height_ + gap_};
    height_ = std::max(height_, next_.y + size.y);
    return {std::exchange(next_.x, next_.x + size.x + gap_), next_.y};
  }
  float height() const { return height_; }

 private:
  float width_, gap_;
  Spot next_{};
  float height_ = 0;
};

constexpr Spot kBody{Booklet::kBodyWidth, Booklet::kBodyHeight};

Slots slots_for_solutions(Spot size) {
  return {static_cast<Index>(std::ceil(size.y)), static_cast<Index>(std::ceil(size.x)), 3, 5, 4, 7};
}

// Room for the pieces that are left to lay is under the board.
Slots slots_for_cards(Spot size, float tray) {
  constexpr float kNarrowest = 7;
  return {static_cast<Index>(std::ceil(size.y + tray)),
          static_cast<Index>(std::ceil(std::max(size.x, kNarrowest))),
          2,
          3,
          6,
          12};
}

// So many lines fit above the first cards. More take a page of their own.
constexpr std::size_t kUsualRules = 2;

// All that the one solution depends on.
std::vector<std::string> rules_of(const tile::Options& options, const Board& board) {
  std::vector<std::string> lines;
  const auto add_if = [&](bool holds, std::string line) {
    if (holds) lines.push_back(std::move(line));
  };
  const bool has_grey = !options.gaps && !options.may_stay_bare.empty();
  const bool is_solid = board.lattice() == Lattice::kCube;
  add_if(true, options.gaps ? "Lay the pieces that are under each board. Cells may stay bare."
                            : "Lay the pieces that are under each board, so that they cover it.");
  add_if(true, has_grey ? "Grey cells may stay bare. Each has one solution."
                        : "Each challenge has one solution.");
  add_if(options.orient == tile::Orient::kOneSided && !is_solid,
         "Pieces may be turned, but not flipped over.");
  add_if(options.orient == tile::Orient::kFree && is_solid,
         "A piece may be replaced by its mirror image.");
  add_if(options.orient == tile::Orient::kFixed, "Pieces must lie as they are under the board.");
  add_if(options.wrap != Wrap::kNone, "The left edge of the board is joined to the right.");
  add_if(options.wrap == Wrap::kTorus, "The top edge is joined to the bottom.");
  add_if(options.rules.tatami, "No four pieces may meet at a point.");
  add_if(options.rules.fault_free, "Every inner grid line must cut through a piece.");
  add_if(options.rules.maximal, "No room may be left for another piece.");
  return lines;
}

class TileBooklet {
 public:
  TileBooklet(const std::vector<tile::Challenge>& cards, const Printing& printing)
      : cards_(cards),
        printing_(printing),
        layout_(cards[0].solution),
        colours_(colours_by_name(layout_.shapes)),
        board_(outline_of_board(layout_.board)),
        booklet_(slots_for_solutions(board_.size()), rules_of(printing.options, layout_.board)) {}

  Picture draw() && {
    if (rules_of(printing_.options, layout_.board).size() > kUsualRules) booklet_.add_page("Rules");
    add_cards();
    add_true_sizes();
    booklet_.add(slots_for_solutions(board_.size()), "Solutions", captions(false),
                 [&](Index i, i32 left, i32 top, i32 side) {
                   draw_board(board_, cards_[i].solution.placements, pen_at(left, top, side));
                 });
    return std::move(booklet_.picture);
  }

 private:
  static constexpr float kTrayScale = 0.45, kTrayGap = 0.4, kRoomForNumber = 1;

  // By the first shape of each piece that has fewest layers, which tells nothing of how it will
  // lie.
  using Copies = std::map<u32, Index>;
  Copies copies_in(const std::vector<tile::Placement>& pieces) const {
    const std::vector<tile::Shape>& shapes = layout_.shapes;
    const auto geometry = geometry_of(layout_.board);
    const auto depth = [&](const tile::Shape& shape) {
      Index layers = 0;
      for (const Cell cell : shape.cells) layers = std::max(layers, geometry->point_of(cell)[2]);
      return geometry->is_solid() ? layers : 0;
    };
    Copies copies;
    for (const tile::Placement& piece : pieces) {
      auto first = shapes.begin() + piece.shape, end = first + 1;
      while (first != shapes.begin() && first[-1].orientation < first->orientation) --first;
      while (end != shapes.end() && end[-1].orientation < end->orientation) ++end;
      ++copies[std::ranges::min_element(first, end, {}, depth) - shapes.begin()];
    }
    return copies;
  }

  // The layers of one piece are a cell apart, and so pieces must be further.
  float gap_between_pieces(float usual, float cell) const {
    return layout_.board.layers() > 1 ? 2 * cell : usual;
  }

  Outline::Pen pen_at(float left, float top, float side) const {
    return {{left, top}, side, 2.0F * booklet_.hairline()};
  }

  std::vector<std::string> captions(bool are_of_cards) const {
    std::vector<std::string> all;
    for (const tile::Challenge& card : cards_)
      all.push_back(are_of_cards ? fmt::format("Challenge {}: {}", all.size() + 1, level_of(card))
                                 : fmt::format("Solution {}", all.size() + 1));
    return all;
  }

  void draw_board(const Outline& board, const std::vector<tile::Placement>& pieces,
                  const Outline::Pen& pen) {
    constexpr Colour kGrid = 0xA8AEB5, kMayStayBare = 0xD5D9DE;
    const Outline::Pen faint{pen.corner, pen.side, pen.line / 2, kGrid};
    board.draw(booklet_.picture, printing_.options.may_stay_bare, kMayStayBare, faint);
    for (const Cell cell : board.cells()) board.draw(booklet_.picture, {cell}, {}, faint);
    for (const tile::Placement& piece : pieces)
      board.draw(booklet_.picture, layout_.cells(piece), colours_[piece.shape], pen);
    board.draw(booklet_.picture, board.cells(), {}, pen);
  }

  // Calls visit(piece, shape, copies, place) for those that are left to lay. Gives their height.
  template <class Visit>
  float lay_out_tray(const tile::Challenge& card, Visit visit) const {
    Copies left = copies_in(card.solution.placements);
    for (const auto& [shape, laid] : copies_in(card.laid.placements)) left[shape] -= laid;
    Shelves tray(slots_for_cards(board_.size(), 0).columns,
                 gap_between_pieces(kTrayGap, kTrayScale));
    for (const auto& [shape, copies] : left) {
      if (copies == 0) continue;
      Outline piece = outline_of_piece(layout_.shapes[shape], layout_.board);
      piece.turn_to_fit({2, 1});
      const Spot size{kTrayScale * piece.size().x, kTrayScale * piece.size().y};
      visit(piece, shape, copies, tray.place({size.x + (copies > 1 ? kRoomForNumber : 0), size.y}));
    }
    return tray.height() + kTrayGap;
  }

  void add_cards() {
    float tray = 0;
    for (const tile::Challenge& card : cards_)
      tray = std::max(tray, lay_out_tray(card, [](const auto&... /*piece*/) {}));
    const Slots slots = slots_for_cards(board_.size(), tray);
    booklet_.add(slots, "Challenges", captions(true), [&](Index i, i32 left, i32 top, i32 side) {
      draw_board(board_, cards_[i].laid.placements,
                 pen_at(left + side * (slots.columns - board_.size().x) / 2, top, side));
      lay_out_tray(cards_[i], [&](const Outline& piece, u32 shape, Index copies, Spot place) {
        const Spot at{left + side * place.x, top + side * (board_.size().y + kTrayGap + place.y)};
        const float small = kTrayScale * side;
        piece.draw(booklet_.picture, piece.cells(), colours_[shape],
                   {at, small, 1.0F * booklet_.hairline()});
        if (copies > 1)
          booklet_.picture.labels.push_back(
              {fmt::format("x{}", copies), kBlack,
               static_cast<i32>(at.x + small * piece.size().x + side * kRoomForNumber / 2),
               static_cast<i32>(at.y + small / 2), std::max(side / 22, 1)});
      });
    });
  }

  void add_true_sizes() {
    constexpr float kUsualCell = 20, kGap = 4;
    Outline board = board_;
    const float largest = board.turn_to_fit(kBody);
    const float cell = printing_.cell.value_or(std::min(std::floor(largest), kUsualCell));
    const float scale = booklet_.pixels(1);
    if (cell <= largest) {
      const Spot body = booklet_.add_page(fmt::format("The board, with cells of {} mm", cell));
      draw_board(
          board, {},
          pen_at(body.x + scale * (kBody.x - cell * board.size().x) / 2, body.y, scale * cell));
    }
    Copies most;
    for (const tile::Challenge& card : cards_)
      for (const auto& [shape, copies] : copies_in(card.solution.placements))
        most[shape] = std::max(most[shape], copies);
    std::optional<Shelves> sheet;
    Spot body{};
    for (const auto& [shape, copies] : most) {
      Outline piece = outline_of_piece(layout_.shapes[shape], layout_.board);
      piece.turn_to_fit({2, 1});
      if (cell * piece.size().x > kBody.x && piece.turn_to_fit(kBody) < cell)
        throw BadInput("a piece does not fit a page; lower a cell's length");
      const Spot size{cell * piece.size().x, cell * piece.size().y};
      for (Index copy = 0; copy < copies; ++copy) {
        Spot place = sheet ? sheet->place(size) : Spot{};
        if (!sheet || sheet->height() > kBody.y) {
          body = booklet_.add_page(layout_.board.layers() > 1 ? "The pieces, layer by layer"
                                                              : "Pieces to cut out");
          place = sheet.emplace(kBody.x, gap_between_pieces(kGap, cell)).place(size);
        }
        const Outline::Pen pen =
            pen_at(body.x + scale * place.x, body.y + scale * place.y, scale * cell);
        piece.draw(booklet_.picture, piece.cells(), colours_[shape], pen);
      }
    }
  }

  const std::vector<tile::Challenge>& cards_;
  const Printing& printing_;
  const tile::Layout& layout_;
  std::vector<Colour> colours_;  // by shape
  Outline board_;
  Booklet booklet_;
};

}  // namespace

void require_tile_booklet_fits(const Board& board, Index challenges) {
  constexpr float kUsualTray = 6;
  constexpr Index kUsualSheets = 4;
  if (challenges == 0) throw BadInput("a booklet needs at least one challenge");
  const Spot size{static_cast<float>(board.columns()), static_cast<float>(board.rows())};
  Booklet::require_room(slots_for_cards(size, kUsualTray), slots_for_solutions(size), challenges,
                        kUsualSheets);
}

bool has_page_for_board(const std::vector<tile::Challenge>& cards, const Printing& printing) {
  return outline_of_board(cards[0].solution.board).turn_to_fit(kBody) >= printing.cell.value_or(0);
}

Picture draw_booklet(const std::vector<tile::Challenge>& cards, const Printing& printing) {
  return TileBooklet(cards, printing).draw();
}

}  // namespace gridtally::render
