// The fewest and the most options in a solution: each option has the value 1.
#include "solve/optimum/optimum.hpp"

#include "family/cover/posed.hpp"

namespace gridtally::cover {
namespace {

struct OptimumQuestion {
  const Cover* cover;
  Wants wants;
  bool detour = false;
};

std::optional<double> bytes_to_optimise(const OptimumQuestion& question) {
  constexpr double kBytesPerOption = 120, kBytesPerEntry = 24;
  const Adjacency& options = question.cover->options;
  return kBytesPerOption * options.size() + kBytesPerEntry * std::ssize(options.targets);
}

Extremum optimise(const OptimumQuestion& question, const Attempt& attempt, Context& context) {
  const Costs ones{std::vector<i32>(question.cover->options.size(), 1)};
  Extremum found = optimum({{*question.cover, ones}}, question.wants, attempt, context);
  if (!found.solutions && found.rests_on_rounding)
    throw NoSolution("no solution: CBC finds none, in floating point, which is no proof");
  if (!found.solutions) throw NoSolution("no solution: no set of options has each item as it may");
  return found;
}

Optimum optimum_of(const Instance& instance, Wants wants, const Options& options, const Run& run) {
  const Ladder<OptimumQuestion, Extremum> ladder{
      .methods = optimum_methods({}, bytes_to_optimise, optimise),
      .features_of = [](const OptimumQuestion& /*question*/) { return Features(); },
      .agree = [](const OptimumQuestion& /*question*/, const Extremum& first,
                  const Extremum& second) { return first.value == second.value; }};
  Context context(run);
  const Posed posed(instance, context);
  Climb climb(ladder, OptimumQuestion{&posed.cover, wants}, options.method, context);
  const Extremum found = climb.answer();
  Selection selection =
      posed.checked(found.solutions->front(), found.prover == "cbc" ? "cbc" : climb.method(), run);
  selection.route.verified_by = found.value == found.bound ? climb.check(found) : "";
  if (found.rests_on_rounding) note_rounding(context);
  return {std::move(selection), found.value, found.bound, found.rests_on_rounding};
}

}  // namespace

Optimum min(const Instance& instance, const Options& options, const Run& run) {
  return optimum_of(instance, Wants::kLeast, options, run);
}

Optimum max(const Instance& instance, const Options& options, const Run& run) {
  return optimum_of(instance, Wants::kMost, options, run);
}

}  // namespace gridtally::cover
