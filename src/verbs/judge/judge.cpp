#include "family/light/sum.hpp"
#include "formats/board_text.hpp"
#include "verbs/judge/problem.hpp"
#include "verbs/series/series.hpp"
#include "verbs/wording.hpp"

namespace gridtally::verbs {
namespace {

using contest::Layout;

constexpr ProblemRow kLampProblem{"lamps",        "Lamps", "light sum --mod 1000000007",
                                  Layout::kBoard, 2000,    contest::make_lamps};
constexpr ProblemRow kSprayerProblem{"sprayers",     "Sprayers", "spray solve",
                                     Layout::kField, 8,          contest::make_sprayers};
constexpr ProblemRow kDominoProblem{"dominoes",     "Dominoes", "tile count --mod 9901",
                                    Layout::kSides, 14,         contest::make_dominoes};
constexpr ProblemRow kCustomProblem{"custom", "Untitled", "", Layout::kBoard, 10, nullptr};

using SharedProblem = std::shared_ptr<const Problem>;

// The test's text is made again whenever it is wanted, so that a front can hold a whole set.
Answer test_answer(const SharedProblem& problem, const contest::Recipe& recipe,
                   const std::string& name, const Request& request) {
  const auto test = [=] { return text_of(problem->setter().make(recipe), problem->format); };
  const Solved solved = problem->solve(problem->setter().make(recipe));
  Answer answer{
      .text = [=](std::ostream& out) { out << test(); },
      .json = [=](JsonObject& json) { json.text("test", test()); },
      .route = {"", solved.verified_by},
      // The answer first, so that no test is ever without one.
      .files = {{name + ".ans", [output = solved.text] { return output; }}, {name + ".in", test}}};
  if (request.has(kSamples))
    answer.facts = {{"answer", solved.text},
                    {"kind", std::string(choices_of(kKind)[static_cast<int>(recipe.kind)])}};
  return answer;
}

Answers generate_tests(const SharedProblem& problem, const Request& request) {
  const auto recipes =
      shared(recipes_for(*problem, request, request.given(kSamples), request.seed()));
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(recipes->size()).size());
  return [=, &request, done = std::size_t{0}]() mutable -> std::optional<Answer> {
    if (done == recipes->size()) return {};
    const contest::Recipe& recipe = (*recipes)[done++];
    return test_answer(problem, recipe, fmt::format("{:0{}}", done, digits), request);
  };
}

// Only the limits that the request itself sets are held to.
contest::Test test_in(const Input& input, const Problem& problem, const Request& request) {
  Context context(request.run);
  const contest::Format& format = problem.format;
  contest::Test test;
  try {
    test = read_test(input, format, context);
  } catch (const BadInput& fault) {
    throw BadInput(without_advice(fault.what(), {kSkip, kLabels, kCells}));
  }
  if (std::ssize(test) > format.cases.value_or(1))
    fail<BadInput>("{}: it has {} tests, and the most tests in a file are {}", input.name,
                   test.size(), format.cases.value_or(1));
  const Index longest = format.layout == Layout::kField ? format.field_side() : format.longest;
  for (const contest::Case& each : test)
    if (request.has(kSize) && std::max(each.board.rows(), each.board.columns()) > longest)
      fail<BadInput>("{}: a test is {}x{}, and the longest side is {}", input.name,
                     each.board.rows(), each.board.columns(), longest);
  return test;
}

Answer answer_to(const Input& input, const Problem& problem, const Request& request) {
  // A lone board of lamps is summed as it is read, and need not fit in memory.
  if (problem.name == kLampProblem.name && !request.has(kCases) && !request.has(kSize)) {
    Context context(request.run);
    TextReader text(input, context);
    return answer_of(light::sum_of_rows(
        plain_rows(text, rules_of_marks(".#", ""), Scope::Size::kRequired, context),
        {.mod = problem.question.given(kMod)}, context));
  }
  std::vector<Answer> all;
  for (const contest::Case& each : test_in(input, problem, request))
    all.push_back(problem.answer(each));
  return joined(std::move(all), "");
}

Answer verdict_of(const std::optional<std::string>& fault) {
  Answer answer{.text = [](std::ostream& /*out*/) {}, .facts = {{"valid", std::optional(!fault)}}};
  if (!fault) return answer;
  answer.facts.push_back({"reason", *fault});
  answer.failure = std::make_exception_ptr(NoSolution("wrong answer: " + *fault));
  return answer;
}

Answer validated(const Input& input, const Problem& problem) {
  for (const contest::Case& each : read_test_strictly(input, problem.format)) try {
      problem.require_sense(each);
    } catch (const BadInput& fault) {
      fail<BadInput>("{}: {}", input.name, fault.what());
    }
  return verdict_of({});
}

Answer checked_output(const Problem& problem, const Request& request) {
  const std::string both = request.value(kCheck);
  const Tokens files = parts_of(both, '\n');
  if (files.size() != 2 || (files[0] == "-" && files[1] == "-"))
    fail<BadInput>("{} takes two files: the test, and the output", request.word_for(kCheck));
  const contest::Test test = request.read(
      std::string(files[0]), [&](const Input& input) { return test_in(input, problem, request); });
  const std::vector<std::string> lines = request.read(
      std::string(files[1]), [&](const Input& input) { return lines_in(input, request.run); });
  try {
    return verdict_of(fault_in_output(problem, test, lines));
  } catch (const NoSolution& reason) {
    fail<BadInput>("{}: {}", name_in_messages(std::string(files[0])), reason.what());
  }
}

void require_one_job(const Request& request) {
  const std::array<Option, 5> jobs{kGenerate, kValidate, kStress, kCheck, kPackage};
  for (auto job = jobs.begin(); job != jobs.end(); ++job)
    for (auto other = job + 1; other != jobs.end(); ++other)
      if (request.has(*job) && request.has(*other))
        fail<BadInput>("{} and {} do not go together", request.word_for(*job),
                       request.word_for(*other));
  const bool makes_tests = request.has(kGenerate) || request.has(kStress) || request.has(kPackage);
  for (const Option& option : std::initializer_list<Option>{kKind, kSamples})
    if (request.has(option) && !makes_tests)
      fail<BadInput>("{} needs {}", request.word_for(option), request.word_for(kGenerate));
  if (request.has(kTimeLimit) && !request.has(kStress))
    fail<BadInput>("{} needs {}", request.word_for(kTimeLimit), request.word_for(kStress));
  if (request.has(kPackage)) refuse_beside(request, kPackage, {kOutput, kJson, kFormat});
  if (request.given(kSamples) == 0 && !request.has(kGenerate))
    fail<BadInput>("{} must be at least 1 here", request.word_for(kSamples));
}

template <const ProblemRow& kRow>
Answers judge(const Request& request) {
  require_one_job(request);
  const auto problem = std::make_shared<const Problem>(kRow, request);
  if (request.has(kGenerate)) return generate_tests(problem, request);
  if (request.has(kStress)) return stress_test(*problem, request);
  if (request.has(kPackage)) return only(package_of(problem, request));
  if (request.has(kCheck)) return only(checked_output(*problem, request));
  return only(request.read("-", [&](const Input& input) {
    return request.has(kValidate) ? validated(input, *problem)
                                  : answer_to(input, *problem, request);
  }));
}

std::vector<Option> judge_options(std::vector<Option> own) {
  constexpr i64 kMostTests = 99'999;  // since a set is planned whole, and a folder holds it
  own.insert(
      own.end(),
      {kCases, kValidate, kGenerate, kStress, kTimeLimit, kCheck, kPackage,
       kKind.with_help("of the tests; by default one is random, and a set is a mix"),
       kSamples.with({0, kMostTests})
           .with_help("a set of so many tests; in a folder, they are 01.in, 01.ans and so on"),
       kSeed});
  return own;
}

}  // namespace

