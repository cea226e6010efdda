#include "verbs/families/path.hpp"

#include "family/path/graph.hpp"
#include "family/path/verbs.hpp"
#include "formats/paths.hpp"
#include "render/paths.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"
#include "verbs/families/faults.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/series/series.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

// A corner of cubes is in the first layer.
path::Place place_from(std::string_view text, const std::string& what, Lattice lattice) {
  const std::string name = in_lower_case(trimmed(text));
  if (name == "nw" || name == "ne" || name == "sw" || name == "se")
    return {name[0] == 'n' ? 0 : -1, name[1] == 'w' ? 0 : -1};
  const Tokens parts = parts_of(name, ',');
  const bool is_solid = lattice == Lattice::kCube;
  if (parts.size() != (is_solid ? 3 : 2))
    fail<BadInput>("{}: {} is not row,column{} or a corner: nw, ne, sw or se", what,
                   in_quotes(text), is_solid ? ",layer" : "");
  const auto number = [&](std::size_t i) {
    return i < parts.size() ? parse_integer(trimmed(parts[i]), what, -INT64_MAX) : 0;
  };
  return {number(0), number(1), number(2)};
}

}  // namespace

path::Maze maze_with(path::Maze maze, const Request& request) {
  const Lattice lattice = maze.board.lattice();
  for (const auto& [option, end] : {std::pair(&kStart, &maze.start), std::pair(&kEnd, &maze.end)}) {
    if (!request.has(*option)) continue;
    const std::string word = request.word_for(*option);
    const path::Place place = place_from(request.value(*option), word, lattice);
    if (*end && path::cell_of(**end, maze.board) != path::cell_of(place, maze.board))
      fail<BadInput>("the board marks another cell than {} gives; leave one of them out", word);
    *end = place;
  }
  if (const std::optional<std::string> lines = request.given(kVia))
    for (const std::string_view line : parts_of(*lines, '\n'))
      maze.via.push_back(place_from(line, request.word_for(kVia), lattice));
  maze.reach = {request.value(kMoves)};
  maze.wrap = request.choice<Wrap>(kWrap);
  return maze;
}

namespace {

path::Maze maze_from(const Request& request) {
  if (request.arrays.board || is_shape(request.input)) return maze_with({request.board()}, request);
  path::Maze drawn = request.read(
      request.input, [&](const Input& input) { return path::read_maze(input, request.run); });
  request.require_lattice_of(drawn.board);
  return maze_with(std::move(drawn), request);
}

path::Options path_options(const Request& request) {
  if (request.has(kLoop)) refuse_beside(request, kLoop, {kLoops});
  const path::Kind unless_one = request.has(kLoops) ? path::Kind::kLoops : path::Kind::kPath;
  path::Options options{.kind = request.has(kLoop) ? path::Kind::kLoop : unless_one,
                        .all_cells = request.has(kAllCells),
                        .length = request.given(kLength),
                        .distinct = group_from(request),
                        .mod = request.given(kMod),
                        .method = request.value(kMethod)};
  for (const auto& [name, weight] : request.value(kPathWeights)) {
    if (name != "length" && name != "loops")
      fail<BadInput>("{}: {} is not length or loops", request.word_for(kPathWeights),
                     in_quotes(name));
    (name == "length" ? options.length_weight : options.loop_weight) = weight;
  }
  if (request.has(kScores))
    options.scores = request.read(request.value(kScores), [&](const Input& input) {
      return read_field({input.stream, input.name}, request.run);
    });
  return options;
}

auto split_count_of(const Request& request) {
  return request.value(kByLength).name == "loops" ? path::count_by_loops : path::count_by_length;
}

struct PathQuestion {
  explicit PathQuestion(const Request& request)
      : options(path_options(request)),
        input(shared(maze_from(request))),
        is_split(request.has(kByLength)),
        count_by(split_count_of(request)) {}

  Distribution split_count(const Run& run) const { return count_by(*input, options, run); }

  Answer answer(path::Found found) const {
    const auto drawn = shared(PathsOnBoard{input->board, std::move(found.paths)});
    const auto picture = [drawn, wrap = input->wrap, kind = options.kind] {
      return render::draw_paths(drawn->board, wrap, drawn->paths, kind != path::Kind::kPath);
    };
    return on_board(
        {.text = [=](std::ostream& out) { path::write_paths(out, drawn->paths, drawn->board); },
         .json = [=](JsonObject& json) { path::write_paths(json, drawn->paths, drawn->board); },
         .picture = picture,
         .route = std::move(found.route),
         .result = drawn},
        drawn->board);
  }

