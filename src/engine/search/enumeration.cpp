#include "engine/search/enumeration.hpp"

#include "base/tuning.hpp"
#include "engine/search/walk.hpp"
#include "model/classes.hpp"
#include "run/snapshot/pinned.hpp"

namespace gridtally::cover {
namespace {

using backtrack::Node;
using backtrack::Path;
using backtrack::Probe;

// The mean of the dives is too high by a factor of k at most once in k times, by Markov's
// inequality, and a memo may save more.
constexpr double kSlackOfProbing = 1e6;

}  // namespace

Enumeration::Enumeration(Cover cover, const Order& order, Context& context, bool tries_needy)
    : cover_(std::move(cover)),
      context_(context),
      roots_(cover_, order),
      matrix_(cover_, order, &roots_) {
  if (matrix_.is_refuted) return;
  choose_branching();
  try_short_lists();
  if (tries_needy && !matrix_.needy.empty() && matrix_.roots.empty()) try_needy_first();
}

void Enumeration::try_short_lists() {
  constexpr double kWorthProbing = 0.1, kMostSeconds = 0.03, kShare = 0.02;
  const double handicap = tuning().enumerate.short_lists_handicap;
  if (seconds_ < kWorthProbing * handicap || !is_new_or_marked(pinned::kShortLists, context_))
    return;
  std::optional<backtrack::Branching> branching = by_short_lists(matrix_);
  if (!branching) return;
  Probe lists(matrix_, std::move(*branching));
  lists.dive_for(std::min(kMostSeconds, kShare * seconds_) * tuning().enumerate.probing, context_);
  if (handicap * lists.seconds() > seconds_) return;
  seconds_ = lists.seconds();
  probe_ = std::move(lists);
}

// As for a hitting set: some option must meet the item that has fewest left. Where each leading
// column only says whether one option is taken, the other rules go through all subsets, and their
// dives, which take half of the options, do not show it.
void Enumeration::try_needy_first() {
  constexpr double kMostSeconds = 0.01, kShare = 0.02, kFarAhead = 2;
  const bool takes_subsets = matrix_.options.size() <= 2 * Index{matrix_.leading} &&
                             std::ssize(matrix_.needy) > std::ssize(cover_.supplies);
  Probe needy(matrix_, by_fewest_options(matrix_, true));
  needy.dive_for(0, context_);
  const double rival = takes_subsets ? needy.seconds() : seconds_;
  needy.dive_for(std::min(kMostSeconds, kShare * rival) * tuning().enumerate.probing, context_);
  if (!takes_subsets && kFarAhead * needy.seconds() > seconds_) return;
  seconds_ = needy.seconds();
  probe_ = std::move(needy);
}

// Both rules of branching are probed for ever longer, until that has taken a fair share of what the
// better one will, or one is far ahead.
void Enumeration::choose_branching() {
  constexpr double kFirstSeconds = 1e-4, kLastSeconds = 0.03, kShare = 0.02, kFarAhead = 8;
  // Larger tables miss the caches at every look. The limit must not move with the memory limit.
  constexpr double kMostTableBytes = 32 << 20;
  constexpr double kTableSecondsPerColumn = 5e-6;
  const Tuning::Enumerate& sizes = tuning().enumerate;

  Probe& fewest = probe_.emplace(matrix_, by_fewest_options(matrix_));
  fewest.dive_for(kFirstSeconds * sizes.probing, context_);
  seconds_ = fewest.seconds();
  if (seconds_ < kTableSecondsPerColumn * matrix_.leading * sizes.first_column_handicap) return;
  std::optional<backtrack::Branching> branching = by_first_column(matrix_, kMostTableBytes);
  std::optional<Probe> first;
  if (branching) first.emplace(matrix_, std::move(*branching));

  double rival = HUGE_VAL;
  for (double seconds = kFirstSeconds; seconds < kLastSeconds; seconds *= 2) {
    if (first) {
      first->dive_for(seconds * sizes.probing, context_);
      rival = first->seconds() * sizes.first_column_handicap;
    }
    if (fewest.seconds() < kFarAhead * rival) fewest.dive_for(seconds * sizes.probing, context_);
    if (seconds > kShare * std::min(fewest.seconds(), rival)) break;
  }
  if (first && rival <= fewest.seconds()) probe_ = std::move(first);
  seconds_ = probe_->seconds();
}

// Without supplies or the like, the sweep is the method that merges positions, and the search is of
// use as a plain check on it.
double Enumeration::memo_bytes() const {
  constexpr double kBytesPerSecond = 32 << 20, kMostBytes = 1 << 30, kShareOfBudget = 0.5;
  const bool only_counts = cover_.weight_of.empty() && !cover_.tallied;
  if (!probe_ || probe_->branching().key_words == 0 || !only_counts ||
      matrix_.columns() == matrix_.leading || seconds_ < tuning().enumerate.memo_seconds)
    return 0;
  return std::min(
      {kBytesPerSecond * seconds_, kMostBytes, kShareOfBudget * context_.memory_budget()});
}

Cost Enumeration::rough_cost() const {
  constexpr double kBytesPerEntry = 24;  // in the cover, the matrix and its columns
  if (!probe_) return {};
  const Index ranks = context_.cluster() == nullptr ? 1 : context_.cluster()->size();
  return {.seconds = probe_->seconds() / context_.threads() / ranks,
          .bytes = kBytesPerEntry * matrix_.options.targets.size() + probe_->branching().bytes +
                   memo_bytes(),
          .slack = kSlackOfProbing};
}

i64 Enumeration::nodes_within(double seconds) const {
  constexpr double kMost = 1e18;
  return probe_ ? static_cast<i64>(std::min(seconds / probe_->node_seconds(), kMost)) : 0;
}

Cost Enumeration::close_cost() {
  constexpr double kSeconds = 0.2, kShare = 0.1;
  if (probe_) probe_->dive_for(std::min(kSeconds, kShare * seconds_ + probe_->spent()), context_);
  Cost cost = rough_cost();
  if (probe_ && !probe_->is_steady()) cost.seconds = kUnknownTime;
  return cost;
}

// A level at a time, so that the tasks are of like size.
std::vector<Path> Enumeration::cut_into_tasks() const {
  constexpr double kSecondsOfATask = 1e-3, kMostTasks = 4096;
  constexpr std::size_t kMostOptions = 1 << 21;  // in all the paths that are made on the way
  if (!probe_) return {};
  const double wanted =
      std::clamp<double>(seconds_ / kSecondsOfATask, tuning().enumerate.least_tasks, kMostTasks);
  const std::unique_ptr<backtrack::Walk> walk = probe_->branching().new_walk(nullptr);
  std::vector<Path> tasks(1);
  std::size_t options = 0;
  for (bool goes_on = true; goes_on;) {
    std::vector<Path> deeper;
    bool has_grown = false;
    for (Path& task : tasks) {
      context_.check();
      const Node node = walk->go_to(task);
      if (node == Node::kDead) continue;
      if (node == Node::kSolved || options > kMostOptions) {
        deeper.push_back(std::move(task));
        continue;
      }
      has_grown = true;
      for (const u32 option : branches_at(task, matrix_, *walk)) {
        deeper.emplace_back(task).push_back(option);
        options += deeper.back().size();
      }
    }
    tasks = std::move(deeper);
    goes_on = has_grown && tasks.size() < wanted;
  }
  return tasks;
}

Tally Enumeration::tally(i64 most_nodes) {
  if (!probe_) return {};
  const backtrack::Tasks tasks{cover_, matrix_, probe_->branching(), cut_into_tasks()};
  // What a memo saves depends on the threads, and whether a limit is passed must not.
  const double bytes = most_nodes == INT64_MAX ? memo_bytes() : 0;
  std::optional<backtrack::Memo> memo;
  if (bytes > 0) memo.emplace(tasks.branching.key_words, bytes);
  return tally_of_tasks(tasks, memo ? &*memo : nullptr, most_nodes, context_);
}

Stream<Solution> Enumeration::solutions() {
  if (!probe_) return [] { return std::nullopt; };
  Stream<Solution> found = backtrack::solutions_of_tasks(
      {cover_, matrix_, probe_->branching(), cut_into_tasks()}, context_);
  if (cover_.symmetries.empty()) return found;
  const auto classes =
      std::make_shared<Classes>(cover_.symmetries, context_,
                                [this](const Solution& member) { return roots_.lead_to(member); });
  return [found = std::move(found), classes]() -> std::optional<Solution> {
    while (const std::optional<Solution> solution = found())
      if (std::optional<Solution> least = classes->meet(*solution)) return least;
    return {};
  };
}

}  // namespace gridtally::cover
