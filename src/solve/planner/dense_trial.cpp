// The orders take turns: the one whose forecast is lowest compiles its next pass.
#include "solve/planner/dense_trial.hpp"

#include "base/tuning.hpp"
#include "engine/dense/of_cover.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/order/growth.hpp"
#include "solve/order/order.hpp"
#include "solve/planner/primes.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace gridtally::cover {
namespace {

constexpr double kSecondsPerCompiled = 1.6e-8;  // a word or a transition

// The places of the cover's orders that are nearly the narrowest, but only one of those that are
// alike. The choice is part of the checkpoint format.
std::vector<std::size_t> orders_to_try(const Cover& cover) {
  constexpr double kWiderBy = 1.3;
  std::vector<std::vector<Index>> widths;
  Index narrowest = INT64_MAX;
  for (const Order& order : cover.orders) {
    widths.push_back(widths_of(cover, order));
    narrowest = std::min(narrowest, load_of(widths.back(), 1).widest);
  }
  std::set<std::vector<Index>> seen;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < widths.size(); ++place)
    if (load_of(widths[place], 1).widest <= kWiderBy * narrowest + 1 &&
        seen.insert(widths[place]).second)
      places.push_back(place);
  return places;
}

}  // namespace

// The sweep in one order.
class DenseTrial::Entry {
 public:
  Entry(const Task& task, std::size_t place, Context& context)
      : task_(task), place_(place), context_(context) {}

  // Returns the seconds that it took. It gives up a pass that takes more than it is allowed.
  double look_ahead(double allowed = HUGE_VAL) {
    constexpr double kMoreNextTime = 8;
    try {
      if (!sweep_) start();
      if (!sweep_->has_seen_all()) sweep_->look_ahead(allowed / kSecondsPerCompiled);
    } catch (const dense::OutOfWork&) {
      wanted_ = kMoreNextTime * allowed;
      low.seconds = std::max(low.seconds, wanted_);
      likely.seconds = std::max(likely.seconds, wanted_);
      return allowed;
    } catch (const OverLimit&) {
      context_.check();
      refusal_ = std::current_exception();
      sweep_.reset();
      low = likely = {HUGE_VAL, HUGE_VAL};
      return 0;
    }
    const std::vector<double>& work = sweep_->sizes().compiling;
    const double compiled = std::reduce(work.begin() + taken_, work.end());
    taken_ = std::ssize(work);
    ++passes_;
    // A forecast takes a look at every step.
    if (taken_ > foreseen_ + foreseen_ / 8 || sweep_->has_seen_all()) foresee();
    return kSecondsPerCompiled * compiled;
  }

  // What it must be allowed, for a pass that it has given up to be worth another try.
  double wanted() const { return wanted_; }
  bool has_ended() const { return refusal_ || (sweep_ && sweep_->has_seen_all()); }
  bool is_firm() const { return has_ended() || is_firm_; }
  // Unless its layers are found to be hardly larger than its tables. Even so, tables are quicker
  // than the sorting of an automaton's states.
  bool is_promising() const {
    constexpr double kFewWords = 1000, kCountsForAWord = 50;
    if (task_.automaton) return true;
    if (passes_ < 2) return wanted_ == 0;  // the first has one column
    const dense::Sizes& sizes = sweep_->sizes();
    return sizes.compiling.back() < std::max(kFewWords, sizes.counts.back() / kCountsForAWord);
  }
  void require_running() const {
    if (refusal_) std::rethrow_exception(refusal_);
  }
  Index primes() const { return primes_; }

  Tally count() {
    if (!sweep_) look_ahead();
    require_running();
    return sweep_->count(most_bits_);
  }

  Cost low, likely;  // on one thread

 private:
  void start() {
    automaton_ = task_.automaton;
    if (!automaton_) {
      Order order = task_.cover.orders[place_];
      if (task_.detour) std::ranges::reverse(order);
      if (task_.hints.spreads_endings) order = order_for_sweep(task_.cover, order);
      automaton_ = std::make_shared<Automaton>(dense::automaton_of(task_.cover, order, context_));
      if (!task_.mod) most_bits_ = bound_on_bits(task_.cover, order);
    }
    widths_ = Widths(*automaton_);
    sweep_.emplace(*automaton_, task_.mod, context_);
  }

  Forecast forecast_of(std::vector<double> by_step) const {
    if (sweep_->has_seen_all()) {
      by_step.push_back(0);
      const SweepSize size{std::reduce(by_step.begin(), by_step.end()), std::ranges::max(by_step)};
      return {.low = size, .likely = size, .is_firm = true};
    }
    by_step.push_back(by_step.back());
    return forecast_from_start(by_step, widths_.by_step, widths_.stay);
  }

  void foresee() {
    foreseen_ = taken_;
    const dense::Sizes& sizes = sweep_->sizes();
    const Forecast counts = forecast_of(sizes.counts), compiling = forecast_of(sizes.compiling);
    const double times = sweep_->has_seen_all() ? 1 : 1.0 * automaton_->steps / taken_;
    const double bits = std::min(most_bits_, times * sweep_->count_bits());
    primes_ =
        task_.mod ? 1 : 1 + static_cast<Index>(std::clamp(bits / dense::kPrimeBits, 0.0, 1e9));
    is_firm_ = counts.is_firm;
    low = cost_of(counts.low, compiling.low, sizes.terms);
    likely = cost_of(counts.likely, compiling.likely, 1 + times * (sizes.terms - 1));
  }

