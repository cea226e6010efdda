#include <gridtally/lightsout.hpp>

#include "render/grids.hpp"
#include "text/typed.hpp"
#include "verbs/families/reach.hpp"
#include "verbs/verbs.hpp"

#include <sstream>
#include "family/lightsout/puzzle.hpp"
#include "run/snapshot/pinned.hpp"
#include "run/unit.hpp"
#include "verbs/series/series.hpp"

namespace gridtally::verbs {
namespace {

using lightsout::Lights;

lightsout::Options game_options(const Request& request) {
  return {.states = static_cast<int>(request.value(kStates)),
          .wrap = request.choice<Wrap>(kWrap),
          .fewest = request.has(kFewest),
          .mod = request.given(kMod),
          .method = request.value(kMethod),
          .any_reach = reach_from(request, kPressReach)};
}

Lights lights_of(const Numbers& numbers) {
  Lights lights(numbers.rows(), numbers.columns(), lightsout::kMissing);
  for (Index i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == kWall) continue;
    if (numbers[i] < 0 || numbers[i] >= INT16_MAX)
      fail<BadInput>("{}: a cell is missing, or has a state from 0 to {}",
                     describe({i / numbers.columns(), i % numbers.columns()}), INT16_MAX - 1);
    lights[i] = static_cast<std::int16_t>(numbers[i]);
  }
  return lights;
}

lightsout::Puzzle game_from(const Request& request) {
  const bool is_drawn = !request.arrays.numbers && !is_shape(request.input);
  if (request.has(kLit) && (!is_drawn || request.value(kLit).empty()))
    fail<BadInput>("{} needs some characters, and a drawing in them", request.word_for(kLit));
  if (request.arrays.numbers) return lights_of(*request.arrays.numbers);
  if (is_shape(request.input)) return request.shape();
  return request.read(request.input, [&](Input input) {
    input.cells = request.value(kLit);
    return lightsout::read_states(input, static_cast<int>(request.value(kStates)), request.run);
  });
}

Numbers rows_as_numbers(const Lights& lights, Index first, Index rows) {
  Numbers numbers(rows, lights.columns());
  std::ranges::transform(lights.values().subspan(first * lights.columns(), numbers.size()),
                         numbers.values().begin(),
                         [](i64 value) { return value == lightsout::kMissing ? kWall : value; });
  return numbers;
}

// Text goes a row at a time, since a large board takes four times the room as Numbers.
Answer presses_answer(Lights presses, const std::string& key, bool in_colour) {
  const auto held = shared(std::move(presses));
  const auto whole = [=] { return rows_as_numbers(*held, 0, held->rows()); };
  return {.text =
              [=](std::ostream& out) {
                if (in_colour) return render::write_coloured_numbers(out, whole(), 0, false);
                for (Index r = 0; r < held->rows(); ++r)
                  write_numbers(out, rows_as_numbers(*held, r, 1), false);
              },
          .json = [=](JsonObject& json) { json.numbers(key, whole()); },
          .picture = [=] { return render::draw_numbers(whole(), 0, key); },
          .result = held};
}

Answers lightsout_solve(const Request& request) {
  const lightsout::Options options = game_options(request);
  try {
    lightsout::Solution solution = lightsout::solve(game_from(request), options, request.run);
    Answer answer = presses_answer(std::move(solution.presses), "presses", request.in_colour);
    answer.route = solution.route;
    answer.facts.push_back({"total", solution.total});
    if (options.fewest) add_bound(answer, solution.total, solution.bound);
    return only(answer);
  } catch (lightsout::Unsolvable& proof) {
    Answer answer = presses_answer(std::move(proof.quiet), "quiet", false);
    answer.facts = {{"presses", std::optional<bool>()}, {"reason", std::string(proof.what())}};
    answer.failure = std::current_exception();
    return only(answer);
  }
}

template <auto kMeasure>
Answers lightsout_measure(const Request& request) {
  const lightsout::Options options = game_options(request);
  const Count count = kMeasure(game_from(request), options, request.run);
  Answer answer = answer_of(count);
  if (kMeasure == lightsout::nullity) {
    answer.json = {};
    answer.facts.push_back({"nullity", count.value.get_si()});
  }
  return only(answer);
}

Answers lightsout_series(const Request& request) {
  const BoardPattern pattern(request.input, {});
  require_squares(pattern.lattice(), "Lights Out");
  const auto nullity = [options = game_options(request)](const Board& board, const Run& run) {
    if (count_open(board) == 0) return Count{0, {"direct", ""}};
    if (run.checkpoint.empty() || run.verify) return lightsout::nullity(board, options, run);
    // A nullity saves nothing on its way, so only its result is kept, and a check starts afresh.
    Context context(run);
    context.open_checkpoint([&](Writer& out) {
      identify(board, out);
      out.list(fmt::format("nullity {} {} {}", options.states, static_cast<int>(options.wrap),
                           lightsout::stencil_of(options).identity()));
    });
    Count count{0, {"checkpoint", ""}};
    count.value = count_once(pinned::kNullity, context, [&] {
      return (count = lightsout::nullity(board, options, run)).value;
    });
    return count;
  };
  return series_answers(request, pattern,
                        [&](Modulus /*none*/) { return Sequence{.count = nullity}; });
}

Answers lightsout_apply(const Request& request) {
  const lightsout::Options options = game_options(request);
  return only(presses_answer(lightsout::apply(game_from(request), options, request.run), "lights",
                             request.in_colour));
}

Answers lightsout_generate(const Request& request) {
  if (!request.has(kPresses))
    fail<BadInput>("say how many presses the board is to need, with {}",
                   request.word_for(kPresses));
  const lightsout::Options options = game_options(request);
  const Board board = request.board();
  Answer answer = presses_answer(
      lightsout::generate(board, request.value(kPresses), request.seed(), options, request.run),
      "lights", request.in_colour);
  answer.route.verified_by = request.run.verify ? "solving it" : "";
  return only(answer);
}

}  // namespace

