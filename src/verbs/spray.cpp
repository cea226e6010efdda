#include "verbs/spray.hpp"

#include "formats/typed.hpp"
#include "spray/field.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

using spray::kLargestValue;

spray::Options spray_options(const Request& request) {
  const auto [lowest, highest] =
      parse_range(request.text("range", "-1..1"), "--range", -kLargestValue, kLargestValue);
  return {request.integer("base", -kLargestValue, kLargestValue).value_or(0), lowest, highest,
          request.integer("sources", 0), request.text("method")};
}

Numbers field_from(const Request& request) {
  return request.read(request.input,
                      [&](const Input& input) { return read_field(input, request.run); });
}

Answers spray_apply(const Request& request) {
  const i64 base = spray_options(request).base;
  const Numbers plan = request.read(
      request.input, [&](const Input& input) { return read_plan(input, request.run); });
  const auto field = shared(spray::apply(plan, base, request.run));
  return only({.text = [=](std::ostream& out) { write_numbers(out, *field, false); },
               .json = [=](JsonObject& json) { json.numbers("field", *field); },
               .route = {"segments", request.run.verify ? "the transposed plan" : ""}});
}

Answers spray_solve(const Request& request) {
  const spray::Options options = spray_options(request);
  return only(answer_of(spray::solve(field_from(request), options, request.run), options));
}

}  // namespace

Answer answer_of(spray::Solution solution, const spray::Options& options) {
  const auto plan = shared(std::move(solution.plan));
  const bool as_signs = options.lowest == -1 && options.highest == 1;
  return {.text = [=](std::ostream& out) { write_numbers(out, *plan, as_signs); },
          .json =
              [plan, unique = solution.unique](JsonObject& json) {
                json.numbers("plan", *plan);
                json.truth("unique", unique);
              },
          .route = solution.route};
}

Family spray_family() {
  constexpr Option kBase{"base", "B", "every cell's value before spraying (default 0)"};
  const std::vector<Option> search{kBase,
                                   {"range", "A..B", "the strengths allowed (default -1..1)"},
                                   {"sources", "K", "exactly K strengths are not 0"},
                                   {"method", "NAME", "totals or parity"}};
  return {"spray",
          "Sprayers that add to their row and column",
          {{"apply",
            "PLAN",
            "Print the field that a plan gives",
            R"(printf '+ . .\n. # -\n' | gridtally spray apply - --base 30)",
            {kBase},
            spray_apply},
           {"solve", "FIELD", "Find a plan that gives a field",
            R"(printf '1 1 0\n0 -1 -1\n' | gridtally spray solve -)", search, spray_solve}}};
}

}  // namespace gridtally::verbs
