// The tables of the methods for sprayers.
#include "arith/modular.hpp"
#include "family/spray/working.hpp"
#include "run/ladder.hpp"

namespace gridtally::spray {
namespace {

// Returns whether every cell has a reading.
bool check_input(const Numbers& field, const Options& options, Context& context) {
  if (field.size() == 0) throw BadInput("the field is empty");
  if (options.lowest > options.highest)
    fail<BadInput>("the range {}..{} is empty", options.lowest, options.highest);
  if (options.sources && *options.sources < 0) throw BadInput("the number of sources is negative");
  const auto too_large = [](i64 value) { return value > kLargestValue || value < -kLargestValue; };
  std::atomic<bool> complete = true;
  context.for_ranges(field.size(), rows_per_task(1), [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      if (!too_large(field[i])) continue;
      if (is_number(field[i])) throw OverLimit("a reading is past the limit of 10^18");
      complete = false;
    }
  });
  if (too_large(options.base) || too_large(options.lowest) || too_large(options.highest))
    throw OverLimit("the base and the range are limited to 10^18");
  return complete;
}

constexpr Feature kGaps{"walls or missing readings"};
constexpr Feature kOneLine{"a single row or column"};
constexpr Feature kOddSide{"an odd side"};
constexpr Feature kStrong{"strengths outside -1..1"};
constexpr Feature kSources{"a number of sprayers"};
constexpr Feature kForced{"a question for the forced strengths"};

struct Question {
  const Numbers* field;
  Options options;
  bool is_complete;
  Working* working = nullptr;
  bool detour = false;
};

Features features_of(const Question& question) {
  const Index rows = question.field->rows();
  const Index columns = question.field->columns();
  return features_where({{!question.is_complete, kGaps},
                         {rows == 1 || columns == 1, kOneLine},
                         {rows % 2 == 1 || columns % 2 == 1, kOddSide},
                         {question.options.lowest < -1 || question.options.highest > 1, kStrong},
                         {question.options.sources.has_value(), kSources},
                         {question.options.forced, kForced}});
}

// For a field with a reading in every cell, which has at most one plan.
struct OpenMethod {
  Numbers (*solve)(const Numbers&, const Options&, Context&, Working*);
  Cost each_cell;
  double seconds_per_cell_and_side = 0;

  Cost cost(const Question& question) const {
    const double side = std::min(question.field->rows(), question.field->columns());
    return {(each_cell.seconds + seconds_per_cell_and_side * side) * question.field->size(),
            each_cell.bytes * question.field->size()};
  }

  auto solving() const {
    return [*this](const Question& question, Context& context) {
      return Offer<Solution>{
          cost(question), [*this, &question, &context] {
            try {
              return Solution{solve(*question.field, question.options, context, question.working),
                              true};
            } catch (const NoSolution& reason) {
              fail<NoSolution>("no plan gives this field: {}; {}", reason.what(),
                               suggest_repairs(*question.field, question.options, context));
            }
          }};
    };
  }

