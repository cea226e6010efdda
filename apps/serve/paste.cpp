#include "serve/paste.hpp"

#include <gridtally/lightsout.hpp>

#include "formats/akari.hpp"
#include "lattice/geometry/geometry.hpp"
#include "render/grids.hpp"
#include "text/typed.hpp"

#include <set>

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

Answers with_lamps(const Board& board, const std::vector<Cell>& lamps) {
  const std::set<Cell> lit(lamps.begin(), lamps.end());
  const auto mark = [&](Index r, Index c) {
    return std::string(1, lit.contains({r, c}) ? '*' : mark_at(board, {r, c}));
  };
  return verbs::only(spelled(board, mark, board.layers() - 1));
}

Answers board(const Request& request) { return with_lamps(request.board(), {}); }

Answers scene(const Request& request) {
  if (is_shape(request.input)) return board(request);
  const light::Scene read = request.read(
      request.input, [&](const Input& input) { return light::read_scene(input, request.run); });
  return with_lamps(read.board, read.lamps);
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
  if (std::ranges::max(read.values()) > 9)
    throw OverLimit("the page draws states up to 9; the command line has no such limit");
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
      {"", "BOARD", "", "", {verbs::kLattice, verbs::kCells}, board}};
  return *std::ranges::find(readers.begin(), readers.end() - 1, family, &verbs::Verb::name);
}

}  // namespace gridtally::serve