Family lightsout_family() {
  const auto with = [](std::initializer_list<Option> own) {
    std::vector<Option> options{kLit, kStates, kPressReach, kRadius, kWrap};
    options.insert(options.end(), own);
    options.push_back(kMethod.with({"chase segments polynomial sparse"}));
    return options;
  };
  return {"lightsout",
          "Lights Out: press until every cell is 0",
          {{"solve", "BOARD", "Print how often to press each cell",
            "gridtally lightsout solve 5x5 --min", with({kFewest}), lightsout_solve, Verb::kDraws},
           {"count", "BOARD", "Count the solutions", "gridtally lightsout count 4x4", with({kMod}),
            lightsout_measure<lightsout::count>},
           {"nullity", "BOARD", "Print the dimension of the presses that change nothing",
            "gridtally lightsout nullity 79x79", with({}), lightsout_measure<lightsout::nullity>},
           {"series", "PATTERN", "Print the nullities as an OEIS b-file",
            "gridtally lightsout series nxn --from 1 --to 9",
            with_series_options({kStates, kPressReach, kRadius, kWrap,
                                 kMethod.with({"chase segments polynomial sparse"})}),
            lightsout_series, Verb::kLines},
           {"apply",
            "PRESSES",
            "Print the board that these presses light",
            "gridtally lightsout apply 3x3 --reach king",
            {kLit, kStates, kPressReach, kRadius, kWrap},
            lightsout_apply,
            Verb::kDraws},
           {"generate",
            "BOARD",
            "Make a board whose shortest solution has a given length",
            "gridtally lightsout generate 5x5 --presses 7 --seed 1",
            {kPresses, kSeed, kStates, kPressReach, kRadius, kWrap, kCells},
            lightsout_generate,
            Verb::kDraws}}};
}

}  // namespace gridtally::verbs