  path::Options options;
  std::shared_ptr<const path::Maze> input;
  bool is_split;
  decltype(&path::count_by_length) count_by;
};

Answers path_prob(const Request& request) {
  const PathQuestion question(request);
  light::Coverage chances = path::prob(*question.input, question.options, request.run);
  if (!request.has(kFractions)) chances.fractions.clear();
  return only(answer_of(std::move(chances), question.input->board, "chance to be visited"));
}

Answers path_check(const Request& request) {
  if (!request.has(kGiven))
    fail<BadInput>("there is no path to check; name it with {}", request.word_for(kGiven));
  const PathQuestion question(request);
  const Board& board = question.input->board;
  const path::Paths given = request.read(request.value(kGiven), [&](const Input& input) {
    return path::read_paths(input, board, request.run);
  });
  return only(answer_of_faults(path::check(*question.input, given, question.options),
                               "this is not an answer", request, board));
}

Answers path_series(const Request& request) {
  const BoardPattern pattern(request.input, request.lattice());
  const path::Maze bare = maze_with({{Cells(1, 1), pattern.lattice()}}, request);
  const auto maze_on = [bare](const Board& board) {
    path::Maze own = bare;
    own.board = board;
    return own;
  };
  return series_answers(request, pattern, [&](Modulus mod) {
    path::Options options = path_options(request);
    options.mod = mod;
    if (request.has(kMinima) || request.has(kMaxima)) {
      refuse_beside(request, request.has(kMinima) ? kMinima : kMaxima,
                    {kByLength, kDistinct, kGroup});
      return Sequence{.optimum = [=, seek = request.has(kMinima) ? path::min : path::max](
                                     const Board& board, const Run& run) {
        if (!path::has_its_cells(maze_on(board)))
          throw NoSolution("its board lacks a cell that is named");
        const path::Found found = seek(maze_on(board), options, run);
        return Sequence::Optimum{found.value, found.value, found.route};
      }};
    }
    Sequence sequence = sequence_of(request, pattern, path::counter_of(bare, options), mod);
    if (request.has(kGrowth)) sequence.reach = path::extent_of_moves(bare);
    if (request.has(kByLength))
      sequence.row = [=, count_by = split_count_of(request)](const Board& board, const Run& run) {
        return path::has_its_cells(maze_on(board)) ? count_by(maze_on(board), options, run)
                                                   : Distribution{.route = {"direct", ""}};
      };
    return sequence;
  });
}

// Those that say which paths are meant come first.
std::vector<Option> path_options_and(std::initializer_list<Option> more) {
  std::vector<Option> options{kStart,  kEnd,   kVia,     kLoop, kLoops, kAllCells,
                              kLength, kMoves, kLattice, kWrap, kCells};
  options.insert(options.end(), more);
  return options;
}

}  // namespace

Family path_family() {
  constexpr Typed kCounter = kMethod.with({"sweep dense recurrence"});
  constexpr Typed kSweeper = kMethod.with({"sweep"});
  return {
      "path",
      "Paths and loops that visit no cell twice",
      {{"count", "BOARD", "Count the paths or loops",
        "gridtally path count 8x8 --start nw --end se",
        path_options_and({kByLength, kPathWeights, kMod, kLog, kDistinct, kGroup, kCheckpoint,
                          kCheckpointEvery, kCounter}),
        count_verb<PathQuestion>},
       {"list", "BOARD", "Print each of them",
        "gridtally path list 4x4 --loop --all-cells --distinct",
        path_options_and({kLimit, kDistinct, kGroup, kSweeper}), list_verb<PathQuestion>,
        Verb::kDraws},
       {"find", "BOARD", "Print one of them, on a board of any width",
        "gridtally path find 8x8 --reach knight --loop --all-cells",
        path_options_and({kSeed.with_help("other seeds give others"), kSweeper}),
        find_verb<PathQuestion>, Verb::kDraws | Verb::kSeedIsExtra},
       {"sample", "BOARD", "Draw one of them at random",
        "gridtally path sample 8x8 --loop --all-cells --seed 1",
        path_options_and({kPathWeights, kSamples, kSeed, kSweeper}), sample_verb<PathQuestion>,
        Verb::kDraws},
       {"prob", "BOARD", "Print each cell's chance to be visited",
        "gridtally path prob 3x3 --start nw --end se --exact",
        path_options_and({kPathWeights, kFractions, kSweeper}), path_prob, Verb::kDraws},
       {"min", "BOARD", "Print the least length or score, then a path",
        "gridtally path min 8x8 --reach knight --start nw --end se",
        path_options_and({kScores, kSweeper}), best_verb<PathQuestion, path::min>, Verb::kDraws},
       {"max", "BOARD", "Print the most length or score, then a path",
        "gridtally path max 4x4 --start nw --end se", path_options_and({kScores, kSweeper}),
        best_verb<PathQuestion, path::max>, Verb::kDraws},
       {"series", "PATTERN",
        "Print those counts as an OEIS b-file, a generating function or a recurrence",
        "gridtally path series 4xn --loop --all-cells --recurrence",
        with_series_options(path_options_and(
            {kByLength.with_help("a triangle, by that number"), kPathWeights, kDistinct, kGroup,
             kMod, kGf, kRecurrence, kSignature, kGrowth, kMinima, kMaxima, kCounter})),
        path_series, Verb::kLines},
       {"check", "BOARD", "Name each fault of a path",
        "printf '1 2\\n4 3\\n' | gridtally path check 2x2 --loop --given -",
        path_options_and({kGiven.with_help("the path, as find prints it in text or JSON")}),
        path_check, Verb::kChecks}}};
}

}  // namespace gridtally::verbs
