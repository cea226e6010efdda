#include "family/tile/pieces/names.hpp"

#include "family/tile/pieces/piece_list.hpp"
#include "text/suggest.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <array>
#include <mutex>
#include <set>
#include "family/tile/pieces/polyforms.hpp"
#include "lattice/shapes.hpp"

namespace gridtally::tile {
namespace {

constexpr Index kLargestSquare = 128;
// The cells of all the rectangles in a box grow as the square of its own.
constexpr Index kLargestBoxOfRectangles = 2048;

constexpr std::array<std::pair<std::string_view, std::string_view>, 21> kDrawings{
    {{"monomino", "#"},     {"domino", "##"},      {"I3", "###"},         {"L3", "##/#."},
     {"I4", "####"},        {"L4", "#./#./##"},    {"O4", "##/##"},       {"S4", ".##/##."},
     {"T4", "###/.#."},     {"F5", ".##/##./.#."}, {"I5", "#####"},       {"L5", "#./#./#./##"},
     {"N5", ".#/.#/##/#."}, {"P5", "##/##/#."},    {"T5", "###/.#./.#."}, {"U5", "#.#/###"},
     {"V5", "#../#../###"}, {"W5", "#../##./.##"}, {"X5", ".#./###/.#."}, {"Y5", ".#/##/.#/.#"},
     {"Z5", "##./.#./.##"}}};
constexpr Index kSmallestSet = 3;  // in cells
constexpr std::array<std::string_view, 6> kSets{"trominoes",  "tetrominoes", "pentominoes",
                                                "hexominoes", "heptominoes", "octominoes"};
// Larger pieces than those drawn above are numbered from 1, in the order of their least forms.
constexpr Index kSmallestNumbered = 6;
constexpr std::array<std::string_view, 3> kPrefixes{"H", "hept", "oct"};

Piece rectangle(Index rows, Index columns) {
  if (i128{rows} * columns > kMostPieceCells)
    fail<OverLimit>("a piece is limited to {} cells", kMostPieceCells);
  Piece piece{fmt::format("{}x{}", rows, columns), {}};
  for (Index i = 0; i < rows * columns; ++i) piece.cells.push_back({i / columns, i % columns});
  return piece;
}

std::vector<Piece> all_squares(Sides sides) {
  if (sides.shorter > kLargestSquare)
    fail<OverLimit>("the set squares is limited to a short side of {}", kLargestSquare);
  std::vector<Piece> squares;
  for (Index side = 1; side <= sides.shorter; ++side) squares.push_back(rectangle(side, side));
  return squares;
}

std::vector<Piece> all_rectangles(Orient orient, Sides sides) {
  if (i128{sides.shorter} * sides.longer > kLargestBoxOfRectangles)
    fail<OverLimit>(
        "the set rectangles is limited to a board in a box of {} cells; name the sizes "
        "that are wanted, as in 1x2,2x3",
        kLargestBoxOfRectangles);
  std::vector<Piece> rectangles;
  for (Index shorter = 1; shorter <= sides.shorter; ++shorter)
    for (Index longer = shorter; longer <= sides.longer; ++longer) {
      rectangles.push_back(rectangle(shorter, longer));
      if (orient == Orient::kFixed && longer != shorter)
        rectangles.push_back(rectangle(longer, shorter));
    }
  return rectangles;
}

std::vector<Piece> generated_pieces(Index size) {
  std::vector<Piece> pieces;
  for (const Form& form : free_forms(square_geometry(), size))
    pieces.push_back(
        {fmt::format("{}{}", kPrefixes[size - kSmallestNumbered], pieces.size() + 1), form});
  return pieces;
}

// The free pieces of a size. Each size is made once, when it is first wanted.
const std::vector<Piece>& free_pieces(Index size) {
  constexpr std::size_t kSizes = kSmallestNumbered + kPrefixes.size();
  static std::array<std::once_flag, kSizes> is_made;
  static auto& all = *new std::array<std::vector<Piece>, kSizes>;  // a job may outlive the statics
  std::call_once(is_made[size], [size] {
    std::vector<Piece> pieces;
    for (const auto& [name, drawing] : kDrawings)
      if (std::ranges::count(drawing, '#') == size)
        pieces.push_back({std::string(name), cells_drawn_in(drawing)});
    all[size] = size < kSmallestNumbered ? std::move(pieces) : generated_pieces(size);
  });
  return all[size];
}

// Whether a name in lower case could be that of a piece of this size.
bool could_have_size(std::string_view name, Index size) {
  if (size < kSmallestNumbered) return true;
  const std::string prefix = in_lower_case(kPrefixes[size - kSmallestNumbered]);
  return name.starts_with(prefix) && is_digits(name.substr(prefix.size(), 1));
}

std::string mirror_name(const std::string& name) {
  return name == "L4" ? "J4" : name == "S4" ? "Z4" : name + "m";
}

std::vector<Piece> set_of(Index size, Orient orient, Lattice lattice) {
  std::vector<Piece> pieces;
  for (const Piece& piece : free_pieces(size))
    std::ranges::move(variants_of(piece, orient, lattice), std::back_inserter(pieces));
  return pieces;
}

// With the cells of a box, which on triangles and hexagons is a parallelogram.
Piece box_named(std::string_view name, Lattice lattice) {
  const std::vector<Index> sides = sides_in_shape(name);
  if (sides.size() == 3 && lattice != Lattice::kCube)
    fail<BadInput>("the brick {} needs a board of cubes, such as 3x4x5", name);
  double cells = 1;
  for (const Index side : sides) cells *= side;
  if (cells > kMostPieceCells) fail<OverLimit>("a piece is limited to {} cells", kMostPieceCells);
  const Board box = Board::shape(name, lattice);
  const auto on_box = geometry_of(box);
  Form form;
  for (Index r = 0; r < box.rows(); ++r)
    for (Index c = 0; c < box.columns(); ++c)
      if (box.open(r, c)) form.push_back(geometry_of(lattice).cell_of(on_box->point_of({r, c})));
  return {std::string(name), image_of(geometry_of(lattice), std::move(form), 0)};
}

// Such as `T4`, `f5m` or `J4r2`, under its usual spelling.
std::optional<Piece> single_piece_named(std::string_view lower) {
  const bool has_turns =
      lower.size() > 2 && lower.end()[-2] == 'r' && lower.back() >= '1' && lower.back() <= '3';
  const std::string_view stem = lower.substr(0, lower.size() - (has_turns ? 2 : 0));
  const int turns = has_turns ? lower.back() - '0' : 0;
  for (Index size = 1; size < kSmallestNumbered + std::ssize(kPrefixes); ++size) {
    if (!could_have_size(stem, size)) continue;
    for (const Piece& piece : free_pieces(size))
      for (const std::string& name : {piece.name, piece.name + "m", mirror_name(piece.name)}) {
        if (in_lower_case(name) != stem) continue;
        const int symmetry = (name == piece.name ? 0 : kMirror) + turns;
        return Piece{fmt::format("{}{}", name, lower.substr(stem.size())),
                     image_of(square_geometry(), piece.cells, symmetry)};
      }
  }
  return {};
}

// Those that are flat on cubes too.
std::vector<Piece> polyominoes_named(const std::string& name, Orient orient, Sides sides,
                                     Lattice lattice) {
  if (const auto* set = std::ranges::find(kSets, name); set != kSets.end())
    return set_of(kSmallestSet + (set - kSets.begin()), orient, lattice);
  if (name == "squares") return all_squares(sides);
  if (name == "rectangles") return all_rectangles(orient, sides);
  if (auto piece = single_piece_named(name)) return {std::move(*piece)};
  return {};
}

[[noreturn]] void reject_piece_name(std::string_view name, Lattice lattice) {
  const std::string lower = in_lower_case(name);
  for (const Lattice other :
       {Lattice::kSquare, Lattice::kTriangle, Lattice::kHex, Lattice::kCube}) {
    const std::vector<Piece> there = other == Lattice::kSquare
                                         ? polyominoes_named(lower, Orient::kFree, {}, other)
                                         : polyforms_named(lower, Orient::kFree, other);
    if (!there.empty() && lower != "dominoes" && lower != "monominoes")
      fail<BadInput>("'{}' is made of {}, and the board of {}; choose the lattice, or other pieces",
                     name, name_of(other), name_of(lattice));
  }
  Tokens known = polyform_sets(lattice);
  if (lattice == Lattice::kTriangle || lattice == Lattice::kHex) {
    const std::string guess = did_you_mean(name, known);
    fail<BadInput>(
        "there is no piece '{}'{}", name,
        guess.empty() ? "; try monomino, domino, " + one_of(known) + ", or draw one" : guess);
  }
  known.insert(known.end(), kSets.begin(), kSets.end());
  for (const auto& entry : kDrawings) known.push_back(entry.first);
  known.insert(known.end(), {"J4", "Z4", "squares", "rectangles"});
  std::string advice = did_you_mean(name, known);
  if (name.find_first_of("./#") != std::string_view::npos)
    advice = "; a drawing has one mark and dots, as in ##/#., and a file is named as @FILE";
  if (advice.empty())
    advice =
        "; try monomino, domino, I3, L3, T4, F5, 2x3, trominoes, tetrominoes, pentominoes, "
        "hexominoes, squares, rectangles, a drawing such as ##/#. or @FILE";
  fail<BadInput>("there is no piece '{}'{}", name, advice);
}

}  // namespace

std::vector<Form> forms_of(const Form& form, Orient orient, Lattice lattice) {
  const Geometry& geometry = geometry_of(lattice);
  if (orient == Orient::kFixed) return images_of(geometry, form, 1);
  return images_of(geometry, form,
                   orient == Orient::kFree ? geometry.symmetries() : geometry.turns());
}

std::vector<Piece> variants_of(const Piece& piece, Orient orient, Lattice lattice) {
  const Geometry& geometry = geometry_of(lattice);
  std::vector<Piece> variants;
  std::set<Form> seen;
  for (int symmetry = 0; symmetry < geometry.symmetries(); ++symmetry) {
    const Form form = image_of(geometry, piece.cells, symmetry);
    if (seen.contains(form)) continue;
    for (Form& alike : forms_of(form, orient, lattice)) seen.insert(std::move(alike));
    const std::string name = symmetry < geometry.turns() ? piece.name : mirror_name(piece.name);
    const int turns = symmetry % geometry.turns();
    variants.push_back({turns == 0 ? name : fmt::format("{}r{}", name, turns), form});
  }
  return variants;
}

std::vector<Piece> pieces_named(std::string_view typed, Orient orient, Sides sides,
                                Lattice lattice) {
  std::string name = in_lower_case(typed);
  if (name == "triominoes") name = "trominoes";
  if (is_shape(typed)) return {box_named(typed, lattice)};
  if (const Form cells = cells_drawn_in(typed); !cells.empty())
    return {{std::string(typed), image_of(geometry_of(lattice), cells, 0)}};
  std::vector<Piece> pieces = polyforms_named(name, orient, lattice);
  if (pieces.empty() && (lattice == Lattice::kSquare || lattice == Lattice::kCube))
    pieces = polyominoes_named(name, orient, sides, lattice);
  if (pieces.empty()) reject_piece_name(typed, lattice);
  return pieces;
}

}  // namespace gridtally::tile
