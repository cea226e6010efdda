#include "family/tile/pieces/pieces.hpp"

#include "family/tile/pieces/names.hpp"
#include "family/tile/pieces/piece_list.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <set>

namespace gridtally::tile {
namespace {

void require_sound(const Piece& piece, Lattice lattice) {
  const auto far = [&](Cell cell) {
    if (std::max(cell.row, cell.column) > kLayer * kLayer ||
        std::min(cell.row, cell.column) < -kLayer * kLayer)
      return true;
    const Point point = geometry_of(Lattice::kCube).point_of(cell);
    if (point[2] != 0 && lattice != Lattice::kCube && cell.column % kLayer < kMostPieceCells)
      fail<BadInput>("the piece '{}' has layers, and so needs a board of cubes", piece.name);
    return std::ranges::any_of(point, [](Index at) { return std::abs(at) > kMostPieceCells; });
  };
  if (std::ssize(piece.cells) > kMostPieceCells || std::ranges::any_of(piece.cells, far))
    fail<OverLimit>("a piece is limited to {} cells, and as many on a side", kMostPieceCells);
  if (piece.cells.empty() ||
      std::set(piece.cells.begin(), piece.cells.end()).size() != piece.cells.size())
    fail<BadInput>("the piece '{}' has no cells, or one twice", piece.name);
  if (piece.least < 0 || piece.most.value_or(piece.least) < piece.least)
    fail<BadInput>("the supply of '{}' is an empty range", piece.name);
  if (!piece.colours.empty() && piece.colours.size() != piece.cells.size())
    fail<BadInput>("the piece '{}' needs a colour for each of its cells, or none", piece.name);
}

// With its forms, and as yet no copy. A form comes once for each way in which its colours can lie.
Kind empty_kind_of(const Piece& piece, Orient orient, Lattice lattice) {
  Kind kind{.most = 0};
  if (std::ranges::count(piece.colours, 0) == std::ssize(piece.colours)) {
    kind.forms = forms_of(piece.cells, orient, lattice);
    // The horizontal domino comes first.
    if (kind.forms.size() == 2 && piece.cells.size() == 2) std::ranges::sort(kind.forms);
    return kind;
  }
  const Geometry& geometry = geometry_of(lattice);
  const int unless_fixed = orient == Orient::kFree ? geometry.symmetries() : geometry.turns();
  std::set<PaintedForm> images;
  for (int symmetry = 0; symmetry < (orient == Orient::kFixed ? 1 : unless_fixed); ++symmetry)
    images.insert(image_of(geometry, PaintedForm{piece.cells, piece.colours}, symmetry));
  for (const auto& [cells, colours] : images) {
    kind.forms.push_back(cells);
    kind.colours.push_back(colours);
  }
  return kind;
}

// Goes through the list of pieces in order, since a minus takes out only what stands before it.
class Gathering {
 public:
  Gathering(const Options& options, Sides sides, Lattice lattice)
      : options_(options), sides_(sides), lattice_(lattice), drawn_(options.drawn) {}

  std::vector<Piece> gather() {
    if (!options_.pieces.empty())
      for (const ListedPiece& item : parse_piece_list(options_.pieces))
        item.is_taken_out ? take_out(item) : add(item);
    pieces_.insert(pieces_.end(), drawn_.begin(), drawn_.end());
    // On a tiny board, as in a series, all that is left of a set may be too large for it.
    if (pieces_.empty() && (has_squares_ || has_rectangles_))
      return pieces_named(fmt::format("{0}x{0}", sides_.shorter + 1), options_.orient, sides_,
                          lattice_);
    if (pieces_.empty()) throw BadInput("there are no pieces");
    return std::move(pieces_);
  }

 private:
  // `@N` gives the next N of the drawn pieces their place in the list.
  std::vector<Piece> pieces_of(const ListedPiece& item) {
    if (!item.is_file() || !is_digits(item.name.substr(1)))
      return pieces_named(item.name, options_.orient, sides_, lattice_);
    const auto next =
        drawn_.first(parse_integer(item.name.substr(1), "drawn pieces", 0, std::ssize(drawn_)));
    drawn_ = drawn_.subspan(next.size());
    return {next.begin(), next.end()};
  }

  void add(const ListedPiece& item) {
    has_squares_ |= in_lower_case(item.name) == "squares";
    has_rectangles_ |= in_lower_case(item.name) == "rectangles";
    for (Piece& piece : pieces_of(item)) {
      if (item.supply) parse_supply(*item.supply, piece);
      pieces_.push_back(std::move(piece));
    }
  }

  Form least_form(const Piece& piece) const {
    require_sound(piece, lattice_);
    return std::ranges::min(forms_of(piece.cells, options_.orient, lattice_));
  }

