#include "verbs/tile.hpp"

#include "family/tile/count/function.hpp"
#include "family/tile/obstacle.hpp"
#include "family/tile/tilings.hpp"
#include "formats/tilings.hpp"
#include "lattice/pattern.hpp"
#include "render/grids.hpp"
#include "render/tilings.hpp"
#include "verbs/families/faults.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/families/working.hpp"
#include "verbs/series/series.hpp"
#include "verbs/tile_optimum.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

struct TileQuestion {
  explicit TileQuestion(const Request& request) : in_colour(request.in_colour) {
    tile::Puzzle puzzle = tile_puzzle(request);
    input = shared(std::move(puzzle.board));
    options = std::move(puzzle.options);
    if (options.weights) weights = shared(*options.weights);
  }

  Answer answer(tile::Layout tiling) const {
    return tiling_answer(std::move(tiling), in_colour, weights);
  }

  std::shared_ptr<const Board> input;
  tile::Options options;
  std::shared_ptr<const tile::Weights> weights;  // for pictures, which outlive this
  bool in_colour;
};

// For a count of 0. What is noted is a proof, so it is true of a residue too.
void note_obstacle(const Request& request, const Board& board, const tile::Options& options) {
  if (!request.run.on_note) return;
  try {
    Context context(request.run);
    if (const auto reason = tile::obstacle(tile::Problem(board, options), context))
      request.note("no tiling: " + *reason);
  } catch (const OverLimit&) {
    return;  // the count is in hand, and is worth more than the note
  }
}

Answer explained_count(const Request& request, const Board& board, const tile::Options& options) {
  if (request.has(kByPiece))
    throw BadInput("the working is not shown for a count by a piece; ask for one or the other");
  working::require_small(board.rows(), board.columns());
  const tile::Working found = tile::count_with_working(board, options, request.run);
  if (found.count.value == 0) note_obstacle(request, board, options);
  return with_working(answer_of(found.count), working::steps_of(found, board, options.mod));
}

Answer log_answer(const Request& request, const Board& board, const tile::Options& options) {
  if (request.has(kByPiece) || request.has(kExplain))
    throw BadInput("a logarithm is of one count, without the working or a count by a piece");
  const Logarithm logarithm = tile::log_count(board, options, request.run);
  if (std::isinf(logarithm.value)) note_obstacle(request, board, options);
  return answer_of(logarithm);
}

template <class Source>
Answer heights_answer(const Source& source, const tile::Layout& layout) {
  const auto heights = shared(Heights{tile::heights(source)});
  return {
      .text = [=](std::ostream& out) { write_reals(out, heights->at_corners, "nan"); },
      .json = [=](JsonObject& json) { json.reals("heights", heights->at_corners); },
      .picture = [=, board =
                         layout.board] { return render::draw_heights(board, heights->at_corners); },
      .route = layout.route,
      .result = heights};
}

// So that the refusal need not wait for the work. Any one tiling shows whether holes are in the
// way.
void require_heights(const Request& request, const Board& board, tile::Options options) {
  if (options.gaps || !options.may_stay_bare.empty() || request.has(kFractions))
    throw BadInput("heights do not go with gaps or with fractions");
  tile::require_heights(board, options.wrap, tile::Problem(board, options).shapes);
  options.method.clear();
  if (is_drawn(board) && !request.has(kEstimate))
    tile::heights(tile::find(board, options, request.run));
}

Answers tile_count(const Request& request) {
  const auto [board, options] = tile_puzzle(request);
  if (request.has(kLog)) return only(log_answer(request, board, options));
  if (options.method == "floating")
    fail<BadInput>("floating point gives no exact count; add {}, or take another method",
                   request.word_for(kLog));
  if (request.has(kExplain)) return only(explained_count(request, board, options));
  if (request.has(kByPiece)) {
    Distribution all = tile::count_by(board, request.value(kByPiece), options, request.run);
    if (all.counts.empty()) note_obstacle(request, board, options);
    return answers_of(std::move(all));
  }
  Count count = tile::count(board, options, request.run);
  if (count.value == 0) note_obstacle(request, board, options);
  return only(answer_of(std::move(count)));
}

