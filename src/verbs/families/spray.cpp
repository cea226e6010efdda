#include <gridtally/spray.hpp>

#include "family/spray/field.hpp"
#include "verbs/families/working.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

static_assert(kCellValue.highest == spray::kLargestValue);

spray::Options spray_options(const Request& request) {
  const auto [lowest, highest] = request.value(kStrengths);
  return {.base = request.value(kBase),
          .lowest = lowest,
          .highest = highest,
          .sources = request.given(kSources),
          .method = request.value(kMethod),
          .forced = request.has(kForced),
          .mod = request.given(kMod)};
}

// The array that was given, or else what `read` makes of the input, which is kept in `storage`.
const Numbers& numbers_from(const Request& request, Numbers (*read)(const Input&, const Run&),
                            Numbers& storage) {
  if (request.arrays.numbers) return *request.arrays.numbers;
  storage =
      request.read(request.input, [&](const Input& input) { return read(input, request.run); });
  return storage;
}

Answers spray_apply(const Request& request) {
  const i64 base = request.value(kBase);
  Numbers storage;
  const Numbers& plan = numbers_from(request, read_plan, storage);
  Answer answer =
      answer_of(spray::apply(plan, base, request.run), "field", base, false, request.in_colour);
  answer.route = {"segments", request.run.verify ? "a table of totals" : ""};
  return only(answer);
}

// For a field that has no plan, when no base was given.
std::string advice_on_base(const Request& request, const Numbers& field,
                           const spray::Options& options) {
  const std::optional<i64> base = spray::other_base(field, options, request.run);
  const std::string word = request.word_for(kBase);
  return "the base is 0 unless it is given: " +
         (base ? fmt::format("try {} {}, with which a plan fits", word, *base)
               : fmt::format("if the cells held a value before spraying, give it as {}", word));
}

bool is_in_signs(const spray::Options& options) {
  return options.lowest == -1 && options.highest == 1;
}

Answer solution_answer(spray::Solution solution, const spray::Options& options, bool in_colour) {
  Answer answer = answer_of(std::move(solution.plan), "plan", 0, is_in_signs(options), in_colour);
  answer.facts.push_back({"unique", solution.unique});
  answer.route = solution.route;
  return answer;
}

Answer plan_answer(const Request& request, const Numbers& field, const spray::Options& options) {
  if (request.has(kExplain)) {
    working::require_small(field.rows(), field.columns());
    spray::Working found;
    const spray::Solution solution = spray::solve(field, options, request.run, found);
    return with_working(solution_answer(solution, options, request.in_colour),
                        working::steps_of(found, solution, options.base));
  }
  spray::Solution solution = spray::solve(field, options, request.run);
  if (!solution.unique) request.note("it is not known whether other plans fit");
  if (solution.unique == false)
    request.note(options.forced
                     ? "several plans fit, and differ at each ?"
                     : "several plans fit; asking for what is forced shows what they share");
  return solution_answer(std::move(solution), options, request.in_colour);
}

Answers spray_solve(const Request& request) {
  const spray::Options options = spray_options(request);
  Numbers storage;
  const Numbers& field = numbers_from(request, read_field, storage);
  try {
    return only(plan_answer(request, field, options));
  } catch (const NoSolution& reason) {
    if (request.has(kBase)) throw;
    fail<NoSolution>("{}; {}", reason.what(), advice_on_base(request, field, options));
  }
}

Answers spray_count(const Request& request) {
  const spray::Options options = spray_options(request);
  Numbers storage;
  const Numbers& field = numbers_from(request, read_field, storage);
  Count count = spray::count(field, options, request.run);
  if (count.value == 0 && !options.mod && !request.has(kBase))
    request.note(advice_on_base(request, field, options));
  return only(answer_of(std::move(count)));
}

constexpr Typed kWallsOfPlan = kWalls.with_help(kWalls.help, "0");

Answers spray_generate(const Request& request) {
  const spray::Options options = spray_options(request);
  const Board size = request.rectangle();
  Numbers plan = spray::random_plan(size, request.value(kWallsOfPlan) / 100, options,
                                    request.seed(), request.run);
  return only(answer_of(std::move(plan), "plan", 0, is_in_signs(options), request.in_colour));
}

}  // namespace

Family spray_family() {
  const auto search = [](std::initializer_list<Option> own) {
    std::vector<Option> options{kBase, kStrengths, kSources};
    options.insert(options.end(), own);
    options.push_back(kMethod.with({"totals parity eliminate enumerate"}));
    return options;
  };
  return {"spray",
          "Sprayers that add to their row and column",
          {{"apply",
            "PLAN",
            "Print the field that a plan gives",
            R"(printf '+ . .\n. # -\n' | gridtally spray apply - --base 30)",
            {kBase},
            spray_apply,
            Verb::kDraws},
           {"solve", "FIELD", "Find a plan that gives a field",
            R"(printf '1 1 0\n0 -1 -1\n' | gridtally spray solve -)", search({kForced, kExplain}),
            spray_solve, Verb::kDraws},
           {"count", "FIELD", "Count the plans that give a field",
            "echo '0 0 ? 0' | gridtally spray count -", search({kMod}), spray_count},
           {"generate",
            "RxC",
            "Print a random plan",
            "gridtally spray generate 4x6 --sources 5 --seed 1",
            {kStrengths, kSources, kWallsOfPlan, kSeed},
            spray_generate,
            Verb::kDraws}}};
}

}  // namespace gridtally::verbs
