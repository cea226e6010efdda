// The verbs find, list, sample and shares, once for every family.
//
// A family lowers its question to a Task, and reads its answer off a solution. The planner chooses
// between the sweep and the search. A family with no method of its own for a verb calls the verb.
// One that has some puts the verb's offer into its ladder, by `with_engines`.
#pragma once

#include "run/ladder.hpp"
#include "solve/planner.hpp"
#include "solve/solutions/by_search.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace gridtally::cover {

// The first options of a cover stand for the family's choices, such as a lamp on a cell. Any others
// only serve the lowering. Solutions and shares here are of choices.
struct Part {
  Task task;                 // its goal, method, detour and rival are set here
  std::vector<u32> choices;  // by option
};

// What a ladder says about the offer that it wants.
struct Asking {
  std::string_view method = {};  // empty for the planner's choice
  bool detour = false;
  double rival_seconds = HUGE_VAL;
};

// The numbers from 0, for a part that is the whole.
std::vector<u32> first_choices(Index count);

// Nothing if there is none. The result depends on the task's seed alone.
Planned<std::optional<Solution>> offer_find(Part whole, const Asking& asking, Context& context);
// If the cover has symmetries, the least solution of each class. They need only move the choices.
Planned<Solutions> offer_list(Part whole, const Asking& asking, Context& context);
// These two take parts that share nothing, whose counts are far shorter than that of the whole.
// The estimate is for so many samples.
Planned<Sampler> offer_sample(std::vector<Part> parts, double samples, const Asking& asking,
                              Context& context);
// Nothing if there is no solution.
Planned<std::optional<Shares>> offer_shares(std::vector<Part> parts, Index choices, bool exact,
                                            const Asking& asking, Context& context);

// The same offer, with convert(result) as its result.
template <class Result, class Convert>
auto converted(Planned<Result> planned, Convert convert) {
  auto& [cost, work, closer_cost] = planned.offer;
  return Planned<std::invoke_result_t<Convert, Result>>{
      planned.method,
      {cost, [work = std::move(work), convert = std::move(convert)] { return convert(work()); },
       std::move(closer_cost)}};
}

// Ends a ladder with the rows "sweep" and "search", which accept these features, and the planner.
// offer(question, asking, context) makes one of the offers above. `least_seconds` is as in Method.
template <class Question, class Result, class MakeOffer>
Ladder<Question, Result> with_engines(
    Ladder<Question, Result> ladder, Features accepts, MakeOffer offer,
    decltype(Method<Question, Result>::least_seconds) least_seconds = {}) {
  if (ladder.agree) accepts.push_back(kDetour);
  for (const std::string_view method : {kBySweep, kBySearch})
    ladder.methods.push_back(
        {{method, accepts, {method}, Use::kFallback},
         [=](const Question& question, Context& context) {
           return std::optional(offer(question, {method, question.detour}, context).offer);
         },
         least_seconds});
  ladder.plan = [=](const Question& question, double rival_seconds, Context& context) {
    return offer(question, {.rival_seconds = rival_seconds}, context);
  };
  return ladder;
}

// A verb by the engines alone, with its estimate and any check. `offer` makes one of the offers
// above, and `method` may force an engine. The result may refer to the context.
template <class Result>
Routed<Result> by_engines(const std::function<Planned<Result>(const Asking&)>& offer,
                          std::string_view method, Context& context) {
  struct Question {
    bool detour = false;
  };
  Ladder<Question, Result> bare{
      .features_of = [](const Question& /*question*/) { return Features(); }};
  if constexpr (std::is_same_v<Result, std::optional<Shares>>)
    bare.agree = [](const Question& /*question*/, const Result& first, const Result& second) {
      return first && second ? shares_agree(*first, *second) : !first && !second;
    };
  const auto ladder = with_engines(std::move(bare), {},
                                   [&](const Question& /*question*/, const Asking& asking,
                                       Context& /*context*/) { return offer(asking); });
  return Climb(ladder, Question(), method, context).run();
}

// Throws BadInput unless the name is that of an engine, or empty.
void require_engine(std::string_view method);

// The whole verb `list`, for a family's question that has a `context`, gives its whole(wanted) as a
// Part, and makes a solution into its answer by checked(solution, route).
template <class Asked>
auto checked_list(const std::shared_ptr<Asked>& asked, std::string_view method,
                  std::optional<Index> wanted) {
  const auto offer = [&](const Asking& asking) {
    return offer_list(asked->whole(wanted ? *wanted : HUGE_VAL), asking, asked->context);
  };
  const Routed<Solutions> all = by_engines<Solutions>(offer, method, asked->context);
  using Answer = decltype(asked->checked(Solution(), all.route));
  return Stream<Answer>([asked, all]() -> std::optional<Answer> {
    const std::optional<Solution> solution = all.result();
    if (!solution) return {};
    return asked->checked(*solution, all.route);
  });
}

}  // namespace gridtally::cover
