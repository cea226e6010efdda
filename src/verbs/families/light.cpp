#include <gridtally/light.hpp>

#include "family/light/function.hpp"
#include "render/grids.hpp"
#include "render/light.hpp"
#include "text/typed.hpp"
#include "verbs/families/reach.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/families/working.hpp"
#include "verbs/series/series.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

light::Scene board_and_lamps(const Request& request) {
  if (request.arrays.board || is_shape(request.input)) return {request.board()};
  light::Scene scene = request.read(
      request.input, [&](const Input& input) { return light::read_scene(input, request.run); });
  request.require_lattice_of(scene.board);
  return scene;
}

// With a board of one cell.
light::Scene bare_scene(const Request& request) {
  Reach reach = reach_from(request, kReach);
  stencil_of(reach);  // a mistake there need not wait for the board
  return {.board = Board::rectangle(1, 1),
          .reach = std::move(reach),
          .wrap = request.choice<Wrap>(kWrap),
          .total = request.has(kTotal),
          .through = request.has(kThrough)};
}

light::Scene scene_from(const Request& request) {
  light::Scene scene = bare_scene(request);
  light::Scene drawn = board_and_lamps(request);
  scene.board = std::move(drawn.board);
  scene.lamps = std::move(drawn.lamps);
  return scene;
}

Answer explained_sum(const Request& request, const light::SumOptions& options) {
  const light::Scene scene = scene_from(request);
  if (!light::manner_of(scene).is_plain())
    throw BadInput("the working is shown only for a rook's reach, on a plane and without lamps");
  working::require_small(scene.board.rows(), scene.board.columns());
  const light::Working found = light::sum_with_working(scene.board, options, request.run);
  return with_working(answer_of(found.sum), working::steps_of(found, options));
}

Answers light_sum(const Request& request) {
  const light::SumOptions options{
      .mod = request.given(kMod), .method = request.value(kMethod), .lamps = request.given(kLamps)};
  if (request.has(kExplain)) return only(explained_sum(request, options));
  const auto sum = [&](const auto& board) { return light::sum(board, options, request.run); };
  // For a plain rook, a file is summed as it is read, and need not fit in memory.
  const bool is_held = request.arrays.board || is_shape(request.input);
  const bool is_plain = !request.has(kLattice) && !request.value(kReach).starts_with('@') &&
                        !request.has(kTotal) && !request.has(kThrough) &&
                        stencil_of(reach_from(request, kReach)) == Stencil::rook() &&
                        request.choice<Wrap>(kWrap) == Wrap::kNone;
  return only(answer_of(is_held || !is_plain ? sum(scene_from(request))
                                             : request.read(request.input, sum)));
}

// The board with these lamps as '*'.
Answer answer_of_lamps(const light::Scene& scene, std::vector<Cell> lamps, u64 memory) {
  const auto lit = shared(LitBoard{scene.board, std::move(lamps)});
  const auto picture = [lit, manner = light::manner_of(scene), memory] {
    Context untimed({.max_memory = memory});
    return render::draw_light(lit->board, cells_of(lit->board, untimed), lit->lamps, manner);
  };
  return on_board({.text =
                       [=](std::ostream& out) {
                         for (const std::string& row : rows_with_lamps(lit->board, lit->lamps))
                           out << row << '\n';
                       },
                   .json =
                       [=](JsonObject& json) {
                         const std::vector<std::string> rows =
                             rows_with_lamps(lit->board, lit->lamps);
                         std::ostream& out = json.key("board");
                         write_json_array(out, std::ssize(rows),
                                          [&](Index r) { out << '"' << rows[r] << '"'; });
                         json.cells("lamps", lit->lamps, lit->board);
                       },
                   .picture = picture,
                   .result = lit},
                  scene.board);
}

light::Placement best_lamp(const light::Scene& scene, const Request& request) {
  return light::best(scene, request.run);
}

light::Placement fewest_lamps(const light::Scene& scene, const Request& request) {
  return light::min(scene, {.apart = request.has(kApart)}, request.run);
}

light::Placement most_lamps(const light::Scene& scene, const Request& request) {
  return light::max(scene, request.run);
}

template <auto kPlace>
Answers light_place(const Request& request) {
  const light::Scene scene = scene_from(request);
  light::Placement placement = kPlace(scene, request);
  Answer answer = answer_of_lamps(scene, std::move(placement.lamps), request.run.max_memory);
  answer.route = placement.route;
  return optimum_answer(std::move(answer), placement);
}

light::CountOptions count_options(const Request& request) {
  using Only = light::CountOptions::Only;
  if (request.has(kFewestLamps) && request.has(kMostLamps))
    fail<BadInput>("take {} or {}, and not both", request.word_for(kFewestLamps),
                   request.word_for(kMostLamps));
  const Only unless_fewest = request.has(kMostLamps) ? Only::kMost : Only::kAll;
  return {.apart = request.has(kApart),
          .partial = request.has(kPartial),
          .mod = request.given(kMod),
          .method = request.value(kMethod),
          .lamps = request.given(kLamps),
          .only = request.has(kFewestLamps) ? Only::kFewest : unless_fewest,
          .weight = request.value(kLampWeight),
          .distinct = group_from(request)};
}

