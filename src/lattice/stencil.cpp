#include "lattice/stencil.hpp"

#include "lattice/cells.hpp"
#include "text/suggest.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

namespace gridtally {
namespace {

constexpr Index kFarthestMove = 1'000'000'000;

Stencil leaping(std::vector<Cell> leaps) {
  std::erase(leaps, Cell());
  std::ranges::sort(leaps);
  leaps.erase(std::unique(leaps.begin(), leaps.end()), leaps.end());
  return {.leaps = std::move(leaps)};
}

// These moves, in all their turns and flips.
Stencil leaping_all_ways(std::span<const Cell> moves) {
  std::vector<Cell> leaps;
  for (const Cell move : moves)
    for (int symmetry = 0; symmetry < square_geometry().symmetries(); ++symmetry)
      leaps.push_back(turned(move, symmetry));
  return leaping(std::move(leaps));
}

Stencil from_drawing(std::string drawing) {
  std::ranges::replace(drawing, '\n', '/');
  if (std::ranges::count(drawing, '*') != 1 || drawing.find_first_not_of("*#./") != drawing.npos)
    fail<BadInput>("the reach {} must be drawn as '#' and '.' around one '*'", in_quotes(drawing));
  const Tokens rows = parts_of(drawing, '/');
  std::vector<Cell> marked;
  Cell centre;
  for (Index r = 0; r < std::ssize(rows); ++r)
    for (Index c = 0; c < std::ssize(rows[r]); ++c) {
      if (rows[r][c] == '*') centre = {r, c};
      if (rows[r][c] == '#') marked.push_back({r, c});
    }
  for (Cell& cell : marked) cell = cell - centre;
  return leaping(std::move(marked));
}

Stencil from_leaper(std::string_view sides) {
  const Tokens parts = parts_of(sides, ',');
  if (parts.size() != 2) throw BadInput("a leaper takes two numbers, as in leaper:1,3");
  const Cell move{parse_integer(trimmed(parts[0]), "a leap", 0, kFarthestMove),
                  parse_integer(trimmed(parts[1]), "a leap", 0, kFarthestMove)};
  return leaping_all_ways({&move, 1});
}

Stencil from_steps(std::string_view number) {
  const Index steps = parse_integer(number, "the number of steps", 0, kFarthestMove);
  return steps == 1 ? Stencil::neighbours() : Stencil{.walk = steps};
}

// A bound on the cells, other than its start, that a walk reaches.
double cells_in_walk(const Stencil& stencil) {
  const double walk = stencil.walk;
  if (!stencil.geometry) return 2 * walk * (walk + 1);
  return stencil.geometry->is_solid() ? 2 * walk * (walk * walk + walk + 1) : 3 * walk * (walk + 1);
}

Stencil from_name(std::string_view typed) {
  if (typed.find_first_of("*#") != typed.npos) return from_drawing(std::string(typed));
  const std::string name = in_lower_case(trimmed(typed));
  if (name == "rook" || name == "lines") return Stencil::rook();
  if (name == "bishop") return {.axes = {{1, 1}, {1, -1}}};
  if (name == "queen") return {.axes = {{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  if (name == "neighbours" || name == "neighbors" || name == "wazir") return Stencil::neighbours();
  if (name == "king") return leaping_all_ways(std::vector<Cell>{{0, 1}, {1, 1}});
  if (name == "knight") return from_leaper("1,2");
  const std::string after_colon = name.substr(name.find(':') + 1);
  if (name.starts_with("leaper:")) return from_leaper(after_colon);
  if (name.starts_with("steps:")) return from_steps(after_colon);
  const std::vector<std::string_view> known{"rook", "bishop", "queen",      "neighbours",
                                            "king", "knight", "leaper:A,B", "steps:N"};
  const std::string guess = did_you_mean(name, known);
  fail<BadInput>("there is no reach {}{}", in_quotes(typed),
                 guess.empty() ? "; take " + one_of(known) + ", or draw one" : guess);
}

}  // namespace

Stencil Stencil::reversed() const {
  Stencil back = *this;
  for (Cell& leap : back.leaps) leap = Cell() - leap;
  std::ranges::reverse(back.leaps);
  return back;
}

Index Stencil::extent() const {
  Index most = axes.empty() ? walk : radius;
  for (const Cell leap : leaps) most = std::max({most, std::abs(leap.row), std::abs(leap.column)});
  return most;
}

double Stencil::cells_on(const Board& board) const {
  const double ray = std::min<double>(2.0 * radius, std::max(board.rows(), board.columns()));
  return std::min(area(board), 1 + ray * axes.size() + leaps.size() + cells_in_walk(*this));
}

Index Stencil::most_cells(Index cells) const {
  const double most = 1 + 2.0 * radius * axes.size() + leaps.size() + cells_in_walk(*this);
  return most < cells ? static_cast<Index>(most) : cells;
}

std::string Stencil::identity() const {
  std::string text = fmt::format("radius {} walk {}", radius, walk);
  for (const Cell axis : axes) text += fmt::format(" axis {},{}", axis.row, axis.column);
  for (const Cell leap : leaps) text += fmt::format(" leap {},{}", leap.row, leap.column);
  return through ? text + " through" : text;
}

Stencil stencil_of(const Reach& reach) {
  Stencil stencil = from_name(reach.name);
  if (!reach.radius) return stencil;
  if (stencil.axes.empty())
    throw BadInput("a radius is for the rays of a rook, a bishop or a queen; leave it out");
  if (*reach.radius < 0) throw BadInput("the radius is negative");
  if (*reach.radius == 0) return {};
  if (*reach.radius == 1) return leaping_all_ways(stencil.axes);
  stencil.radius = *reach.radius;
  return stencil;
}

Stencil stencil_of(const Reach& reach, const Board& board) {
  Stencil stencil = stencil_of(reach);
  if (board.lattice() == Lattice::kSquare) return stencil;
  const std::string name = in_lower_case(trimmed(reach.name));
  const bool is_one_step = name.starts_with("neighbo") || name == "wazir";
  if (!is_one_step && !name.starts_with("steps:"))
    fail<BadInput>("the reach {} is for squares; on {}, name the reach neighbours or steps:N",
                   in_quotes(reach.name), name_of(board.lattice()));
  return {.walk = stencil.leaps.empty() ? stencil.walk : 1, .geometry = geometry_of(board)};
}

std::string drawing_of(const Stencil& stencil) {
  Cell least, most;
  for (const Cell leap : stencil.leaps) {
    least = {std::min(least.row, leap.row), std::min(least.column, leap.column)};
    most = {std::max(most.row, leap.row), std::max(most.column, leap.column)};
  }
  const Index stride = most.column - least.column + 2;
  std::string drawing;
  for (Index row = least.row; row <= most.row; ++row) drawing.append(stride - 1, '.').append("/");
  const auto at = [&](Cell cell) -> char& {
    return drawing[(cell.row - least.row) * stride + cell.column - least.column];
  };
  for (const Cell leap : stencil.leaps) at(leap) = '#';
  at({}) = '*';
  drawing.pop_back();
  return drawing;
}

}  // namespace gridtally
