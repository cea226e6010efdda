#include "solve/planner/survey.hpp"

#include "solve/order/order.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

constexpr double kFirstRoundStates = 1e4, kRoundWidening = 8;
// A trial may take so many times the states that it was thought to.
constexpr double kTrialOverrun = 4;

// A diagonal order has a higher peak, which takes more memory and misses the caches.
double burden_of(const SweepSize& size) {
  constexpr double kStepsAtThePeak = 20;
  return size.states + kStepsAtThePeak * size.peak;
}

}  // namespace

const Cover* SmallerCovers::at(std::size_t place) {
  while (made_.size() <= place && stream_) {
    std::optional<Cover> cover = stream_();
    if (!cover) {
      stream_ = nullptr;
      break;
    }
    if (drops_supplies_) {
      cover->tallied.reset();
      for (Supply& supply : cover->supplies) supply.range = {0, kMany};
    }
    made_.push_back(std::move(*cover));
  }
  return place < made_.size() ? &made_[place] : nullptr;
}

void Survey::widen(double most_states, Context& context) {
  while (std::max(next_states(), too_few_states_) <= most_states) {
    const Cover* const cover = covers_->at(trials_.size());
    if (cover == nullptr) return;
    std::optional<Trial> trial = try_cover(*cover, kTrialOverrun * most_states, context);
    too_few_states_ = trial ? 0 : kTrialOverrun * most_states;
    if (!trial) return;
    trials_.push_back(std::move(*trial));
  }
}

// Nothing if it takes more states than that. It is no part of the run's checkpoint or ranks.
std::optional<Survey::Trial> Survey::try_cover(const Cover& cover, double most_states,
                                               Context& context) const {
  // What it takes to compile a step, and to try a move on a state, in the time of a state.
  constexpr double kStep = 300, kFewOptions = 4, kEachOption = 100, kEachTry = 0.03;
  const Order order =
      candidate_ ? cover.orders[*candidate_] : narrowest_order(cover, false, context);
  Trial trial{widths_of(cover, order)};
  trial.widest = load_of(trial.widths, 1).widest;
  const double options =
      std::max(cover.options.size() / std::max<double>(order.size(), 1) - kFewOptions, 0.0);
  const double step = kStep + kEachOption * options, state = 1 + kEachTry * options;
  if (options > 0 && step * order.size() > most_states) return {};
  try {
    const Rule rule(cover, order, pruning_);
    sweep::Sweep sweep(rule.for_sweep(), {}, context);
    while (sweep.position() < rule.for_sweep().steps) {
      sweep.step();
      trial.size.states += sweep.states();
      trial.size.peak = std::max<double>(trial.size.peak, sweep.states());
      trial.count_bits = std::max<double>(trial.count_bits, sweep.layer().count_bits - 1);
      if (state * trial.size.states + step * sweep.position() > most_states) return {};
    }
    trial.has_solution = sweep.states() > 0;
  } catch (const OverLimit&) {
    context.check();
    return {};
  }
  return trial;
}

double Survey::next_states() const {
  if (trials_.size() < 2) return 0;
  const double last = trials_.back().size.states;
  return last * std::max(1.0, last / (1 + trials_.end()[-2].size.states));
}

// Odd and even boards may differ in kind, so the one before the last is passed over.
double Survey::growth_at(Index last) const {
  constexpr double kLeast = 1.01, kMost = 2;
  for (Index i = last - 2; i >= 0; --i) {
    const Trial &narrow = trials_[i], &wide = trials_[last];
    if (narrow.widest >= wide.widest || narrow.size.peak == 0) continue;
    const double each =
        std::pow(wide.size.peak / narrow.size.peak, 1.0 / (wide.widest - narrow.widest));
    return std::clamp(each, kLeast, std::max(kMost, usual_growth_));
  }
  return usual_growth_;
}

SweepSize Survey::size_from(Index last, std::span<const Index> widths) const {
  constexpr long double kBeyondMeasure = 1e150;
  const long double growth = growth_at(last);
  const Load load = load_of(widths, static_cast<double>(growth));
  long double states = load.states, peak = std::pow(growth, load.widest);
  if (last >= 0 && trials_[last].size.states > 0) {
    const Trial& trial = trials_[last];
    states *= trial.size.states / load_of(trial.widths, static_cast<double>(growth)).states;
    peak *= trial.size.peak / std::pow(growth, trial.widest);
  }
  return {static_cast<double>(std::min(states, kBeyondMeasure)),
          static_cast<double>(std::min(peak, kBeyondMeasure))};
}