// Those that say which placements are meant, and then more.
std::vector<Option> placement_options(std::initializer_list<Option> more) {
  std::vector<Option> options{kApart, kPartial, kLamps, kFewestLamps, kMostLamps, kLampWeight};
  options.insert(options.end(), more);
  return options;
}

struct LightQuestion {
  explicit LightQuestion(const Request& request)
      : options(count_options(request)),
        input(shared(scene_from(request))),
        is_split(request.has(kByLamps) || options.only != light::CountOptions::Only::kAll),
        memory(request.run.max_memory) {}

  Distribution split_count(const Run& run) const {
    return light::count_by_lamps(*input, options, run);
  }

  Answer answer(light::Placement placement) const {
    Answer answer = answer_of_lamps(*input, std::move(placement.lamps), memory);
    answer.facts.push_back({"count", std::to_string(placement.value)});
    answer.route = placement.route;
    return answer;
  }

  light::CountOptions options;
  std::shared_ptr<const light::Scene> input;
  bool is_split;
  u64 memory;
};

// Each of the two chances has options that mean nothing to the other.
void require_options_of_chance(const Request& request, bool of_lamps) {
  if (of_lamps && request.has(kChance))
    fail<BadInput>("{} is for the chance of light; for that of lamps, give them a weight with {}",
                   request.word_for(kChance), request.word_for(kLampWeight));
  for (const Option& option : placement_options({kFractions, kMethod}))
    if (!of_lamps && request.has(option))
      fail<BadInput>("{} is for the chance of lamps; ask for that with {}, or leave it out",
                     request.word_for(option), request.word_for(kChanceOf));
}

Answers light_prob(const Request& request) {
  const bool of_lamps = request.value(kChanceOf).name == "lamps";
  require_options_of_chance(request, of_lamps);
  const LightQuestion question(request);
  const light::Scene& scene = *question.input;
  const auto prob = request.has(kFractions) ? light::prob_of_lamps_exact : light::prob_of_lamps;
  return only(answer_of(of_lamps ? prob(scene, question.options, request.run)
                                 : light::prob(scene, request.value(kChance), request.run),
                        scene.board, of_lamps ? "chance of a lamp" : "chance to be lit"));
}

Sequence optima_in_turn(const Request& request,
                        const std::function<light::Scene(const Board&)>& scene_on) {
  const bool is_least = request.has(kMinima), apart = request.has(kApart);
  refuse_beside(request, is_least ? kMinima : kMaxima,
                {kByLamps, kLamps, kFewestLamps, kMostLamps, kPartial, kLampWeight, kDistinct,
                 kGroup, kMethod});
  return {.optimum = [=](const Board& board, const Run& run) {
    const light::Placement found = is_least ? light::min(scene_on(board), {.apart = apart}, run)
                                            : light::max(scene_on(board), run);
    if (!found.rests_on_rounding || found.value != found.bound)
      return Sequence::Optimum{found.value, found.bound, found.route};
    if (run.on_note) run.on_note("a count is to prove it");
    using Only = light::CountOptions::Only;
    const Distribution best =
        light::count_by_lamps(scene_on(board),
                              {.apart = apart || !is_least,
                               .partial = !is_least,
                               .only = is_least ? Only::kFewest : Only::kMost},
                              run);
    const Index lamps = best.counts.begin()->first;
    return Sequence::Optimum{lamps, lamps, best.route};
  }};
}

Answers light_series(const Request& request) {
  const BoardPattern pattern(request.input, request.lattice());
  const light::Scene bare = bare_scene(request);
  const auto scene_on = [bare](const Board& board) {
    light::Scene own = bare;
    own.board = board;
    return own;
  };
  return series_answers(request, pattern, [&](Modulus mod) {
    if (request.has(kMinima) || request.has(kMaxima)) return optima_in_turn(request, scene_on);
    light::CountOptions options = count_options(request);
    options.mod = mod;
    Sequence sequence{
        .count = [=](const Board& board,
                     const Run& run) { return light::count(scene_on(board), options, run); },
        .terms =
            [&pattern, bare, options](Index from, Index to, const Run& run) {
              return light::series(pattern, from, to, bare, options, run);
            },
        .function =
            [&, options] {
              return light::generating_function(pattern, bare, options, request.run);
            }};
    if (request.has(kEstimate)) sequence.terms = {};  // so that the boards are priced one by one
    if (request.has(kGrowth)) sequence.reach = light::reach_along(pattern, bare, options);
    if (request.has(kByLamps))
      sequence.row = [=](const Board& board, const Run& run) {
        return light::count_by_lamps(scene_on(board), options, run);
      };
    return sequence;
  });
}