std::vector<contest::Recipe> recipes_for(const Problem& problem, const Request& request,
                                         std::optional<Index> tests, u64 seed) {
  contest::SetOptions options{.tests = tests};
  if (request.has(kKind)) options.kind = request.choice<contest::Kind>(kKind);
  Context context(request.run);
  // A stress test solves a large test only if the solution gets that far.
  const contest::Setter setter = problem.setter(/*rough=*/request.has(kStress));
  std::vector<contest::Recipe> recipes = contest::plan_tests(setter, options, seed, context);
  if (!problem.is_custom() || request.has(kStress)) return recipes;
  const std::size_t telling = std::ranges::count_if(recipes, [&](const contest::Recipe& recipe) {
    return problem.is_telling(setter.make_case(recipe));
  });
  if (2 * telling < recipes.size())
    request.warn(fmt::format("only {} of {} tests were found with an answer other than 0 or none",
                             telling, recipes.size()));
  return recipes;
}

Family judge_family() {
  constexpr Typed kOtherMod = kMod.with_help("another modulus");
  return {"judge",
          "Contest problems: answers, tests, stress tests and packages",
          {{"lamps", "", "AtCoder HHKB2020 E: the lamp sum modulo 1000000007",
            R"(printf '2 3\n..#\n#..\n' | gridtally judge lamps)",
            judge_options({kOtherMod, kSize}), judge<kLampProblem>},
           {"sprayers", "", "Baekjoon 2514: the sprayers behind an 8x8 field",
            "gridtally judge sprayers --generate --seed 1 | gridtally judge sprayers",
            judge_options({kSize.with_help(
                "the side of the field; below 8, that of the corner in which the sprayers stand")}),
            judge<kSprayerProblem>},
           {"dominoes", "", "Baekjoon 1648: domino tilings modulo 9901",
            "echo 3 6 | gridtally judge dominoes", judge_options({kOtherMod, kSize}),
            judge<kDominoProblem>},
           {"custom", "", "Any question on a board, as a problem",
            R"(printf '2 3\n...\n...\n' | gridtally judge custom --ask 'tile count --pieces L3')",
            judge_options({kAsk, kMod, kSize.with_help("the limit on a side; by default 10"),
                           kWalls.with_help("the usual share of walls; with 0, a test is H W alone",
                                            kWalls.otherwise)}),
            judge<kCustomProblem>}}};
}

}  // namespace gridtally::verbs
