// The verbs `min` and `max` of every family: a solution whose options' values have the least total,
// or the most.
//
// A family lowers its question to covers, and calls `optimum` from the rows that `optimum_methods`
// makes for its ladder. Those give it the forced methods, the estimate and the check.
#pragma once

#include "run/ladder.hpp"
#include "solve/optimum/portfolio.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace gridtally::cover {

// A cover whose solutions have values. Several are parts of one question, and their values add up.
struct ValuedCover {
  Cover cover;
  Costs values;  // `least` and `unit` serve only where the least is wanted
  // Adds the solvers that only this family has. Their problem is a minimisation whose first options
  // are those of the cover, so they offer solutions through complete_greedily().
  std::function<void(Portfolio&)> add_solvers = {};
};

// One run of the solvers, as a ladder's row asks for it.
struct Attempt {
  // What the answer took, so that its check can do without the same proof, and end in time.
  struct First {
    std::string_view prover;
    double seconds = 0;  // by the model
  };
  std::string_view only;  // a member of the portfolio, or empty for all
  bool is_check = false;
  std::shared_ptr<First> first = std::make_shared<First>();
};

struct Extremum {
  std::optional<std::vector<Solution>> solutions;  // by part; nothing if there is none
  i64 value = 0;
  i64 bound = 0;  // no value is better. It is the value itself, unless time ran out
  // Whether the bound, or the lack of a solution, is CBC's alone, and so is no proof.
  bool rests_on_rounding = false;
  // The member that gave the bound of the last part, or "cbc" if that gave any part's.
  std::string_view prover = "search";
};

enum class Wants { kLeast, kMost };

// Past the deadline it gives the best so far, or throws OverLimit if there is none.
Extremum optimum(std::vector<ValuedCover> parts, Wants wants, const Attempt& attempt,
                 Context& context);

// Tells the user that an answer's bound is no proof.
void note_rounding(const Context& context);

// The rows "portfolio", "sweep", "search" and "cbc", for one climb. `bytes` gives the memory of the
// lowering, or nothing if they do not apply.
template <class Question, class Result>
std::vector<Method<Question, Result>> optimum_methods(
    const Features& accepts, std::optional<double> (*bytes)(const Question&),
    Result (*work)(const Question&, const Attempt&, Context&)) {
  const auto first = std::make_shared<Attempt::First>();
  const auto offer_by = [&](std::string_view only) {
    return [=](const Question& question, Context& context) -> std::optional<Offer<Result>> {
      const std::optional<double> needed = bytes(question);
      if (!needed) return {};
      return Offer<Result>{{kUnknownTime, *needed}, [=, &question, &context] {
                             return work(question, {only, question.detour, first}, context);
                           }};
    };
  };
  Features any_way = accepts;
  any_way.push_back(kDetour);
  return {{{"portfolio", any_way, {"cover"}}, offer_by("")},
          {{"sweep", any_way, {"cover"}, Use::kFallback}, offer_by("sweep")},
          {{"search", accepts, {"cover"}, Use::kFallback}, offer_by("search")},
          {{"cbc", accepts, {"cover"}, Use::kFallback}, offer_by("cbc")}};
}

}  // namespace gridtally::cover
