#include "solve/solutions.hpp"

#include "engine/search/enumeration.hpp"
#include "engine/search/find.hpp"
#include "engine/sweep/mapping.hpp"
#include "model/classes.hpp"
#include "solve/planner/search_trial.hpp"
#include "solve/solutions/kept_sweep.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

namespace gridtally::cover {
namespace {

// Leaves only the solutions that draw as much on the tallied supply as this one.
void draw_as_much_as(const Solution& solution, Cover& cover) {
  const u32 supply = cover.tallied.value_or(0);
  Index drawn = 0;
  for (const u32 option : solution) drawn += std::ranges::count(cover.charges[option], supply);
  cover.supplies[supply].range = {drawn, drawn};
}

// A part with its plan. Each verb of it may be asked once.
class PlannedPart {
 public:
  PlannedPart(Part part, Goal goal, const Asking& asking, Context& context)
      : context_(context), task_(std::move(part.task)), choices_(std::move(part.choices)) {
    task_.goal = goal;
    task_.method = asking.method;
    task_.detour = asking.detour;
    task_.rival_seconds = asking.rival_seconds;
    if (goal == Goal::kList) task_.seed.reset();
    if (goal == Goal::kList) symmetries_ = task_.cover.symmetries;
    // The search spends them itself, if they are those of its own cover.
    if (goal != Goal::kList || task_.hints.for_search) task_.cover.symmetries.clear();
    plan_ = plan(task_, context);
  }

  std::string_view method() const { return plan_.method; }
  const std::vector<u32>& choices() const { return choices_; }

  // With so many walks back through a sweep, each of which is then checked and printed.
  Cost cost(double walks, bool closely) const {
    constexpr double kSecondsPerItem = 4e-7, kSecondsPerOption = 1e-7;
    const Cover& cover = task_.cover;
    const Cost cost = closely && plan_.closer_cost ? plan_.closer_cost() : plan_.cost;
    if (!sweeps()) return cost;
    return cost.then(
        {walks * (kSecondsPerItem * cover.size() + kSecondsPerOption * cover.options.size())});
  }

  std::optional<Solution> find() {
    std::optional<Solution> found = plan_.found;
    if (!found && !plan_.has_no_solution) found = find_options();
    if (!found) return {};
    return choices_in(*found);
  }

  // This must outlive the stream.
  Solutions list() {
    const Solutions all = all_solutions();
    std::shared_ptr<Classes> classes;
    if (!symmetries_.empty() && !(plan_.search && !plan_.search->cover().symmetries.empty()))
      classes = std::make_shared<Classes>(std::move(symmetries_), context_);
    return [this, all, classes]() -> std::optional<Solution> {
      while (std::optional<Solution> solution = all()) {
        std::erase_if(*solution, [&](u32 option) { return option >= choices_.size(); });
        if (classes) solution = classes->meet(*solution);
        if (solution) return choices_in(*solution);
      }
      return {};
    };
  }

  // Its samples are of options.
  Sampler sampler() {
    if (plan_.has_no_solution) return {};
    if (!sweeps()) return sampler_of(all_solutions(), plan_.search->cover(), context_);
    const std::shared_ptr<KeptSweep> sweep = kept_sweep();
    if (sweep->total_weight() == 0) return {};
    return [sweep](Random& random) { return sweep->sample(random); };
  }

  std::optional<Shares> shares(bool exact) {
    const Index options = std::ssize(choices_);
    if (plan_.has_no_solution) return {};
    if (!sweeps()) return shares_of(all_solutions(), plan_.search->cover(), options, exact);
    const std::shared_ptr<KeptSweep> sweep = kept_sweep();
    if (sweep->total_weight() == 0) return {};
    return sweep->shares(options, exact);
  }

  Solution choices_in(const Solution& options) const {
    Solution chosen;
    for (const u32 option : options)
      if (option < choices_.size()) chosen.push_back(choices_[option]);
    return chosen;
  }

 private:
  bool sweeps() const { return plan_.method == kBySweep; }

  // A sweep that nobody asked for gives way if it outgrows the memory, unless the search has no
  // hope. Ranks cannot tell each other that one of them is out of memory.
  std::shared_ptr<KeptSweep> kept_sweep() {
    plan_.closer_cost = {};  // which frees the trials
    if (task_.automaton)
      return std::make_shared<KeptSweep>(sweep::model_of(task_.automaton, task_.keep), context_);
    try {
      return std::make_shared<KeptSweep>(
          std::make_shared<const Rule>(task_.cover, plan_.order, plan_.pruning), context_);
    } catch (const OverLimit&) {
      if (!task_.method.empty() || context_.must_stop() || context_.cluster() != nullptr) throw;
      std::optional<Cover> cover = cover_to_search(task_);
      const bool needs_all = task_.goal == Goal::kSample || task_.goal == Goal::kShares;
      if (!cover) throw;
      if (needs_all &&
          !context_.affords({SearchTrial(std::move(*cover), task_, context_).seconds()}))
        throw;
      throw GiveWay(kBySearch);
    }
  }

