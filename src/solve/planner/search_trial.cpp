#include "solve/planner/search_trial.hpp"

#include "run/snapshot/pinned.hpp"
#include "solve/order/order.hpp"
#include "solve/planner/sweep_run.hpp"

#include <algorithm>

namespace gridtally::cover {
namespace {

double depth_of(const Cover& cover, const Order& order) {
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : order) is_listed[item] = true;
  const double entries =
      std::ranges::count_if(cover.options.targets, [&](u32 item) { return is_listed[item]; });
  return 1.0 * order.size() * cover.options.size() / std::max(entries, 1.0);
}

// No solution draws more on the tallied supply: a listed item bounds the options that it decides.
Index most_drawn(const Cover& cover, const Order& order) {
  const u32 supply = cover.tallied.value_or(0);
  const Steps steps(cover, order);
  Index most = 0;
  for (Index step = 0; step < steps.size(); ++step) {
    Index by_step = 0;
    for (const u32 option : steps.options[step])
      by_step = std::max<Index>(by_step, std::ranges::count(cover.charges[option], supply));
    most += by_step;
  }
  return std::min(most, cover.supplies[supply].ceiling);
}

}  // namespace

std::optional<Cover> cover_to_search(const Task& task) {
  if (task.automaton) return {};
  if (task.hints.for_search) return task.hints.for_search();
  return task.cover.alone_on.empty() ? std::optional(task.cover) : std::nullopt;
}

// The order matters far less than it does to a sweep. That of a run which saves is part of the
// checkpoint format.
Order order_to_search(const Cover& cover, bool detour, Context& context) {
  constexpr double kBeamStates = 1e6;
  if (cover.orders.size() == 1 && !cover.seeks_order && !detour) return cover.orders[0];
  BeamBudget beams{.most = is_saved_or_shared(context) ? HUGE_VAL : kBeamStates};
  return narrowest_order(cover, detour, context, &beams);
}

SearchTrial::SearchTrial(Cover cover, const Task& task, Context& context)
    : context_(context),
      keep_(cover.tallied ? task.keep : sweep::Keep::kAll),
      order_(order_to_search(cover, task.detour, context)),
      depth_(depth_of(cover, order_)) {
  if (keep_ != sweep::Keep::kAll) amounts_ = {0, most_drawn(cover, order_)};
  set_up(std::move(cover));
}

void SearchTrial::set_up(Cover cover) {
  if (keep_ != sweep::Keep::kAll) {
    const Index amount = keep_ == sweep::Keep::kLeast ? amounts_.least : amounts_.most;
    cover.supplies[cover.tallied.value_or(0)].range = {amount, amount};
  }
  const bool tries_needy = context_.checkpoint() == nullptr || keep_ != sweep::Keep::kAll;
  search_ = std::make_shared<Enumeration>(std::move(cover), order_, context_, tries_needy);
}

// After a search that found nothing. False if no amount is left.
bool SearchTrial::deepen() {
  if (keep_ == sweep::Keep::kAll || amounts_.least == amounts_.most) return false;
  constexpr double kSecondsToSetUp = 0.01;
  in_vain_ += kSecondsToSetUp + std::max(search_->work_seconds(), passed_);
  if (keep_ == sweep::Keep::kLeast)
    ++amounts_.least;
  else
    --amounts_.most;
  set_up(search_->cover());
  passed_ = 0;
  overruns_ = 0;
  return true;
}

// The error of the dives grows exponentially with the depth: they all die near the root, where a
// few branches in a million go on.
bool SearchTrial::is_trusted() const {
  constexpr double kShallow = 32;
  return depth_ <= kShallow && overruns_ == 0 && keep_ == sweep::Keep::kAll;
}

Cost SearchTrial::cost() const {
  Cost cost = search_->rough_cost();
  if (!is_trusted() && !tally_) cost.seconds = kUnknownTime;
  return cost;
}

Cost SearchTrial::closer_cost() {
  Cost cost = search_->close_cost();
  if (!is_trusted() && (!tally_ || overruns_ > 0)) cost.seconds = kUnknownTime;
  return cost;
}

void SearchTrial::run_within(double seconds) {
  try {
    Tally found = search_->tally(search_->nodes_within(seconds));
    if (!found.empty() || !deepen()) tally_ = std::move(found);
  } catch (const OverLimit&) {
    context_.check();
    passed_ = seconds;
    ++overruns_;
  }
}

Tally SearchTrial::count() {
  if (tally_ && !is_saved_or_shared(context_)) return *tally_;
  if (keep_ == sweep::Keep::kAll) return search_->tally();
  while (true) {
    const std::string unit = pinned::amounts(amounts_.least, amounts_.most);
    Tally found = tally_once(unit, context_, [&] { return search_->tally(); });
    if (!found.empty() || !deepen()) return found;
  }
}

}  // namespace gridtally::cover