  // If a count has so many terms at the end.
  Cost cost_of(const SweepSize& counts, const SweepSize& compiling, double terms) const {
    constexpr double kSecondsPerAddition = 1.5e-10, kSecondsPerMove = 3e-10, kSecondsPerStep = 2e-6;
    constexpr double kBytesPerStep = 500, kBytesPerCompiled = 400;
    const dense::Sizes& sizes = sweep_->sizes();
    terms = std::min<double>(terms, automaton_->most_tally + 1.0);
    const double so_far = std::reduce(sizes.counts.begin(), sizes.counts.end(), 1.0);
    const double each =
        (kSecondsPerAddition * sizes.additions + kSecondsPerMove * sizes.moved) / so_far;
    const double words = task_.mod && !fits_narrow_words(*task_.mod) ? 2 : 1;
    const double mean_terms = terms > 1 ? dense::kStripColumns + terms / 2 : 1;
    return {kSecondsPerCompiled * compiling.states + kSecondsPerStep * automaton_->steps * primes_ +
                each * counts.states * words * mean_terms * primes_,
            kBytesPerStep * automaton_->steps + kBytesPerCompiled * compiling.peak +
                2 * sizeof(u32) * words * terms * counts.peak};
  }

  const Task& task_;
  std::size_t place_;
  Context& context_;
  std::shared_ptr<const Automaton> automaton_;
  std::optional<dense::Sweep> sweep_;
  std::exception_ptr refusal_;
  Widths widths_{Automaton()};
  double most_bits_ = HUGE_VAL;
  Index taken_ = 0, foreseen_ = 0;  // steps
  Index passes_ = 0;
  double wanted_ = 0;
  Index primes_ = 1;
  bool is_firm_ = false;
};

DenseTrial::DenseTrial(const Task& task, Context& context) : context_(context) {
  for (const std::size_t place :
       task.automaton ? std::vector<std::size_t>{0} : orders_to_try(task.cover))
    entries_.push_back(std::make_unique<Entry>(task, place, context));
  best_ = entries_[0].get();
}

DenseTrial::~DenseTrial() = default;

// One that has not begun has the cost 0. One that has settled has no doubt in its cost, as the
// others do, so those count by the mean of theirs.
void DenseTrial::look_ahead(double allowed) {
  spent_ += best_->look_ahead(allowed);
  const auto rank = [&](const std::unique_ptr<Entry>& entry) {
    const double likely = entry->likely.seconds;
    return std::pair(!context_.affords(entry->low),
                     entry->is_firm() ? likely : std::sqrt(entry->low.seconds) * std::sqrt(likely));
  };
  best_ = std::ranges::min_element(entries_, {}, rank)->get();
}

// Its work is lost unless it is chosen, so it gets little until it looks well ahead.
void DenseTrial::advance(double seconds, double bar) {
  constexpr double kShareOfBar = 0.02, kWellAhead = 4, kMoreIfAhead = 6;
  const double budget = std::min(seconds, kShareOfBar * bar);
  while (!is_firm() && may_fit() && best_->low.seconds < bar) {
    const bool is_ahead = best_->is_promising() ? kWellAhead * best_->low.seconds < bar
                                                : kWellAhead * best_->likely.seconds < bar;
    const double all = (is_ahead ? kMoreIfAhead : 1) * budget;
    if (spent_ >= all || best_->wanted() > all) return;
    look_ahead(all / 2);
  }
}

void DenseTrial::settle() {
  constexpr double kMostSeconds = 1;
  while (!is_firm() && may_fit() && spent_ < kMostSeconds) look_ahead(HUGE_VAL);
}

bool DenseTrial::is_firm() const { return best_->is_firm(); }

// The first few passes say little.
bool DenseTrial::may_fit() const {
  constexpr double kDoubt = 100, kEnoughSeconds = 0.02;
  const double doubt = is_firm() || spent_ > kEnoughSeconds ? 1 : kDoubt;
  return context_.affords({best_->low.seconds / doubt, best_->low.bytes / doubt});
}

void DenseTrial::require_running() const { best_->require_running(); }

double DenseTrial::likely_seconds() const {
  return context_.affords(cost().least()) ? best_->likely.seconds : HUGE_VAL;
}

Cost DenseTrial::cost() const {
  constexpr double kErrorOfModel = 1.5;
  const Index ranks = context_.cluster() == nullptr ? 1 : context_.cluster()->size();
  const Cost &low = best_->low, &likely = best_->likely;
  return {likely.seconds / context_.threads() / std::min(ranks, best_->primes()), likely.bytes,
          kErrorOfModel * std::max(1.0, likely.bytes / std::max(low.bytes, 1.0))};
}

Cost DenseTrial::closer_cost() {
  constexpr double kMostSeconds = 1.5;
  while (spent_ < kMostSeconds && !best_->has_ended()) spent_ += best_->look_ahead();
  best_->require_running();
  Cost all = cost();
  if (!is_firm()) all.seconds = kUnknownTime;
  return all;
}

Tally DenseTrial::count() {
  return tally_once(pinned::kDense, context_, [&] {
    const u64 own =
        std::ranges::find(entries_, best_, &std::unique_ptr<Entry>::get) - entries_.begin();
    const u64 place = choose_once(pinned::dense_order(context_.units().path), context_, own);
    Reader::require(place < entries_.size());
    // Its programs are freed with it.
    const std::unique_ptr<Entry> chosen = std::move(entries_[place]);
    entries_.clear();
    return chosen->count();
  });
}

}  // namespace gridtally::cover