// Half of what lies beyond the boards that were tried is in doubt.
double Survey::doubt(const SweepSize& size) const {
  const double seen = trials_.empty() ? 1 : std::max(trials_.back().size.peak, 1.0);
  return std::max(2 * std::sqrt(size.peak / seen), 2.0);
}

// With some pieces, a board that has no solution has fewer states than a smaller one that has.
// Then only the boards with a solution show the growth.
std::optional<Survey> Survey::without_dead_boards() const {
  constexpr std::size_t kLeastLeft = 3;
  const auto falls = [](const Trial& smaller, const Trial& larger) {
    return !larger.has_solution && larger.size.peak < smaller.size.peak;
  };
  if (std::ranges::adjacent_find(trials_, falls) == trials_.end()) return {};
  Survey rest = *this;
  std::erase_if(rest.trials_, [](const Trial& trial) { return !trial.has_solution; });
  return rest.trials_.size() < kLeastLeft ? std::nullopt : std::optional(std::move(rest));
}

// It is firm if the last board has changed it little, and the whole is not too far beyond that.
Forecast Survey::forecast(std::span<const Index> widths) const {
  constexpr double kMostChange = 2.5, kMostDoubt = 200;
  constexpr double kLeastPeak = 1e4;  // on a smaller board, the edges count for more than the rest
  // From a few boards on, the growth is seldom too high by more than this share.
  constexpr double kErrorOfGrowth = 0.15;
  constexpr Index kLeastTrials = 4;
  if (const std::optional<Survey> rest = without_dead_boards()) return rest->forecast(widths);
  const Index last = std::ssize(trials_) - 1;
  const SweepSize size = size_from(last, widths), before = size_from(last - 1, widths);
  const auto [fewer, more] = std::minmax(size.states, before.states);
  const Trial& trial = trials_.back();
  const bool is_alike = trial.size.peak >= kLeastPeak || trial.size.peak * kMostChange >= size.peak;
  const bool is_firm = last + 1 >= kLeastTrials && is_alike && more <= kMostChange * fewer &&
                       doubt(size) <= kMostDoubt;
  const double beyond = std::max(size.peak / std::max(trial.size.peak, 1.0), 1.0);
  const double factor = last + 1 < kLeastTrials
                            ? doubt(size)
                            : size.states / fewer * std::pow(beyond, kErrorOfGrowth);
  return {.low = {size.states / factor, size.peak / factor},
          .likely = size,
          .count_bits = trial.count_bits * widths.size() / trial.widths.size(),
          .is_firm = is_firm};
}

OrderContest::OrderContest(const Cover& cover, Stream<Cover> smaller)
    : covers_(std::move(smaller), /*drops_supplies=*/true), states_(kFirstRoundStates) {
  for (std::size_t place = 0; place < cover.orders.size(); ++place)
    entries_.push_back(
        {Survey(covers_, place, {}, cover.growth), widths_of(cover, cover.orders[place])});
}

double OrderContest::next_states() const { return states_ * entries_.size(); }

// An order that is far behind drops out.
void OrderContest::run_round(Context& context) {
  constexpr double kFarBehind = 4, kShare = 0.001, kLastStates = 6e6, kHopelessStates = 1e20;
  const auto states_of = [](const Entry& entry) { return entry.size.states; };
  const double least = states_of(*std::ranges::min_element(entries_, {}, states_of));
  for (Entry& entry : entries_) {
    if (entry.size.states > kFarBehind * least) {
      entry.size.states = HUGE_VAL;
      continue;
    }
    entry.survey.widen(states_, context);
    entry.size = entry.survey.size_for(entry.widths);
  }
  const auto best = std::ranges::min_element(
      entries_, {}, [](const Entry& entry) { return burden_of(entry.size); });
  best_ = best - entries_.begin();
  states_ *= kRoundWidening;
  is_over_ = states_ > std::min(kShare * best->size.states, kLastStates) ||
             best->size.states / best->survey.doubt(best->size) > kHopelessStates;
}

}  // namespace gridtally::cover