  auto counting() const {
    return [*this](const Question& question, Context& context) {
      return Offer<mpz_class>{cost(question), [*this, &question, &context] {
                                try {
                                  solve(*question.field, question.options, context, nullptr);
                                  return mpz_class(1);
                                } catch (const NoSolution&) {
                                  return mpz_class(0);
                                }
                              }};
    };
  }
};

// A detour takes another prime as well, since the transposed field may be the same one.
Offer<Solution> solving_by_elimination(const Question& question, Context& context) {
  return {elimination_cost(*question.field, question.options), [&] {
            if (!question.detour)
              return solve_by_elimination(*question.field, question.options, Prime::kUsual,
                                          context);
            Solution second = solve_by_elimination(transposed(*question.field), question.options,
                                                   Prime::kOther, context);
            second.plan = transposed(second.plan);
            return second;
          }};
}

Offer<mpz_class> counting_by_elimination(const Question& question, Context& context) {
  return {elimination_cost(*question.field, question.options), [&] {
            return question.detour ? count_by_elimination(transposed(*question.field),
                                                          question.options, Prime::kOther, context)
                                   : count_by_elimination(*question.field, question.options,
                                                          Prime::kUsual, context);
          }};
}

// Totals hold the field and the plan. Parity also applies plans, which takes several grids more.
constexpr OpenMethod kByTotals{solve_by_totals, {.seconds = 5e-9, .bytes = 16}};
constexpr OpenMethod kByParity{solve_by_parity, {.seconds = 6e-8, .bytes = 56}};
constexpr OpenMethod kByEnumeration{solve_by_enumeration, {.seconds = 7e-8, .bytes = 40}, 4e-9};

MethodCard totals() { return {"totals", {kOddSide, kStrong, kSources, kForced}, {"totals"}}; }
MethodCard parity() { return {"parity", {kSources, kForced}, {"parity"}, Use::kFallback}; }
MethodCard enumerate() {
  return {"enumerate", {kSources, kForced}, {"parity", "signs"}, Use::kFallback};
}
MethodCard eliminate() {
  return {"eliminate",
          {kGaps, kOneLine, kOddSide, kStrong, kSources, kForced, kDetour},
          {"elimination"},
          Use::kFallback};
}

bool agree(const Question& question, const Solution& first, const Solution& second) {
  if (first.unique && second.unique && first.unique != second.unique) return false;
  return !(question.options.forced || first.unique == true) || first.plan == second.plan;
}

const Ladder<Question, Solution>& solving_ladder() {
  static const Ladder<Question, Solution> ladder{
      .methods = {{totals(), kByTotals.solving()},
                  {parity(), kByParity.solving()},
                  {eliminate(), solving_by_elimination},
                  {enumerate(), kByEnumeration.solving()}},
      .features_of = features_of,
      .agree = agree};
  return ladder;
}

Solution climb_to_plan(const Question& question, Context& context) {
  auto [solution, route] =
      Climb(solving_ladder(), question, question.options.method, context).run();
  // Where there is at most one plan, applying it proves all that is claimed.
  if (context.run().verify && route.verified_by.empty() && route.method != "eliminate") {
    if (!fits(solution.plan, *question.field, question.options, context))
      throw VerifyFailed("the plan does not give the field");
    route.verified_by = "applying the plan";
  }
  solution.route = route;
  return std::move(solution);
}

}  // namespace

Solution solve(const Numbers& field, const Options& options, const Run& run) {
  Context context(run);
  return climb_to_plan({&field, options, check_input(field, options, context)}, context);
}

Solution solve(const Numbers& field, const Options& options, const Run& run, Working& working) {
  Context context(run);
  Question question{&field, options, check_input(field, options, context), &working};
  const Features features = features_of(question);
  if (const auto feature = totals().refuses(features))
    fail<BadInput>(
        "the working is not shown for {}, where the sums over rows and columns do not settle the "
        "plan; ask for the answer alone",
        feature->words);
  if (options.method == "eliminate")
    throw BadInput("the working is shown for the methods enumerate, parity and totals; take one");
  if (options.method.empty())
    question.options.method = enumerate().refuses(features) ? "totals" : "enumerate";
  return climb_to_plan(question, context);
}

Count count(const Numbers& field, const Options& options, const Run& run) {
  static const Ladder<Question, mpz_class> ladder{
      .methods = {{totals(), kByTotals.counting()},
                  {parity(), kByParity.counting()},
                  {eliminate(), counting_by_elimination},
                  {enumerate(), kByEnumeration.counting()}},
      .features_of = features_of,
      .agree = [](const Question& /*question*/, const mpz_class& first, const mpz_class& second) {
        return first == second;
      }};
  Context context(run);
  require_valid(options.mod);
  const Question question{&field, options, check_input(field, options, context)};
  const auto [value, route] = Climb(ladder, question, options.method, context).run();
  return {reduced(value, options.mod), route};
}

}  // namespace gridtally::spray
