// Placements of lamps of any reach. Parts that do not touch are swept one by one, and their counts
// are multiplied, as polynomials if they go by the number of lamps. A search takes them together.
#include "arith/modular.hpp"
#include "engine/search/enumerate/enumeration.hpp"
#include "family/light/plan.hpp"
#include "solve/count.hpp"

namespace gridtally::light {
namespace {

// Past this, even the sizing of a search is slow.
constexpr double kMostSearchedCells = 2500;

Offer<Tally> no_placement() {
  return {{}, [] { return Tally(); }};
}

Network network_for(const Counting& question, Context& context) {
  return network_of(question.board, question.manner, question.options.apart,
                    question.options.partial, context);
}

Tally product_of(std::span<const Tally> factors, Index most_lamps, Modulus mod, Context& context) {
  if (factors.size() <= 1) return factors.empty() ? Tally{{0, 1}} : factors[0];
  const Tally left = product_of(factors.first(factors.size() / 2), most_lamps, mod, context);
  const Tally right = product_of(factors.subspan(factors.size() / 2), most_lamps, mod, context);
  Tally product;
  for (const auto& [some, first] : left) {
    context.check();
    for (const auto& [more, second] : right)
      if (some + more <= most_lamps) product[some + more] += first * second;
  }
  return reduced(std::move(product), mod);
}

// Outside the checkpoint, and by each rank for itself.
Tally swept_aside(const cover::Rule& rule, Modulus mod, Context& context) {
  sweep::Sweep sweep(rule.for_sweep(), mod, context);
  while (sweep.position() < rule.for_sweep().steps) sweep.step();
  return rule.totals(sweep);
}

// The names of the parts are part of the checkpoint format.
Tally swept(const std::vector<Plan>& plans, const Counting& question, Index most_lamps,
            Context& context) {
  // Of many parts, only those that take a while are worth saving.
  constexpr std::size_t kFewParts = 8;
  constexpr double kSavedStates = 1e6;
  const Modulus mod = question.options.mod;
  std::vector<Tally> factors;
  for (const Plan& plan : plans) {
    cover::Cover cover = plan.cover;
    const Index sites = cover.options.size();
    if (question.is_tallied())
      tally_lamps(cover, {0, most_lamps < sites ? most_lamps : cover::kMany}, sites, sites);
    const cover::Rule rule(std::move(cover), plan.order, {.keep = question.keep()});
    if (plans.size() > kFewParts && plan.states < kSavedStates)
      factors.push_back(swept_aside(rule, mod, context));
    else
      factors.push_back(tally_once(fmt::format("part {}", factors.size()), context,
                                   [&] { return cover::tally_by_sweep(rule, mod, context); }));
  }
  return with_given(product_of(factors, most_lamps, mod, context), question);
}

std::vector<Plan> plans_for(const std::vector<Network>& parts, bool detour, bool closely,
                            Context& context) {
  std::vector<Plan> plans;
  plans.reserve(parts.size());
  for (const Network& part : parts) plans.push_back(plan_for(part, detour, closely, context));
  return plans;
}

// The slack is that of the part that takes longest.
Cost cost_of(const std::vector<Plan>& plans, const Counting& question, const Context& context) {
  Cost all, longest;
  for (const Plan& plan : plans) {
    const Cost cost = plan.cost(question, context);
    all = all.then(cost);
    if (cost.seconds > longest.seconds) longest = cost;
  }
  all.slack = longest.slack;
  return all;
}

}  // namespace

Offer<Tally> offer_network_sweep(const Counting& question, Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) return no_placement();
  const Network network = network_for(question, context);
  if (!network.obstacle.empty()) return no_placement();
  const auto parts = std::make_shared<const std::vector<Network>>(parts_of(network));
  const auto plans = std::make_shared<const std::vector<Plan>>(
      plans_for(*parts, question.detour, /*closely=*/false, context));
  return {cost_of(*plans, question, context),
          [&, plans, most = lamps->most] { return swept(*plans, question, most, context); },
          [&, parts] {
            return cost_of(plans_for(*parts, question.detour, /*closely=*/true, context), question,
                           context);
          }};
}

// Without a limit on them, lamps that need not keep apart have too many placements to go through.
double least_search_seconds(const Counting& question) {
  constexpr double kSecondsOfProbing = 0.02, kSecondsPerPlacement = 1e-9, kMostFreeCells = 100;
  if (area(question.board) > kMostSearchedCells) return HUGE_VAL;
  if (question.options.apart || question.options.lamps) return kSecondsOfProbing;
  const double open = count_open(question.board).get_d();
  return open > kMostFreeCells ? HUGE_VAL
                               : kSecondsOfProbing + kSecondsPerPlacement * std::exp2(open / 2);
}

std::optional<Offer<Tally>> offer_search(const Counting& question, Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  // A plain rook's sweep is far quicker, and has its own check.
  if (question.manner.is_plain() && question.options.method != "search") return {};
  if (area(question.board) > kMostSearchedCells) return {};
  const Network network = network_for(question, context);
  if (!lamps || !network.obstacle.empty()) return no_placement();
  cover::Cover cover = cover_by_groups(network, /*fills=*/true, context);
  const Index sites = std::ssize(network.sites);
  if (question.is_tallied()) tally_lamps(cover, *lamps, sites, sites);
  const cover::Order order = cover.orders[0];
  const auto all = std::make_shared<cover::Enumeration>(std::move(cover), order, context);
  const auto work = [&question, all] { return with_given(all->tally(), question); };
  return Offer<Tally>{all->rough_cost(), work, [all] { return all->close_cost(); }};
}

}  // namespace gridtally::light
