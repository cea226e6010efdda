#include <gridtally/tile.hpp>

#include "family/light/sum.hpp"
#include "formats/board_text.hpp"
#include "formats/contest.hpp"
#include "formats/contest/tests.hpp"
#include "verbs/families/spray.hpp"
#include "verbs/verbs.hpp"

#include <sstream>

namespace gridtally::verbs {
namespace {

Answer solve_lamps(TextReader& text, Context& context) {
  return answer_of(light::sum_of_rows(
      plain_rows(text, rules_of_marks(".#", ""), Scope::Size::kRequired, context),
      {.mod = contest::kLampModulus}, context));
}

Answer solve_sprayers(TextReader& text, Context& context) {
  const contest::SprayerTest test = contest::read_sprayers(text, context);
  return answer_of(spray::solve(test.field, test.options, context.run()), test.options);
}

Answer solve_dominoes(TextReader& text, Context& context) {
  return answer_of(
      tile::count(contest::read_dominoes(text), {.mod = contest::kDominoModulus}, context.run()));
}

using Solve = Answer (*)(TextReader&, Context&);

// The expected output of a generated test, and how it was checked.
std::pair<std::string, std::string> output_for(std::string test, Solve solve, Run run) {
  run.on_note = {};
  run.on_progress = {};
  std::istringstream stream(std::move(test));
  Context context(std::move(run));
  TextReader text({stream, "a generated test"}, context);
  const Answer answer = solve(text, context);
  std::ostringstream output;
  answer.text(output);
  return {std::move(output).str(), answer.route.verified_by};
}

// The test's text is made again whenever it is wanted, so that a front can hold a whole set.
Answer test_answer(const contest::Setter& setter, const contest::Recipe& recipe, Solve solve,
                   const std::string& name, const Request& request) {
  const auto test = [&setter, recipe] { return setter.make(recipe).text; };
  const auto solved = output_for(test(), solve, request.run);
  Answer answer{
      .text = [=](std::ostream& out) { out << test(); },
      .json = [=](JsonObject& json) { json.text("test", test()); },
      .route = {"", solved.second},
      // The answer first, so that no test is ever without one.
      .files = {{name + ".ans", [output = solved.first] { return output; }}, {name + ".in", test}}};
  if (request.has(kSamples))
    answer.facts = {{"answer", solved.first},
                    {"kind", std::string(choices_of(kKind)[static_cast<int>(recipe.kind)])}};
  return answer;
}

Answers generate_tests(const contest::Setter& setter, Solve solve, const Request& request) {
  if (request.has(kValidate))
    fail<BadInput>("{} and {} do not go together", request.word_for(kGenerate),
                   request.word_for(kValidate));
  contest::SetOptions options{.tests = request.given(kSamples),
                              .longest = request.given(kSize).value_or(setter.longest)};
  if (request.has(kKind)) options.kind = request.choice<contest::Kind>(kKind);
  if (options.longest > setter.longest)
    request.warn(fmt::format("the contest's longest side is {}", setter.longest));
  Context context(request.run);
  const auto recipes = shared(contest::plan_tests(setter, options, request.seed(), context));
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(recipes->size()).size());
  return [=, &setter, &request, done = std::size_t{0}]() mutable -> std::optional<Answer> {
    if (done == recipes->size()) return {};
    const contest::Recipe& recipe = (*recipes)[done++];
    return test_answer(setter, recipe, solve, fmt::format("{:0{}}", done, digits), request);
  };
}

template <Solve kSolve, auto kValidator, const contest::Setter& kSetter>
Answers judge(const Request& request) {
  if (request.has(kGenerate)) return generate_tests(kSetter, kSolve, request);
  for (const Option& option : std::initializer_list<Option>{kSize, kKind, kSamples})
    if (request.has(option))
      fail<BadInput>("{} needs {}", request.word_for(option), request.word_for(kGenerate));
  return request.read("-", [&](const Input& input) {
    if (request.has(kValidate)) {
      kValidator(input);
      return only({.text = [](std::ostream&) {},
                   .json = [](JsonObject& json) { json.truth("valid", true); }});
    }
    Context context(request.run);
    TextReader text(input, context);
    return only(kSolve(text, context));
  });
}

}  // namespace

Family judge_family() {
  constexpr i64 kMostTests = 99'999;  // since a set is planned whole, and a folder holds it
  const auto options = [](const Option& size) {
    return std::vector<Option>{
        kValidate,
        kGenerate,
        size,
        kKind.with_help("of the tests; by default one is random, and a set is a mix"),
        kSamples.with({0, kMostTests})
            .with_help("a set of so many tests; in a folder, they are 01.in, 01.ans and so on"),
        kSeed};
  };
  return {
      "judge",
      "Three contest problems, from standard input",
      {{"lamps", "", "AtCoder HHKB2020 E: the lamp sum modulo 1000000007",
        R"(printf '2 3\n..#\n#..\n' | gridtally judge lamps)", options(kSize),
        judge<solve_lamps, contest::validate_lamps, contest::kLampSetter>},
       {"sprayers", "", "Baekjoon 2514: the sprayers behind an 8x8 field",
        "gridtally judge sprayers --generate --seed 1 | gridtally judge sprayers",
        options(kSize.with_help("the sprayers of a generated test stand in a corner of this side")),
        judge<solve_sprayers, contest::validate_sprayers, contest::kSprayerSetter>},
       {"dominoes", "", "Baekjoon 1648: domino tilings modulo 9901",
        "echo 3 6 | gridtally judge dominoes", options(kSize),
        judge<solve_dominoes, contest::validate_dominoes, contest::kDominoSetter>}}};
}

}  // namespace gridtally::verbs