Answers light_check(const Request& request) {
  const light::Scene scene = scene_from(request);
  const auto found = shared(light::check(scene, request.run));
  const bool is_clash = request.has(kApart) && !found->clashing.empty();
  Answer answer = answer_of_lamps(scene, scene.lamps, request.run.max_memory);
  const Board board = scene.board;
  answer.text = [=](std::ostream& out) {
    out << found->lit << '\n';
    for (const Cell cell : found->dark) out << describe(cell, board) << ": it is dark\n";
    for (const Cell lamp : is_clash ? std::span(found->clashing) : std::span<const Cell>())
      out << describe(lamp, board) << ": another lamp lights this one\n";
  };
  answer.json = [=](JsonObject& json) {
    json.text("count", std::to_string(found->lit));
    json.cells("dark", found->dark, board);
    json.cells("clashing", found->clashing, board);
  };
  answer.facts.push_back({"valid", std::optional(found->dark.empty() && !is_clash)});
  answer.result = found;
  answer.route = found->route;
  if (!found->dark.empty() || is_clash)
    answer.failure = std::make_exception_ptr(
        NoSolution(is_clash ? "some lamps light each other" : "the lamps do not light every cell"));
  return only(answer);
}

// Those of every verb come after its own.
std::vector<Option> with(std::vector<Option> own, std::initializer_list<Option> last = {}) {
  own.insert(own.end(), {kLattice, kReach, kRadius, kWrap, kTotal, kThrough, kCells});
  own.insert(own.end(), last);
  return own;
}

}  // namespace

Family light_family() {
  constexpr Typed kEngine = kMethod.with({"sweep search"});
  return {
      "light",
      "Lamps that light their row and column, or any other reach",
      {{"sum", "BOARD", "Sum the lit cells over all placements of lamps",
        "gridtally light sum 1e9x1e9 --mod 1e9+7",
        with({kLamps, kMod, kExplain}, {kMethod.with({"formula stream histogram"})}), light_sum},
       {"prob", "BOARD", "Print each cell's chance to be lit, or to hold a lamp",
        "gridtally light prob aztec:2 --p 0.1",
        with(placement_options({kChanceOf, kChance, kFractions}), {kEngine}), light_prob,
        Verb::kDraws},
       {"best", "BOARD", "Place the one lamp that lights most", "gridtally light best aztec:3",
        with({}), light_place<best_lamp>, Verb::kDraws},
       {"count", "BOARD", "Count the placements that light every cell",
        "gridtally light count 8x8 --apart --partial --by lamps",
        with(placement_options({kByLamps, kMod, kLog, kDistinct, kGroup}),
             {kCheckpoint, kCheckpointEvery, kMethod.with({"formula sweep dense search primes"})}),
        count_verb<LightQuestion>},
       {"list", "BOARD", "Print each of those placements",
        "gridtally light list 5x5 --reach queen --apart --lamps 5 --distinct",
        with(placement_options({kLimit, kDistinct, kGroup}), {kEngine}), list_verb<LightQuestion>,
        Verb::kDraws},
       {"find", "BOARD", "Print one of them",
        "gridtally light find 8x8 --reach queen --apart --lamps 8",
        with(placement_options({kSeed.with_help("other seeds give other placements")}),
             {kMethod.with({"greedy sweep search"})}),
        find_verb<LightQuestion>, Verb::kDraws | Verb::kSeedIsExtra},
       {"series", "PATTERN",
        "Print those counts as an OEIS b-file, a generating function or a recurrence",
        "gridtally light series nxn --reach king --to 6",
        with_series_options(
            with({kApart, kPartial, kByLamps.with_help("a triangle, by the number of lamps"),
                  kLamps, kFewestLamps, kMostLamps, kLampWeight, kDistinct, kGroup, kMod, kGf,
                  kRecurrence, kSignature, kGrowth, kMinima, kMaxima},
                 {kMethod.with({"formula sweep dense search primes"})})),
        light_series, Verb::kLines},
       {"sample", "BOARD", "Draw one of those placements at random",
        "gridtally light sample 8x8 --reach king --apart --seed 1",
        with(placement_options({kSamples, kSeed}),
             {kMethod.with({"formula rejection sweep search"})}),
        sample_verb<LightQuestion>, Verb::kDraws},
       {"min", "BOARD", "Place the fewest lamps that light every cell",
        "gridtally light min aztec:4 --reach steps:2", with({kApart}), light_place<fewest_lamps>,
        Verb::kDraws | Verb::kKeepsBest},
       {"max", "BOARD", "Place the most lamps of which none lights another",
        "gridtally light max aztec:4", with({}), light_place<most_lamps>,
        Verb::kDraws | Verb::kKeepsBest},
       {"check", "BOARD", "Count the cells that the board's lamps light, and name the dark ones",
        "printf '*..\\n.*.\\n..*\\n' | gridtally light check -", with({kApart}), light_check,
        Verb::kDraws}}};
}

}  // namespace gridtally::verbs
