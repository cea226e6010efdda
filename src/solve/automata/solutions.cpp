// An automaton's single solutions, from the sorted sweep with all its layers kept.
#include "solve/solutions.hpp"
#include "solve/automata.hpp"

#include <algorithm>

namespace gridtally::automata {
namespace {

using SharedLowered = std::shared_ptr<const Lowered>;
using Found = std::optional<Solution>;

constexpr const char* kThereIsNone = "there is none; the sweep has tried every way";

// Also refuses what only a count takes.
std::string obstacle_to(const Question& question) {
  if (!question.method.empty() && question.method != cover::kBySweep)
    fail<BadInput>("there is no method '{}' here; choose from sweep", question.method);
  if (question.mod) throw BadInput("only a count takes a modulus");
  return question.obstacle();
}

void require_no_obstacle(const Question& question) {
  if (question.symmetries > 1) throw BadInput("only counting and listing go up to symmetry");
  if (const std::string reason = obstacle_to(question); !reason.empty()) throw NoSolution(reason);
}

SharedLowered lowered_for(const Question& question, const Lowering& lowering) {
  return std::make_shared<const Lowered>(question.lower(lowering));
}

cover::Part part_of(const SharedLowered& lowered) {
  return {{.automaton = {lowered, &lowered->automaton}}, cover::first_choices(lowered->labels)};
}

Solution choices_of(const Solution& labels, const Lowered& lowered) {
  Solution choices;
  for (const u32 label : labels) lowered.add_choices(label, choices);
  std::ranges::sort(choices);
  return choices;
}

Offer<Found> offer_one(const Question& question, const Lowering& lowering, sweep::Keep keep,
                       std::optional<u64> seed, Context& context) {
  const SharedLowered lowered = lowered_for(question, lowering);
  cover::Part part = part_of(lowered);
  part.task.keep = keep;
  part.task.seed = seed;
  return cover::converted(cover::offer_find(std::move(part), {cover::kBySweep}, context),
                          [lowered](const Found& labels) -> Found {
                            if (!labels) throw NoSolution(kThereIsNone);
                            return choices_of(*labels, *lowered);
                          })
      .offer;
}

template <class Result>
Routed<Result> admitted(const Offer<Result>& offer, Context& context) {
  if (context.wants_estimate()) context.report(cover::kBySweep, offer.closer_cost());
  context.require(cover::kBySweep, offer.cost, "a narrower board would help");
  return {offer.work(), {std::string(cover::kBySweep), ""}};
}

Routed<Solution> found_by(const Offer<Found>& offer, Context& context) {
  auto [found, route] = admitted(offer, context);
  return {std::move(found).value_or(Solution()), std::move(route)};
}

}  // namespace

Routed<cover::Solutions> list(const Question& question, std::optional<Index> wanted,
                              Context& context) {
  if (!obstacle_to(question).empty()) return {[] { return std::nullopt; }, {"obstacle", ""}};
  const SharedLowered lowered = lowered_for(question, {});
  cover::Part part = part_of(lowered);
  part.task.wanted = wanted ? *wanted : HUGE_VAL;
  auto [all, route] =
      admitted(cover::offer_list(std::move(part), {cover::kBySweep}, context).offer, context);
  const auto next = [all = std::move(all), lowered, is_least = question.is_least]() -> Found {
    while (const Found labels = all())
      if (Solution own = choices_of(*labels, *lowered); !is_least || is_least(own)) return own;
    return {};
  };
  return {next, std::move(route)};
}

// The guess gets a moment, and then as long as the sweep would take.
Routed<Solution> find(const Question& question, std::optional<u64> seed, Context& context) {
  constexpr double kFirstSeconds = 0.05, kLastSeconds = 20;
  require_no_obstacle(question);
  const auto plan = [&] { return offer_one(question, {}, sweep::Keep::kAll, seed, context); };
  if (!question.guess || !question.method.empty()) return found_by(plan(), context);

  const Route guessed{"search", ""};
  context.report(guessed.method, {kUnknownTime});
  if (Found found = question.guess(kFirstSeconds)) return {std::move(*found), guessed};
  std::optional<Offer<Found>> offer;
  try {
    offer = plan();
  } catch (const OverLimit&) {
    context.check();
  }
  if (offer && !context.affords(offer->cost)) offer.reset();
  if (Found found = question.guess(std::min(offer ? offer->cost.seconds : HUGE_VAL, kLastSeconds)))
    return {std::move(*found), guessed};
  if (!offer)
    throw OverLimit(
        "the search has found none, and the board is too wide for the sweep, which could show "
        "that there is none; another seed may help");
  return found_by(*offer, context);
}

Routed<cover::Solutions> sample(const Question& question, u64 seed, Index wanted,
                                Context& context) {
  require_no_obstacle(question);
  const SharedLowered lowered = lowered_for(question, {});
  auto [sampler, route] = admitted(
      cover::offer_sample({part_of(lowered)}, wanted, {cover::kBySweep}, context).offer, context);
  if (!sampler) throw NoSolution(kThereIsNone);
  const auto next = [draw = std::move(sampler), lowered, seed, taken = u64{0}]() mutable -> Found {
    Random random(seed, taken++);
    return choices_of(draw(random), *lowered);
  };
  return {next, std::move(route)};
}

Routed<std::vector<mpq_class>> shares(const Question& question, Index choices, Context& context) {
  require_no_obstacle(question);
  const auto shares_by = [&](bool detour) -> Routed<std::vector<mpq_class>> {
    const SharedLowered lowered = lowered_for(question, {.detour = detour});
    auto [of_labels, route] = admitted(
        cover::offer_shares({part_of(lowered)}, lowered->labels, true, {cover::kBySweep}, context)
            .offer,
        context);
    if (!of_labels) throw NoSolution(kThereIsNone);
    std::vector<mpq_class> sums(choices);
    for (u32 label = 0; label < lowered->labels; ++label) {
      if (of_labels->fractions[label] == 0) continue;
      for (const u32 choice : choices_of({label}, *lowered))
        if (choice < choices) sums[choice] += of_labels->fractions[label];
    }
    return {std::move(sums), std::move(route)};
  };
  Routed<std::vector<mpq_class>> first = shares_by(false);
  if (!context.run().verify) return first;
  if (shares_by(true).result != first.result)
    throw VerifyFailed("two orders of the sweep disagree");
  first.route.verified_by = "sweep in another order";
  return first;
}

Routed<Solution> optimum(const Question& question, sweep::Keep keep,
                         const std::function<i64(const Solution&)>& value, Context& context) {
  require_no_obstacle(question);
  const auto best_by = [&](bool detour) {
    return found_by(offer_one(question, {Lowering::kValue, detour}, keep, {}, context), context);
  };
  Routed<Solution> first = best_by(false);
  if (!context.run().verify) return first;
  if (value(best_by(true).result) != value(first.result))
    throw VerifyFailed("two orders of the sweep disagree");
  first.route.verified_by = "sweep in another order";
  return first;
}

}  // namespace gridtally::automata
