// Feeds the same bytes to every reader. Any end but an answer or a gridtally::Error is a fault.
#include <gridtally/gridtally.hpp>

#include "family/cover/posed.hpp"
#include "family/tile/pieces/pieces.hpp"
#include "formats/contest/format.hpp"
#include "formats/grid_rules.hpp"
#include "formats/laid/laid.hpp"
#include "formats/several.hpp"
#include "text/suggest.hpp"
#include "text/typed.hpp"

#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridtally;
  const std::string bytes(data, data + size);
  const Run run{.threads = 1, .max_memory = 16 << 20};
  Context context(run);
  const auto attempt = [&](const std::function<void(const Input&)>& read, const char* cells = "") {
    std::istringstream stream(bytes);
    try {
      read({stream, "fuzz", cells});
    } catch (const Error&) {
    }
  };
  attempt([&](const Input& input) { read_board(input, run); });
  attempt([&](const Input& input) { read_board(input, run); }, "1#");
  attempt([&](const Input& input) { light::sum(input, {.mod = 9901}, run); });
  attempt([&](const Input& input) { light::check(light::read_scene(input, run), run); });
  attempt([&](const Input& input) {
    light::best({Board::aztec(2), {}, read_reach(input, run)}, run);
  });
  attempt([&](const Input&) { light::best({Board::aztec(2), {}, {bytes}, Wrap::kTorus}, run); });
  attempt([&](const Input& input) { read_field(input, run); });
  attempt([&](const Input& input) { spray::apply(read_plan(input, run), 0, run); });
  for (const auto layout :
       {contest::Layout::kBoard, contest::Layout::kSides, contest::Layout::kField})
    for (const contest::Format& format : {contest::Format{layout, 14}, {layout, 14, 3}}) {
      attempt([&](const Input& input) { read_test(input, format, context); });
      attempt([&](const Input& input) { read_test_strictly(input, format); });
    }
  attempt([&](const Input& input) { tile::read_weights(input, run); });
  attempt([&](const Input& input) {
    tile::kinds_of({.drawn = tile::read_pieces(input, run)}, {3, 3});
  });
  attempt([&](const Input&) { tile::kinds_of({.pieces = bytes}, {3, 3}); });
  attempt([&](const Input& input) { lightsout::read_lights(input, run); });
  attempt([&](const Input& input) { lightsout::read_states(input, 27, run); });
  attempt([&](const Input& input) { akari::check(akari::read(input, run)); });
  attempt([&](const Input& input) { lightsout::read_lights(input, run); }, "O1");
  attempt([&](const Input& input) { akari::check(akari::read(input, run)); }, "-*");
  attempt([&](const Input& input) { read_board(input, run); }, ". ");
  attempt([&](const Input& input) { path::read_maze(input, run); });
  attempt([&](const Input& input) { array::read_sheet(input, run); });
  attempt([&](const Input& input) { array::read_array(input, Board::rectangle(2, 3), run); });
  attempt([&](const Input& input) { path::read_paths(input, Board::rectangle(2, 3), run); });
  attempt([&](const Input& input) { read_board({input.stream, "fuzz", "", 2, true}, run); });
  std::istringstream nothing;
  for (const GridRules& grid : {board_rules({nothing}, BoardMarks::kLamps),
                                board_rules({nothing, "", "1X"}, BoardMarks::kNone),
                                lights_rules({nothing}, 2), field_rules(false), plan_rules(true)})
    attempt([&](const Input& input) { split_several(input, {grid}, run); });
  for (const char* cells : {"", "-1"})
    attempt(
        [&](Input input) {
          input.skip = 1;
          input.labels = true;
          input.lattice = Lattice::kCube;
          read_board(input, run);
        },
        cells);
  for (const Board& board : {Board::rectangle(1, 1), Board::rectangle(2, 2), Board::aztec(2)})
    for (const Wrap wrap : {Wrap::kNone, Wrap::kTorus})
      attempt([&](const Input& input) {
        tile::Options options{.pieces = "domino,L3,#.#", .wrap = wrap};
        options.given = tile::read_laid_pieces(input, board, options, run);
        tile::check(board, options, run);
      });
  attempt([&](const Input& input) { cover::Posed(cover::read(input, run), context); });
  attempt([&](const Input&) { Board::shape(bytes); });
  attempt([&](const Input&) { parse_range(bytes, "range", -9, 9); });
  attempt([&](const Input&) { parse_bytes(bytes, "size"); });
  attempt([&](const Input&) { parse_seconds(bytes, "time", 1e9); });
  attempt([&](const Input&) { shape_meant_by(bytes); });
  return 0;
}