Sequence tilings_in_turn(const Request& request, const tile::Options& options) {
  // A board of no cells has one tiling, which no named method need know.
  const auto options_on = [options](const Board& board) {
    tile::Options own = options;
    if (count_open(board) == 0) own.method.clear();
    return own;
  };
  Sequence sequence{
      .count = [=](const Board& board,
                   const Run& run) { return tile::count(board, options_on(board), run); },
      .terms = [&request, options](
                   Index from, Index to,
                   const Run& run) { return tile::series(request.input, from, to, options, run); },
      .function =
          [&request, options] {
            return tile::generating_function(request.input, options, request.run);
          }};
  if (request.has(kByPiece))
    sequence.row = [=, piece = request.value(kByPiece)](const Board& board, const Run& run) {
      // An empty board has no work to keep, and format 2 files it under another problem.
      Run own = run;
      if (count_open(board) == 0) own.checkpoint.clear();
      return tile::count_by(board, piece, options_on(board), own);
    };
  return sequence;
}

Sequence optima_in_turn(const Request& request, const tile::Options& options) {
  const bool is_least = request.has(kMinima);
  refuse_beside(request, is_least ? kMinima : kMaxima, {kByPiece, kDistinct, kGroup});
  return {.optimum = [=](const Board& board, const Run& run) {
    tile::Options own = options;
    const auto seek = [&] {
      return is_least ? tile::min(board, own, run) : tile::max(board, own, run);
    };
    tile::Optimum found = seek();
    if (found.rests_on_rounding && found.value == found.bound) {
      if (run.on_note) run.on_note("a sweep is to prove it");
      own.method = "sweep";
      found = seek();
    }
    return Sequence::Optimum{found.value, found.bound, found.layout.route};
  }};
}

Answers tile_series(const Request& request) {
  const BoardPattern pattern(request.input, request.lattice());
  tile::Options options = tile_options(request, pattern.lattice());
  return series_answers(request, pattern, [&](Modulus mod) {
    if (request.has(kMinima) || request.has(kMaxima)) return optima_in_turn(request, options);
    options.mod = mod;
    Sequence sequence = tilings_in_turn(request, options);
    if (request.has(kGrowth)) sequence.reach = tile::reach_along(pattern, options);
    return sequence;
  });
}

Answers tile_find(const Request& request) {
  tile::Puzzle puzzle = tile_puzzle(request);
  const Board& board = puzzle.board;
  tile::Options& options = puzzle.options;
  options.seed = request.given(kSeed);
  try {
    return only(tiling_answer(tile::find(board, options, request.run), request.in_colour));
  } catch (const tile::NoTiling& thrown) {
    const auto proof = shared(thrown);
    return only({.json =
                     [=](JsonObject& json) {
                       json.key("pieces") << "null";
                       json.text("reason", proof->what());
                       json.cells("cells", proof->cells, board);
                       json.cells("partners", proof->partners, board);
                     },
                 .picture = [=] { return render::draw_proof(board, *proof); },
                 .failure = std::current_exception()});
  }
}

Answers tile_sample(const Request& request) {
  if (!request.has(kHeights)) return sample_verb<TileQuestion>(request);
  const auto [board, options] = tile_puzzle(request);
  const i64 samples = request.value(kSamples);
  require_heights(request, board, options);
  const Stream<tile::Layout> drawn =
      tile::sample(board, request.seed(), options, request.run, samples);
  return answers_of(drawn, samples,
                    [](const tile::Layout& tiling) { return heights_answer(tiling, tiling); });
}

Answers tile_prob(const Request& request) {
  const auto [board, options] = tile_puzzle(request);
  if (request.has(kHeights)) require_heights(request, board, options);
  const auto odds = shared(
      (request.has(kFractions) ? tile::prob_exact : tile::prob)(board, options, request.run));
  if (request.has(kHeights)) return only(heights_answer(*odds, odds->layout));
  return only(
      on_board({.text = [=](std::ostream& out) { write_probabilities_csv(out, *odds); },
                .picture = [=] { return render::draw_probabilities(*odds); },
                .route = odds->layout.route,
                .result = odds,
                .json_lines = [=](std::ostream& out,
                                  const auto& end) { write_probabilities_json(out, *odds, end); }},
               board));
}

Answers tile_check(const Request& request) {
  if (!request.has(kGiven) && !request.arrays.given)
    throw BadInput("there is no tiling to check; name it as the given pieces");
  const auto [board, options] = tile_puzzle(request);
  return only(answer_of_faults(tile::check(board, options, request.run), "this is not a tiling",
                               request, board));
}

}  // namespace

Answer tiling_answer(tile::Layout layout, bool in_colour,
                     const std::shared_ptr<const tile::Weights>& weights) {
  const auto tiling = shared(std::move(layout));
  return on_board(
      {.text = [=](std::ostream& out) { render::write_tiling(out, *tiling, in_colour); },
       .json = [=](JsonObject& json) { write_pieces(json, *tiling); },
       .picture = [=] { return render::draw_tiling(*tiling, weights.get()); },
       .route = tiling->route,
       .result = tiling},
      tiling->board);
}

