#include "serve/paste.hpp"

#include <gridtally/array.hpp>
#include <gridtally/lightsout.hpp>

#include "family/path/graph.hpp"
#include "formats/akari.hpp"
#include "lattice/geometry/geometry.hpp"
#include "render/grids.hpp"
#include "text/typed.hpp"

namespace gridtally::serve {
namespace {

using verbs::Answers;
using verbs::Request;

template <class Shaped, class Spell>
verbs::Answer spelled(const Shaped& grid, Spell spell, Index bars = 0) {
  constexpr Index kLongestSide = 100;  // as in page/board.js
  if (std::max(grid.rows(), grid.columns() - bars) > kLongestSide)
    fail<OverLimit>("the page draws up to {0}x{0}; the command line has no such limit",
                    kLongestSide);
  std::ostringstream cells;
  write_json_array(cells, grid.rows(), [&](Index r) {
    write_json_array(cells, grid.columns(), [&](Index c) { cells << json_string(spell(r, c)); });
  });
  return {.json = [text = cells.str()](JsonObject& json) { json.key("cells") << text; }};
}

using Marks = std::map<Cell, char>;

verbs::Answer marked(const Board& board, const Marks& marks) {
  const auto mark = [&](Index r, Index c) {
    const auto found = marks.find({r, c});
    return std::string(1, found == marks.end() ? mark_at(board, {r, c}) : found->second);
  };
  return verbs::on_board(spelled(board, mark, board.layers() - 1), board);
}

Marks all_marked(const std::vector<Cell>& cells, char mark) {
  Marks marks;
  for (const Cell cell : cells) marks[cell] = mark;
  return marks;
}

Answers board(const Request& request) { return verbs::only(marked(request.board(), {})); }

// Each by its supply, and the row, column and layer of its cells.
void write_solid_pieces(std::ostream& out, const std::vector<tile::Piece>& pieces) {
  write_json_array(out, std::ssize(pieces), [&](Index i) {
    const tile::Piece& piece = pieces[i];
    JsonObject json(out);
    json.integer("least", piece.least);
    if (piece.most) json.integer("most", *piece.most);
    write_json_array(json.key("cells"), std::ssize(piece.cells), [&](Index j) {
      const Point at = geometry_of(Lattice::kCube).point_of(piece.cells[j]);
      out << fmt::format("[{},{},{}]", at[0], at[1], at[2]);
    });
    json.close();
  });
}

// A BurrTools file brings its pieces.
Answers packing(const Request& request) {
  if (is_shape(request.input)) return board(request);
  const tile::Puzzle read = request.read(request.input, [&](const Input& input) {
    return tile::read_puzzle(input, request.given(verbs::kProblem), request.run);
  });
  const tile::Options& options = read.options;
  const auto is_painted = [](const tile::Piece& piece) { return !piece.colours.empty(); };
  if (options.most_bare || !options.colours.of_cells.empty() ||
      std::ranges::any_of(options.drawn, is_painted))
    fail<OverLimit>("this puzzle has {}, which the command line takes and the page does not",
                    options.most_bare ? "a limit on its holes" : "colours");
  verbs::Answer answer = marked(read.board, all_marked(options.may_stay_bare, '?'));
  answer.json = [cells = answer.json, pieces = options.drawn](JsonObject& json) {
    cells(json);
    if (!pieces.empty()) write_solid_pieces(json.key("pieces"), pieces);
  };
  return verbs::only(answer);
}

Answers scene(const Request& request) {
  if (is_shape(request.input)) return board(request);
  const light::Scene read = request.read(
      request.input, [&](const Input& input) { return light::read_scene(input, request.run); });
  return verbs::only(marked(read.board, all_marked(read.lamps, '*')));
}

Answers maze(const Request& request) {
  if (is_shape(request.input)) return board(request);
  const path::Maze read = request.read(
      request.input, [&](const Input& input) { return path::read_maze(input, request.run); });
  Marks marks;
  const auto put = [&](const std::optional<path::Place>& place, char mark) {
    if (place) marks[path::cell_of(*place, read.board).value()] = mark;
  };
  for (const path::Place& place : read.via) put(place, '*');
  put(read.start, 'S');
  put(read.end, 'E');
  return verbs::only(marked(read.board, marks));
}

Answers sheet(const Request& request) {
  if (is_shape(request.input)) return board(request);
  const array::Sheet read = request.read(
      request.input, [&](const Input& input) { return array::read_sheet(input, request.run); });
  Marks marks;
  for (const auto& [cell, value] : read.fixed) marks[cell] = static_cast<char>('0' + value);
  return verbs::only(marked(read.board, marks));
}

Answers shape_of_squares(const Request& request) {
  require_squares(request.shape().lattice(), "this question");
  return board(request);
}

// Its picture is the puzzle as it was read, to print.
Answers puzzle(const Request& request) {
  if (is_shape(request.input)) return shape_of_squares(request);
  const akari::Attempt read = request.read(
      request.input, [&](const Input& input) { return akari::read(input, request.run); });
  const std::vector<std::string> rows = akari::rows_of(read);
  verbs::Answer answer =
      spelled(read.puzzle, [&](Index r, Index c) { return rows[r].substr(c, 1); });
  answer.picture = [=] { return render::draw_lamps(read); };
  return verbs::only(answer);
}

Answers field(const Request& request) {
  if (is_shape(request.input)) return shape_of_squares(request);
  const Numbers read = request.read(
      request.input, [&](const Input& input) { return read_field(input, request.run); });
  return verbs::only(spelled(read, [&](Index r, Index c) {
    return read(r, c) == kWall ? "#" : read(r, c) == kUnknown ? "?" : std::to_string(read(r, c));
  }));
}

// The board may come before its number of states is set.
lightsout::Lights pasted_lights(const Request& request) {
  try {
    return request.read(request.input, [&](const Input& input) {
      const i64 states = request.value(verbs::kStates);
      return lightsout::read_states(input, static_cast<int>(states), request.run);
    });
  } catch (const BadInput&) {
    return request.read(request.input, [&](const Input& input) {
      return lightsout::read_lights(input, request.run);
    });
  }
}

Answers lights(const Request& request) {
  if (is_shape(request.input)) return shape_of_squares(request);
  const lightsout::Lights read = pasted_lights(request);
  return verbs::only(spelled(read, [&](Index r, Index c) {
    return read(r, c) == lightsout::kMissing ? "#" : std::to_string(read(r, c));
  }));
}

}  // namespace

const verbs::Verb& paste_verb(std::string_view family) {
  static const std::vector<verbs::Verb> readers{
      {"akari", "BOARD", "", "", {verbs::kCells}, puzzle},
      {"spray", "BOARD", "", "", {}, field},
      {"lightsout", "BOARD", "", "", {verbs::kStates}, lights},
      {"light", "BOARD", "", "", {verbs::kLattice, verbs::kCells}, scene},
      {"path", "BOARD", "", "", {verbs::kLattice, verbs::kCells}, maze},
      {"array", "BOARD", "", "", {verbs::kLattice, verbs::kCells}, sheet},
      {"tile", "BOARD", "", "", {verbs::kLattice, verbs::kCells, verbs::kProblem}, packing}};
  return *std::ranges::find(readers.begin(), readers.end() - 1, family, &verbs::Verb::name);
}

}  // namespace gridtally::serve
