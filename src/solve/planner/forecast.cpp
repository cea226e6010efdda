// Two things make later layers larger than the last one. The frontier may grow wider, and each bit
// then multiplies the states by about as much as those so far did. And at the same width more of
// its states may be reached: quickly until the frontier has been replaced once or twice, and then
// as a power of the steps, if there are counters. That power is read off the last two thirds of the
// steps so far.
#include "solve/planner/forecast.hpp"

#include "engine/dense/turns.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

class Extrapolation {
 public:
  Extrapolation(std::span<const double> states, std::span<const int> widths)
      : states_(states), widths_(widths), taken_(std::ssize(states) - 1) {
    widest_ = std::ranges::max(widths.first(std::min(states.size(), widths.size())));
    slope_ = std::log(std::max(std::ranges::max(states), 1.0)) / std::max(widest_, 1);
    level_ = level_between(2 * taken_ / 3, taken_);
  }

  // The power of the steps with which the states have grown, at equal widths.
  double power() const {
    constexpr double kBetweenMiddles = 5.0 / 3;
    const double earlier = level_between(taken_ / 3, 2 * taken_ / 3);
    return level_ > earlier ? std::log(level_ / earlier) / std::log(kBetweenMiddles) : 0;
  }

  // A bit beyond the widest frontier so far counts as this share of one.
  SweepSize size(double share_of_a_bit, double power) const {
    constexpr double kMostLog = 300;
    SweepSize all;
    for (Index step = 0; step < std::ssize(widths_); ++step) {
      const double wider = widths_[step] - widest_;
      const double log = std::min(slope_ * wider * (wider > 0 ? share_of_a_bit : 1) +
                                      power * std::log((step + 1.0) / (taken_ + 1)),
                                  kMostLog);
      const double states = step <= taken_ ? states_[step] : level_ * std::exp(log);
      all.states += states;
      all.peak = std::max(all.peak, states);
    }
    return all;
  }

 private:
  // The states that a layer of those steps would have had at the widest frontier so far.
  double level_between(Index first, Index last) const {
    double states = 0, shares = 0;
    for (Index step = first; step <= last; ++step) {
      states += states_[step];
      shares += std::exp(slope_ * (widths_[std::min(step, std::ssize(widths_) - 1)] - widest_));
    }
    return states / shares;
  }

  std::span<const double> states_;
  std::span<const int> widths_;
  Index taken_;
  int widest_;
  double slope_;  // the logarithm of what a bit multiplies the states by
  double level_;
};

}  // namespace

Widths::Widths(const Automaton& automaton) {
  double bits = 0, births = 0;
  Automaton::State alive = 0;
  for (const Automaton::Footprint& footprint : automaton.footprints) {
    bits += by_step.emplace_back(dense::bits_in(alive | footprint.alive));
    births += dense::bits_in(footprint.alive & ~alive);
    alive = footprint.alive;
  }
  stay = bits / std::max(births, 1.0);
}

Forecast forecast_from_start(std::span<const double> states, std::span<const int> widths,
                             double stay) {
  constexpr double kLowShareOfABit = 0.7, kHighShareOfABit = 1.2, kMostPower = 3;
  constexpr double kSettledStays = 2, kFirmSpread = 8, kUnsettledDoubt = 4;
  if (widths.empty()) return {.is_firm = true};
  const Extrapolation ahead(states, widths);
  const double taken = std::ssize(states) - 1;
  const SweepSize low = ahead.size(kLowShareOfABit, 0);
  const SweepSize high = ahead.size(kHighShareOfABit, std::min(ahead.power(), kMostPower));
  const bool is_settled = taken >= std::min(kSettledStays * stay, 0.6 * std::ssize(widths));
  const double doubt = is_settled ? 1 : kUnsettledDoubt;
  return {.low = low,
          .likely = {doubt * std::sqrt(low.states * high.states),
                     doubt * std::sqrt(low.peak * high.peak)},
          .is_firm = is_settled && high.states <= kFirmSpread * low.states};
}

}  // namespace gridtally::cover