Family tile_family() {
  constexpr i64 kMostChallenges = 10'000;  // since all are made before the easiest is known
  constexpr std::string_view kCounting =
      "formula shuffle profile determinant recurrence sweep dense search rows bands primes "
      "diagonals";
  return {
      "tile",
      "Pieces that cover every open cell once",
      {{"count", "BOARD", "Count the tilings", "gridtally tile count 8x8",
        with_pieces(
            "formula shuffle profile determinant recurrence sweep dense search rows bands primes "
            "diagonals floating",
            {kMod, kLog, kDistinct, kGroup, kByPiece, kWeight, kWeights, kExplain, kCheckpoint,
             kCheckpointEvery}),
        tile_count},
       {"list", "BOARD", "Print every tiling", "gridtally tile list 2x3 --pieces L3",
        with_pieces("sweep search", {kLimit, kDistinct, kGroup, kWeight, kWeights}),
        list_verb<TileQuestion>, Verb::kDraws},
       {"series", "PATTERN", "Print an OEIS b-file, a generating function or a recurrence",
        "gridtally tile series 4xn --to 10",
        with_series_options({kLattice, kPieces, kOrient, kWrap, kGaps, kRule, kGf, kRecurrence,
                             kSignature, kGrowth, kMinima, kMaxima, kMod, kDistinct, kGroup,
                             kWeight,
                             kByPiece.with_help("a triangle, by how many of that piece are used"),
                             kCells, kMethod.with({kCounting})}),
        tile_series, Verb::kLines},
       {"find", "BOARD", "Print one tiling, or why there is none", "gridtally tile find aztec:3",
        with_pieces("matching search sweep",
                    {kSeed.with_help("other seeds give other tilings"), kWeight, kWeights}),
        tile_find, Verb::kDraws | Verb::kSeedIsExtra},
       {"sample", "BOARD", "Print uniformly random tilings",
        "gridtally tile sample aztec:60 --seed 1 -o arctic.png",
        with_pieces("tree shuffle determinant floating sweep search",
                    {kSamples, kSeed, kHeights, kWeight, kWeights}),
        tile_sample, Verb::kDraws},
       {"prob", "BOARD", "Print the share of tilings that use each placement",
        "gridtally tile prob 2x3 --exact",
        with_pieces("shuffle determinant formula floating sweep search",
                    {kFractions, kHeights, kWeight, kWeights}),
        tile_prob, Verb::kDraws},
       {"max", "BOARD", "Cover the most cells", "gridtally tile max 8x8 --pieces V5",
        with_pieces(kOptimumMethods, {kWeight, kWeights}), tile_max,
        Verb::kDraws | Verb::kKeepsBest},
       {"min", "BOARD", "Tile with the fewest pieces", "gridtally tile min 11x13 --pieces squares",
        with_pieces(kOptimumMethods, {kWeight, kWeights}), tile_min,
        Verb::kDraws | Verb::kKeepsBest},
       {"check",
        "BOARD",
        "Name each fault of a tiling",
        R"(printf '<>\n<>\n' | gridtally tile check 2x2 --given -)",
        {kLattice, kPieces, kOrient, kWrap, kGiven.with_help("the tiling, as JSON or text"),
         kBan.with_help("placements that it may not use"), kGaps, kRule, kProblem, kCells},
        tile_check,
        Verb::kChecks},
       {"clues",
        "BOARD",
        "Lay the fewest pieces that leave one tiling",
        "gridtally tile clues 6x10 --pieces pentominoes:1",
        {kLattice, kPieces, kOrient, kWrap, kGaps, kRule, kProblem, kCells},
        tile_clues,
        Verb::kDraws},
       {"generate",
        "BOARD",
        "Make challenges that have one solution each",
        "gridtally tile generate 5x5 --pieces pentominoes:0..1 -n 3 --seed 1",
        {kLattice, kPieces, kOrient, kWrap, kGaps, kRule, kProblem,
         kSamples.with({0, kMostChallenges}).with_help("how many, all different", "1"), kClues,
         kBooklet
             .with_help(
                 "the challenges, the pieces to cut out, and the solutions, in pages to print")
             .only_in(kShell | kPython),
         kCellLength, kSeed, kCells},
        tile_generate,
        Verb::kDraws}}};
}

}  // namespace gridtally::verbs
