// The count of an instance's solutions.
#include "arith/modular.hpp"
#include "engine/search/enumerate/enumeration.hpp"
#include "family/cover/choice.hpp"
#include "family/cover/orders.hpp"
#include "run/ladder.hpp"
#include "solve/count.hpp"

namespace gridtally::cover {
namespace {

struct CountQuestion {
  const Posed* posed;
  Modulus mod;
  // The other method can only be asked for a check, which must end soon or give up.
  MethodChoice choice;
  bool is_forced;
  bool detour = false;

  Order order() const {
    return detour ? Order(posed->order.rbegin(), posed->order.rend()) : posed->order;
  }
};

using TallyOffer = std::optional<Offer<Tally>>;

// In place of a count, so that a run that resumes the search does not begin the sweep again.
constexpr i64 kOutgrown = -1;
struct OutgrownSweep : std::exception {};

Tally whole_sweep(const CountQuestion& question, Context& context) {
  const Cover& cover = question.posed->cover;
  try {
    return tally_by_sweep(Rule(cover, order_for_sweep(cover, question.order())), question.mod,
                          context);
  } catch (const OverLimit&) {
    if (question.is_forced || question.detour || !may_give_way(context)) throw;
    return {{kOutgrown, 1}};
  }
}

TallyOffer offer_to_sweep(const CountQuestion& question, Context& context) {
  constexpr double kSecondsOfCheck = 5, kSecondsOfEstimate = 1;
  const SweepTrial& trial = question.choice.trial;
  if (question.choice.method != kBySweep)
    return Offer<Tally>{{kSecondsOfCheck}, [&] {
                          const SweepTrial check =
                              try_sweep(*question.posed, kSecondsOfCheck, context);
                          if (!check.count) throw OverLimit("the sweep is too long for a check");
                          return Tally{{0, *check.count}};
                        }};
  const auto work = [&] {
    return trial.count && !question.detour ? Tally{{0, *trial.count}}
                                           : whole_sweep(question, context);
  };
  const auto closer_cost = [&] {
    return question.is_forced ? try_sweep(*question.posed, kSecondsOfEstimate, context).cost
                              : trial.cost;
  };
  return Offer<Tally>{trial.cost, work, closer_cost};
}

TallyOffer offer_to_search(const CountQuestion& question, Context& context) {
  constexpr i64 kNodesOfCheck = 100'000'000;
  constexpr double kSecondsOfCheck = 20;
  const bool is_only_check = question.choice.method != kBySearch;
  if (is_only_check && context.cluster() != nullptr) return {};
  const auto all = std::make_shared<Enumeration>(question.posed->cover, question.order(), context);
  if (is_only_check && all->rough_cost().seconds > kSecondsOfCheck) return {};
  return Offer<Tally>{all->rough_cost(),
                      [=] { return all->tally(is_only_check ? kNodesOfCheck : INT64_MAX); },
                      [=] { return all->close_cost(); }};
}

// These names are part of the checkpoint format.
Tally kept_tally(const CountQuestion& question, std::string_view method, bool is_check,
                 const std::function<Tally()>& work, Context& context) {
  const Tally tally =
      tally_once(fmt::format("{}{}", method, is_check ? ", as a check" : ""), context, work);
  if (tally.contains(kOutgrown)) throw OutgrownSweep();
  return reduced(as_one_line(tally), question.mod);
}

const Ladder<CountQuestion, Tally>& counting_ladder() {
  static const Ladder<CountQuestion, Tally> ladder{
      .methods = {{{kBySweep, {kExact, kModulus, kDetour}, {"sweep"}}, offer_to_sweep},
                  {{kBySearch, {kExact, kModulus, kDetour}, {"search"}}, offer_to_search}},
      .features_of =
          [](const CountQuestion& question) { return Features{question.mod ? kModulus : kExact}; },
      .agree = [](const CountQuestion& /*question*/, const Tally& first,
                  const Tally& second) { return first == second; },
      .keep = kept_tally};
  return ladder;
}

Count climb_to_count(const CountQuestion& question, Context& context) {
  auto [tally, route] = Climb(counting_ladder(), question, question.choice.method, context).run();
  return {std::move(tally[0]), std::move(route)};
}

}  // namespace

Count count(const Instance& instance, const Options& options, const Run& run) {
  require_valid(options.mod);
  counting_ladder().require_known(options.method);
  Context context(run);
  const Posed posed(instance, context);
  context.open_checkpoint([&](Writer& out) {
    identify(posed.cover, out);
    out.list(posed.order);
    out.list(fmt::format("{} {}", options.mod.value_or(0), options.method));
  });
  const bool is_forced = !options.method.empty();
  MethodChoice choice = is_forced ? MethodChoice{options.method} : choose_method(posed, context);
  // The trial depends on the memory limit, so restarts and ranks keep to the first choice.
  const bool sweeps = choose_once("sweeps", context, choice.method == kBySweep ? 1 : 0) == 1;
  choice.method = sweeps ? kBySweep : kBySearch;
  if (context.cluster() != nullptr) choice.trial = {};  // all ranks must take the same steps
  try {
    return climb_to_count({&posed, options.mod, choice, is_forced}, context);
  } catch (const OutgrownSweep&) {
    return climb_to_count({&posed, options.mod, {kBySearch}, false}, context);
  }
}

}  // namespace gridtally::cover