  Solutions all_solutions() {
    if (plan_.has_no_solution) return [] { return std::nullopt; };
    if (sweeps()) return [sweep = kept_sweep()] { return sweep->next(); };
    if (plan_.search) return plan_.search->solutions();
    Cover cover = cover_to_search(task_).value_or(Cover());
    std::optional<Solution> first = plan_.found;
    if (!first)
      first = task_.hints.find ? task_.hints.find(HUGE_VAL).found
                               : find_one(cover, plan_.order, {}, context_);
    if (!first) return [] { return std::nullopt; };
    if (task_.keep != sweep::Keep::kAll) draw_as_much_as(*first, cover);
    return solutions_from(std::move(*first), cover, plan_.order, context_);
  }

  std::optional<Solution> find_options() {
    if (!sweeps() && !plan_.search)
      return find_one(cover_to_search(task_).value_or(Cover()), plan_.order, task_.seed, context_);
    if (!task_.seed) return all_solutions()();
    const Sampler draw = sampler();
    if (!draw) return {};
    Random random(*task_.seed);
    return draw(random);
  }

  Context& context_;
  Task task_;
  std::vector<u32> choices_;
  std::vector<Symmetry> symmetries_;  // for a list
  Plan plan_;
};

using PlannedParts = std::vector<std::shared_ptr<PlannedPart>>;

PlannedParts planned_parts(std::vector<Part> parts, Goal goal, const Asking& asking,
                           Context& context) {
  PlannedParts all;
  all.reserve(parts.size());
  for (Part& part : parts)
    all.push_back(std::make_shared<PlannedPart>(std::move(part), goal, asking, context));
  return all;
}

// The parts are all held at once. The method is that of the one that takes longest, and so is the
// slack.
template <class Result>
Planned<Result> offer_of_parts(const PlannedParts& parts, double walks,
                               std::function<Result()> work) {
  const auto sum = [parts, walks](bool closely) {
    std::pair<std::string_view, Cost> all{kBySweep, {}};
    double longest = -1;
    for (const auto& part : parts) {
      const Cost cost = part->cost(walks, closely);
      all.second.seconds += cost.seconds;
      all.second.bytes += cost.bytes;
      if (cost.seconds <= longest) continue;
      longest = cost.is_known() ? cost.seconds : HUGE_VAL;
      all.first = part->method();
      all.second.slack = cost.slack;
    }
    return all;
  };
  const auto [method, cost] = sum(false);
  return {method, {cost, std::move(work), [sum] { return sum(true).second; }}};
}

}  // namespace

std::vector<u32> first_choices(Index count) {
  std::vector<u32> choices(count);
  std::iota(choices.begin(), choices.end(), 0);
  return choices;
}

Planned<std::optional<Solution>> offer_find(Part whole, const Asking& asking, Context& context) {
  const auto part = std::make_shared<PlannedPart>(std::move(whole), Goal::kFind, asking, context);
  return offer_of_parts<std::optional<Solution>>({part}, 1, [part] { return part->find(); });
}

Planned<Solutions> offer_list(Part whole, const Asking& asking, Context& context) {
  // A limit is only a bound, so a large one says no more about the time than none does.
  constexpr double kFewItems = 1e7;
  const double wanted = whole.task.wanted;
  const bool wants_few = wanted <= std::max(kFewItems / (1.0 + whole.task.cover.size()), 1.0);
  const auto part = std::make_shared<PlannedPart>(std::move(whole), Goal::kList, asking, context);
  return offer_of_parts<Solutions>({part}, wants_few ? wanted : kUnknownTime, [part] {
    return [part, next = part->list()] { return next(); };
  });
}

Planned<Sampler> offer_sample(std::vector<Part> parts, double samples, const Asking& asking,
                              Context& context) {
  const PlannedParts all = planned_parts(std::move(parts), Goal::kSample, asking, context);
  // The first samples are worth having even if the last are out of reach, so only an estimate
  // prices them all.
  return offer_of_parts<Sampler>(all, context.wants_estimate() ? samples : 1, [all]() -> Sampler {
    std::vector<Sampler> samplers;
    for (const auto& part : all)
      if (!samplers.emplace_back(part->sampler())) return {};
    return [all, samplers](Random& random) {
      Solution whole;
      for (std::size_t i = 0; i < all.size(); ++i)
        std::ranges::copy(all[i]->choices_in(samplers[i](random)), std::back_inserter(whole));
      std::ranges::sort(whole);
      return whole;
    };
  });
}

Planned<std::optional<Shares>> offer_shares(std::vector<Part> parts, Index choices, bool exact,
                                            const Asking& asking, Context& context) {
  const PlannedParts all = planned_parts(std::move(parts), Goal::kShares, asking, context);
  return offer_of_parts<std::optional<Shares>>(all, 0, [=]() -> std::optional<Shares> {
    Shares whole(choices, exact);
    for (const auto& part : all) {
      std::optional<Shares> shares = part->shares(exact);
      if (!shares) return {};
      whole.scatter(std::move(*shares), part->choices());
    }
    return whole;
  });
}

void require_engine(std::string_view method) {
  if (!method.empty() && method != kBySweep && method != kBySearch)
    fail<BadInput>("there is no method '{}' here; choose from {}, {}", method, kBySweep, kBySearch);
}

}  // namespace gridtally::cover
