#include "solve/count.hpp"

#include "base/invariant.hpp"
#include "base/tuning.hpp"
#include "engine/search/enumeration.hpp"
#include "model/burnside.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/parts.hpp"
#include "solve/planner/search_trial.hpp"

#include <algorithm>
#include <memory>

namespace gridtally::cover {
namespace {

// Counts that are made one after another, and then combined.
class Counts {
 public:
  // Each is a unit of the checkpoint, unless it has no name.
  void add(std::string unit, Planned<Tally> planned) {
    units_.push_back(std::move(unit));
    plans_.push_back(std::move(planned));
  }

  // The method and the slack are those of the count that takes longest.
  Planned<Tally> offer(std::function<Tally(std::vector<Tally>)> combine, Context& context) && {
    const auto all = std::make_shared<Counts>(std::move(*this));
    Planned<Tally> whole{kBySweep};
    Cost longest{-1};
    for (const auto& [method, offer] : all->plans_) {
      whole.offer.cost = whole.offer.cost.then(offer.cost);
      if (!longest.is_known() || offer.cost.seconds <= longest.seconds) continue;
      longest = offer.cost;
      whole.method = method;
    }
    whole.offer.cost.slack = longest.slack;
    whole.offer.work = [all, combine = std::move(combine), &context] {
      return combine(all->run(context));
    };
    whole.offer.closer_cost = [all] { return all->closer_cost(); };
    return whole;
  }

 private:
  std::vector<Tally> run(Context& context) const {
    std::vector<Tally> tallies;
    for (std::size_t i = 0; i < plans_.size(); ++i) {
      const std::function<Tally()>& work = plans_[i].offer.work;
      tallies.push_back(units_[i].empty() ? work() : tally_once(units_[i], context, work));
    }
    return tallies;
  }

  Cost closer_cost() const {
    Cost all;
    for (const auto& [method, offer] : plans_)
      all = all.then(offer.closer_cost ? offer.closer_cost() : offer.cost);
    return all;
  }

  std::vector<std::string> units_;
  std::vector<Planned<Tally>> plans_;
};

Planned<Tally> offer_of(Plan plan) {
  return {plan.method, {plan.cost, std::move(plan.count), std::move(plan.closer_cost)}};
}

// The same task for another cover, to which the hints about this one's items do not apply.
Task task_for(Cover cover, const Task& task) {
  return {.cover = std::move(cover),
          .method = task.method,
          .mod = task.mod,
          .keep = task.keep,
          .detour = task.detour,
          .rival_seconds = task.rival_seconds,
          .hints = {.spreads_endings = task.hints.spreads_endings}};
}

// A snapshot holds one sweep or one tree of the whole cover, so a run that saves takes no parts.
Planned<Tally> offer_all_solutions(Task task, Context& context) {
  std::vector<Task> parts;
  if (context.checkpoint() == nullptr && !task.hints.compares_orders)
    for (Cover& part : parts_of(task.cover, tuning().planner.part_options))
      parts.push_back(task_for(std::move(part), task));
  const Cover& cover = task.cover;
  // Another cover has no such parts, and one that must be searched has to be.
  if (parts.empty() || (!cover.alone_on.empty() && task.hints.for_search))
    return offer_of(plan(std::move(task), context));

  const Range range = cover.tallied ? cover.supplies[*cover.tallied].range : Range{0, kMany};
  Planned<Tally> product = offer_product(std::move(parts), range.most, context);
  product.offer.work = [work = std::move(product.offer.work), range] {
    Tally tally = work();
    tally.erase(tally.begin(), tally.lower_bound(range.least));
    return tally;
  };
  return product;
}

// Burnside's lemma. The solutions that a symmetry keeps may draw another least or most than all do.
Planned<Tally> offer_classes(Task task, Context& context) {
  ensure(task.cover.alone_on.empty(), "a cover with symmetries has no option that must be alone");
  const Index symmetries = std::ssize(task.cover.symmetries);
  const auto combine = [symmetries, mod = task.mod, keep = task.keep](std::vector<Tally> tallies) {
    Tally sums = kept_of(std::move(tallies.back()), keep);
    tallies.pop_back();
    for (const Tally& tally : tallies)
      for (const auto& [drawn, count] : tally)
        if (keep == sweep::Keep::kAll || sums.contains(drawn)) sums[drawn] += count;
    return mean_over(symmetries, std::move(sums), mod);
  };
  task.mod = modulus_for_mean(task.mod, symmetries);
  if (task.mod && task.method == kByPrimes) task.method = kBySweep;
  Counts counts;
  for (Index i = 1; i < symmetries; ++i) {
    Task kept = task_for(kept_by(task.cover, task.cover.symmetries[i], context), task);
    counts.add(fmt::format("symmetry {}", i), offer_all_solutions(std::move(kept), context));
  }
  // A detour does without the symmetries, so that it checks the search's use of them too.
  if (task.detour || !task.cover.weight_of.empty()) task.cover.symmetries.clear();
  counts.add("symmetry 0", offer_all_solutions(std::move(task), context));
  return std::move(counts).offer(combine, context);
}

// A question of the ladder below.
struct Counting {
  std::shared_ptr<const Task> shared;
  bool detour = false;

