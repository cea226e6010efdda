// An automaton's count: by either sweep, or for a long strip by its recurrence.
#include "solve/count.hpp"
#include "arith/modular.hpp"
#include "arith/recurrence.hpp"
#include "engine/sweep/mapping.hpp"
#include "solve/automata.hpp"

#include <algorithm>
#include <map>

namespace gridtally::automata {
namespace {

using Totals = std::map<i64, mpq_class>;

// A question of the ladder below.
struct Counting {
  const Question* question;
  Lowering lowering;
  Modulus mod;
  bool detour = false;
};

Totals modulo(Totals totals, Modulus mod) {
  if (!mod) return totals;
  for (auto& [number, total] : totals) {
    mpz_class inverse;
    if (*mod != 1 &&
        mpz_invert(inverse.get_mpz_t(), total.get_den_mpz_t(), mpz_class(*mod).get_mpz_t()) == 0)
      throw BadInput("a weight has a denominator that shares a factor with the modulus");
    total = reduced(total.get_num() * inverse, mod);
  }
  return totals;
}

Planned<Totals> offer_sweep(const Counting& counting, std::string_view method, double rival_seconds,
                            Context& context) {
  Lowering lowering = counting.lowering;
  lowering.detour = counting.detour;
  const auto lowered = std::make_shared<const Lowered>(counting.question->lower(lowering));
  // A residue would cancel against the scale's denominator, so that is reduced by itself.
  const mpq_class scale = modulo({{0, lowered->scale}}, counting.mod)[0];
  auto [chosen, offer] = cover::offer_count({.method = std::string(method),
                                             .mod = counting.mod,
                                             .rival_seconds = rival_seconds,
                                             .automaton = {lowered, &lowered->automaton}},
                                            context);
  const std::string unit =
      pinned::automaton_count(chosen, lowering.symmetry, counting.mod.value_or(0), counting.detour);
  const auto work = [=, count = std::move(offer.work), &context] {
    const bool is_split = lowering.tallied == Lowering::kSplit;
    Totals totals;
    if (!is_split) totals[0] = 0;
    for (const auto& [tally, total] : tally_once(unit, context, count))
      totals[is_split ? lowered->offset + lowered->unit * tally : 0] += scale * total;
    return modulo(std::move(totals), counting.mod);
  };
  return {chosen, {offer.cost, work, std::move(offer.closer_cost)}};
}

// Twice as many terms as a proven order settle the recurrence. They are exact, so any modulus will
// do.
mpz_class count_by_recurrence(const sweep::Periodic& strips, Index length, u64 mod,
                              Context& context) {
  const Index first = sweep::LongCounts::shortest(strips);
  std::vector<mpz_class> terms(2 * sweep::proven_order(strips, context));
  sweep::LongCounts counts(strips, first + std::ssize(terms), {}, context);
  for (Index i = 0; i < std::ssize(terms); ++i) terms[i] = counts.count(first + i);
  const auto residues_of = [&](const std::vector<mpz_class>& values) {
    std::vector<u64> residues(values.size());
    std::ranges::transform(values, residues.begin(),
                           [&](const mpz_class& value) { return residue(value, mod); });
    return residues;
  };
  return far_term(residues_of(terms), residues_of(least_polynomial(terms, context)), length - first,
                  mod, context);
}

std::optional<Offer<Totals>> offer_recurrence(const Counting& counting, Context& context) {
  constexpr double kSlicesForAState = 20, kLongerThanAnySweep = 1e6;
  const Question& question = *counting.question;
  if (!question.strip || question.symmetries > 1 || counting.lowering.tallied != Lowering::kAny ||
      question.length <= 2 * question.strip->margin)
    return {};
  const double pays = std::min(kSlicesForAState * question.strip->states, kLongerThanAnySweep);
  if (question.method.empty() && question.length < pays) return {};
  try {
    const auto work = [strips = periodic_of(*question.strip), &counting, &context] {
      return Totals{
          {0, count_by_recurrence(strips, counting.question->length, *counting.mod, context)}};
    };
    return Offer<Totals>{{}, work, [] { return Cost{kUnknownTime}; }};
  } catch (const BadInput&) {
    return {};
  }
}

const Ladder<Counting, Totals>& totals_ladder() {
  const auto row_of = [](std::string_view method) {
    return Method<Counting, Totals>{
        {method, {kExact, kModulus, kDetour}, {method}, Use::kFallback},
        [method](const Counting& counting, Context& context) {
          return std::optional(offer_sweep(counting, method, HUGE_VAL, context).offer);
        }};
  };
  static const Ladder<Counting, Totals> ladder{
      .methods = {row_of(cover::kBySweep),
                  row_of(cover::kByDenseSweep),
                  {{"recurrence", {kModulus}, {"sweep"}}, offer_recurrence}},
      .features_of =
          [](const Counting& counting) { return Features{counting.mod ? kModulus : kExact}; },
      .agree = [](const Counting& counting, const Totals& first,
                  const Totals& second) { return modulo(first, counting.mod) == second; },
      .modulo_prime = [](Counting counting) -> std::optional<Counting> {
        if (std::exchange(counting.mod, kCheckPrime)) return {};
        return counting;
      },
      .help = [](const Counting& /*counting*/) { return "a narrower board would help"; },
      .plan = [](const Counting& counting, double rival_seconds,
                 Context& context) { return offer_sweep(counting, "", rival_seconds, context); }};
  return ladder;
}

// Burnside's lemma. Its mean takes a division, so the terms are exact.
Routed<Totals> totals_of(const Question& question, Lowering::Tallied tallied, Context& context) {
  require_valid(question.mod);
  totals_ladder().require_known(question.method);
  const bool is_far = question.strip && question.mod;  // its board may be too long to look at
  if (question.method.empty() && !is_far && !context.run().verify && !question.obstacle().empty())
    return {{}, {"obstacle", ""}};
  std::vector<Climb<Counting, Totals>> climbs;
  Cost cost;
  for (Index symmetry = 0; symmetry < question.symmetries; ++symmetry) {
    const Counting counting{&question,
                            {.tallied = tallied, .symmetry = symmetry},
                            question.symmetries == 1 ? question.mod : Modulus()};
    climbs.emplace_back(totals_ladder(), counting, question.method, context,
                        pinned::method_of_symmetry(pinned::kMethod, symmetry));
    if (context.wants_estimate()) cost = cost.then(climbs.back().cost(true));
  }
  if (context.wants_estimate()) context.report(climbs[0].method(), cost);
  Routed<Totals> sum = climbs[0].run();
  for (Climb<Counting, Totals>& climb : std::span(climbs).subspan(1)) {
    const auto [totals, route] = climb.run();
    for (const auto& [number, total] : totals) sum.result[number] += total;
    if (route.verified_by.empty()) sum.route.verified_by.clear();
  }
  for (auto& [number, total] : sum.result) total /= question.symmetries;
  sum.result = modulo(std::move(sum.result), question.mod);
  return sum;
}

}  // namespace

sweep::Periodic periodic_of(const Strip& strip) {
  const Lowered first = strip.of_length(2 * strip.margin + 1);
  const Lowered second = strip.of_length(2 * strip.margin + 2);
  if (first.scale != 1 || second.scale != 1)
    throw BadInput(
        "this takes only whole weights; under one, no score may be negative, and 0 must be "
        "possible");
  if (first.offset != second.offset ||
      first.automaton.least_tally != second.automaton.least_tally ||
      first.automaton.most_tally != second.automaton.most_tally)
    throw BadInput("these counts obey no linear recurrence that a sweep can show");
  const auto model_of = [of_length = strip.of_length](Index length) {
    return sweep::model_of(std::make_shared<const Automaton>(of_length(length).automaton));
  };
  return {model_of, strip.margin};
}

Count count(const Question& question, Context& context) {
  auto [totals, route] = totals_of(question, Lowering::kAny, context);
  return {totals[0].get_num(), std::move(route), totals[0].get_den()};
}

Distribution split_count(const Question& question, Context& context) {
  auto [totals, route] = totals_of(question, Lowering::kSplit, context);
  Distribution lines{.route = std::move(route)};
  for (const auto& [number, total] : totals) {
    if (total.get_den() != 1)
      throw BadInput(
          "without a modulus, the lines of a split count must be whole, and these weights give "
          "fractions");
    lines.counts[number] = total.get_num();
  }
  return lines;
}

}  // namespace gridtally::automata