  // Whether a set of every size would have it, on a board that is large enough.
  bool is_in_endless_set(const Form& form) const {
    const Cell size = form.back() + Cell{1, 1};
    const auto is_within = [&](Cell cell) { return cell.column < size.column; };
    const bool is_rectangle =
        size.row * size.column == std::ssize(form) && std::ranges::all_of(form, is_within);
    return is_rectangle && (has_rectangles_ || (has_squares_ && size.row == size.column));
  }

  void take_out(const ListedPiece& item) {
    std::set<Form> unwanted;
    for (const Piece& piece : pieces_of(item)) unwanted.insert(least_form(piece));
    const std::string what = item.is_file() ? "a file's pieces" : in_quotes(item.name);
    if (pieces_.empty() && !has_squares_ && !has_rectangles_)
      fail<BadInput>(
          "a minus takes {} out of the pieces before it, and there are none; name those "
          "first, as in pentominoes,-X5",
          what);
    const auto is_unwanted = [&](const Piece& piece) {
      return unwanted.contains(least_form(piece));
    };
    const auto is_too_large = [&](const Form& form) { return is_in_endless_set(form); };
    if (std::erase_if(pieces_, is_unwanted) == 0 && std::ranges::none_of(unwanted, is_too_large))
      fail<BadInput>("cannot take out {}: no piece before it has that shape, as the pieces may lie",
                     what);
  }

  const Options& options_;
  Sides sides_;
  Lattice lattice_;
  std::span<const Piece> drawn_;  // that have no place yet
  std::vector<Piece> pieces_;
  bool has_squares_ = false;
  bool has_rectangles_ = false;
};

}  // namespace

PaintedForm image_of(const Geometry& geometry, const PaintedForm& form, int symmetry) {
  std::map<Cell, int> colours;
  for (std::size_t i = 0; i < form.colours.size(); ++i)
    colours[geometry.cell_of(geometry.image(geometry.point_of(form.cells[i]), symmetry))] =
        form.colours[i];
  PaintedForm image{gridtally::image_of(geometry, form.cells, symmetry), {}};
  for (const auto& [cell, colour] : colours) image.colours.push_back(colour);
  return image;
}

std::vector<Kind> kinds_of(const Options& options, Sides sides, Lattice lattice) {
  std::vector<Kind> kinds;
  std::map<PaintedForm, std::size_t> known;
  const auto sum = [](Index a, Index b) { return a > INT64_MAX - b ? INT64_MAX : a + b; };
  for (const Piece& piece : Gathering(options, sides, lattice).gather()) {
    require_sound(piece, lattice);
    Kind own = empty_kind_of(piece, options.orient, lattice);
    const std::size_t least = std::ranges::min_element(own.forms) - own.forms.begin();
    const auto [entry, fresh] = known.emplace(own.painted(least), kinds.size());
    if (fresh) kinds.push_back(std::move(own));
    Kind& kind = kinds[entry->second];
    kind.names.push_back(piece.name);
    kind.least = sum(kind.least, piece.least);
    kind.most =
        kind.most && piece.most ? std::optional(sum(*kind.most, *piece.most)) : std::nullopt;
  }
  return kinds;
}

bool has_ever_longer_pieces(const Options& options) {
  if (options.pieces.empty()) return false;
  bool has_rectangles = false;
  for (const ListedPiece& item : parse_piece_list(options.pieces)) {
    if (in_lower_case(item.name) != "rectangles") continue;
    Piece each;
    if (item.supply) parse_supply(*item.supply, each);
    has_rectangles = !item.is_taken_out && (has_rectangles || each.most != 0);
  }
  return has_rectangles;
}

std::optional<u32> kind_named(const std::vector<Kind>& kinds, const std::string& name,
                              const Options& options, Lattice lattice, std::string_view purpose) {
  const auto has_name = [&](const Kind& kind) { return std::ranges::count(kind.names, name) != 0; };
  if (std::ranges::count_if(kinds, has_name) > 1)
    fail<BadInput>("{} needs one piece, and several are called '{}'", purpose, name);
  if (const auto found = std::ranges::find_if(kinds, has_name); found != kinds.end())
    return found - kinds.begin();

  const std::vector<Piece> pieces = pieces_named(name, options.orient, {2, 2}, lattice);
  if (pieces.size() != 1)
    fail<BadInput>("{} needs one piece, and '{}' is a set; name one of its pieces", purpose, name);
  const Form& form = pieces[0].cells;
  const auto has_form = [&](const Kind& kind) {
    return !kind.is_gap && std::ranges::count(kind.forms, form) != 0;
  };
  if (const auto found = std::ranges::find_if(kinds, has_form); found != kinds.end())
    return found - kinds.begin();
  const Index rows = form.back().row + 1, columns = std::ssize(form) / rows;
  const Sides own_box{std::min(rows, columns), std::max(rows, columns)};
  if (std::ranges::none_of(kinds_of(options, own_box, lattice), has_form))
    fail<BadInput>("{} cannot go by '{}', which is not one of the pieces", purpose, name);
  return {};
}

}  // namespace gridtally::tile