  Task task(std::string_view method) const {
    Task own = *shared;
    own.method = method;
    own.detour = detour;
    return own;
  }
};

auto offering_by(std::string_view method) {
  return [method](const Counting& question, Context& context) {
    return std::optional(offer_count(question.task(method), context).offer);
  };
}

// In a snapshot of format 2, a sweep with this line has outgrown the memory.
constexpr i64 kOutgrown = -1;

Tally kept_tally(const Counting& question, std::string_view method, bool is_check,
                 const std::function<Tally()>& work, Context& context) {
  const Task& task = *question.shared;
  const Tally tally = tally_once(pinned::cover_count(method, is_check), context, work);
  if (tally.contains(kOutgrown)) throw GiveWay(kBySearch);
  return reduced(task.cover.tallied ? kept_of(tally, task.keep) : as_one_line(tally), task.mod);
}

const Ladder<Counting, Tally>& counting_ladder() {
  static const Ladder<Counting, Tally> ladder{
      .methods = {{{kBySweep, {kExact, kModulus, kDetour}, {"sweep"}, Use::kFallback},
                   offering_by(kBySweep)},
                  {{kBySearch, {kExact, kModulus, kDetour}, {"search"}, Use::kFallback},
                   offering_by(kBySearch)},
                  {{kByPrimes, {kExact}, {"sweep"}, Use::kFallback}, offering_by(kByPrimes)},
                  {{kBySearch, {kExact, kModulus}, {"search"}, Use::kCheck},
                   [](const Counting& question, Context& context) {
                     return offer_short_search(question.task(kBySearch), context);
                   }},
                  {{kByDenseSweep, {kExact, kModulus, kDetour}, {"dense"}, Use::kFallback},
                   offering_by(kByDenseSweep)}},
      .features_of =
          [](const Counting& question) {
            return Features{question.shared->mod ? kModulus : kExact};
          },
      .agree = [](const Counting& /*question*/, const Tally& first,
                  const Tally& second) { return first == second; },
      .keep = kept_tally,
      .plan = [](const Counting& question, double /*rival_seconds*/,
                 Context& context) { return offer_count(question.task(""), context); }};
  return ladder;
}

}  // namespace

void require_counting_method(std::string_view name) { counting_ladder().require_known(name); }

Routed<Tally> count(Task task, Context& context) {
  std::string method = task.method;
  // A snapshot of format 2 may have its method under this name.
  if (const Checkpoint* const checkpoint = context.checkpoint())
    if (const auto sweeps = checkpoint->recall(pinned::kSweeps))
      method = *sweeps == "1" ? kBySweep : kBySearch;
  const Counting question{std::make_shared<const Task>(std::move(task))};
  return Climb(counting_ladder(), question, method, context).run();
}

Planned<Tally> offer_count(Task task, Context& context) {
  if (task.cover.symmetries.size() > 1) return offer_classes(std::move(task), context);
  return offer_all_solutions(std::move(task), context);
}

Planned<Tally> offer_product(std::vector<Task> parts, Index most, Context& context) {
  // Of many parts, only those that take a while are worth saving.
  constexpr std::size_t kFewParts = 8;
  const Modulus mod = parts.empty() ? Modulus() : parts[0].mod;
  Counts counts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Plan part = plan(std::move(parts[i]), context);
    if (part.tally && parts.size() > kFewParts)
      counts.add("", {part.method, {part.cost, [tally = *part.tally] { return tally; }}});
    else if (part.method == kBySearch)
      counts.add(parts.size() == 1 ? "" : pinned::search_of_part(i), offer_of(std::move(part)));
    else
      counts.add(pinned::part(i), offer_of(std::move(part)));
  }
  const auto multiply = [most, mod, &context](const std::vector<Tally>& factors) {
    return product_of(factors, most, mod, context);
  };
  return std::move(counts).offer(multiply, context);
}

std::optional<Offer<Tally>> offer_short_search(const Task& task, Context& context) {
  constexpr double kSeconds = 0.5;
  if (context.cluster() != nullptr || task.cover.symmetries.size() > 1) return {};
  std::optional<Cover> cover = cover_to_search(task);
  if (!cover) return {};
  const auto search = std::make_shared<SearchTrial>(std::move(*cover), task, context);
  if (search->seconds() > kSeconds) return {};
  const auto work = [search] {
    while (!search->tally() && search->overruns() == 0 && search->seconds() <= kSeconds)
      search->run_within(2 * kSeconds);
    if (const std::optional<Tally>& tally = search->tally()) return *tally;
    throw OverLimit("the search is too long for a check");
  };
  return Offer<Tally>{{kSeconds, search->cost().bytes}, work};
}

Tally tally_by_sweep(const Rule& rule, Modulus mod, Context& context) {
  sweep::Sweep sweep(rule.for_sweep(), mod, context);
  sweep.finish();
  return rule.totals(sweep);
}

Tally tally_by_search(const Cover& cover, const Order& order, i64 most_nodes, Context& context) {
  return Enumeration(cover, order, context).tally(most_nodes);
}

}  // namespace gridtally::cover
