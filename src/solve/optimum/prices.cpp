// The best prices solve the dual of the linear relaxation. They are fitted here by iterative
// scaling. At a temperature T, each option has the share exp(-excess / T), and each item in turn
// moves its price so that the shares of its options sum to 1. T is lowered step by step.
//
// Where options have several exact items, this needs far fewer passes than the gradient method of
// engine/solvers/relaxation.hpp. It also ends in the middle of the best prices and not at a corner
// of them, so that every option which no relaxed optimum uses has an excess, by which it is pruned.
#include "solve/optimum/prices.hpp"

#include "solve/optimum/solvers.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace gridtally::cover {
namespace {

// Moves the price of an item that is wanted or allowed once, so that the least excess of its
// options comes to 0, but raises it by at most `most_rise`. That never lowers the bound.
void level_price(u32 item, i64 most_rise, const FlatCover& flat, Prices& prices) {
  const auto [least, most] = flat.ranges[item];
  if (least > 1 || (most != 1 && most != kMany) || flat.meeting[item].empty()) return;
  i64& price = prices.of_row[item];
  i64 rise = least == 0 ? std::min(most_rise, -price) : most_rise;
  for (const u32 option : flat.meeting[item]) rise = std::min(rise, prices.excess[option]);
  if (most == kMany) rise = std::max(rise, -price);
  price += rise;
  prices.sum += rise;
  for (const u32 option : flat.meeting[item]) prices.excess[option] -= rise;
}

// With `only_exact`, the other items must have no guess, and get no price.
Prices levelled(const FlatCover& flat, std::span<const i32> costs, std::span<const float> guesses,
                bool only_exact, std::initializer_list<i64> most_rises) {
  Prices prices({flat.options, flat.ranges, costs}, guesses);
  for (const i64 most_rise : most_rises)
    for (u32 item = 0; item < flat.size(); ++item)
      if (!only_exact || flat.is_exact(item)) level_price(item, most_rise, flat, prices);
  return prices;
}

std::vector<float> even_guesses(const FlatCover& flat, std::span<const i32> costs) {
  const auto is_exact = [&](u32 item) { return flat.is_exact(item); };
  float price = HUGE_VALF;
  for (u32 option = 0; option < costs.size(); ++option)
    if (const Index items = std::ranges::count_if(flat.options[option], is_exact); items > 0)
      price = std::min(price, static_cast<float>(costs[option]) / static_cast<float>(items));
  std::vector<float> guesses(flat.size());
  for (u32 item = 0; item < flat.size(); ++item) guesses[item] = is_exact(item) ? price : 0;
  return guesses;
}

class Scaling {
 public:
  Scaling(const FlatCover& flat, std::span<const i32> costs)
      : flat_(flat), costs_(costs), shares_(costs.size()) {
    std::ranges::copy(even_guesses(flat, costs), std::back_inserter(prices));
  }

  void cool_to(double temperature) {
    constexpr double kWidestExponent = 100;  // far from where doubles overflow, or become slow
    temperature_ = temperature;
    for (u32 option = 0; option < costs_.size(); ++option) {
      double excess = costs_[option];
      for (const u32 item : flat_.options[option])
        if (flat_.is_exact(item)) excess -= prices[item];
      shares_[option] =
          std::exp(std::clamp(-excess / temperature, -kWidestExponent, kWidestExponent));
    }
  }

  void pass() {
    constexpr double kOvershoot = 1.5;  // a change then spreads over a board in fewer passes
    constexpr double kLeastShare = 1e-100;
    for (u32 item = 0; item < flat_.size(); ++item) {
      if (!flat_.is_exact(item) || flat_.meeting[item].empty()) continue;
      double total = 0;
      for (const u32 option : flat_.meeting[item]) total += shares_[option];
      const double change = -std::log(total) * (std::abs(total - 1) < 0.5 ? kOvershoot : 1);
      const double factor = std::exp(change);
      prices[item] += temperature_ * change;
      for (const u32 option : flat_.meeting[item])
        shares_[option] = std::max(shares_[option] * factor, kLeastShare);
    }
  }

  std::vector<double> prices;

 private:
  const FlatCover& flat_;
  std::span<const i32> costs_;
  std::vector<double> shares_;
  double temperature_ = 1;
};

class PriceFitter final : public Solver {
 public:
  explicit PriceFitter(Minimisation& problem) : problem_(problem) {}

  bool work(double seconds) override {
    constexpr double kSecondsPerEntry = 2e-9, kSecondsPerItem = 3e-8;
    constexpr double kFewestPasses = 100;     // fewer seldom beat even prices
    constexpr double kEnoughPasses = 20'000;  // more seldom gain a unit
    const FlatCover& flat = problem_.flat;
    // Unless an option links two exact items, there is nothing to fit.
    const auto is_exact = [&](u32 item) { return flat.is_exact(item); };
    u32 link = 0;
    while (link < flat.options.size() && std::ranges::count_if(flat.options[link], is_exact) < 2)
      ++link;
    if (link == flat.options.size()) return false;
    const double passes = seconds / (kSecondsPerEntry * std::ssize(flat.options.targets) +
                                     kSecondsPerItem * (flat.size() + 1));
    if (passes < kFewestPasses) return true;
    Prices fitted = fitted_prices(flat, problem_.costs.of_option,
                                  std::lround(std::min(passes, kEnoughPasses)), problem_.context);
    if (fitted.sum > problem_.prices.sum) problem_.prices = std::move(fitted);
    problem_.raise_bound(problem_.prices.cost_with(0));
    return passes < kEnoughPasses;
  }

 private:
  Minimisation& problem_;
};

}  // namespace

Prices levelled_prices(const FlatCover& flat, std::span<const i32> costs,
                       std::span<const float> guesses) {
  return levelled(flat, costs, guesses, false, {0, Prices::kScale});
}

Prices even_prices(const FlatCover& flat, std::span<const i32> costs) {
  return levelled(flat, costs, even_guesses(flat, costs), true, {0});
}

Prices fitted_prices(const FlatCover& flat, std::span<const i32> costs, Index passes,
                     Context& context) {
  constexpr double kHottest = 0.5, kColdest = 5e-4;
  constexpr int kStages = 20;
  Scaling scaling(flat, costs);
  for (int stage = 1; stage <= kStages; ++stage) {
    scaling.cool_to(kHottest * std::pow(kColdest / kHottest, static_cast<double>(stage) / kStages));
    for (Index pass = 0; pass < ceil_div(passes, kStages); ++pass) {
      context.check();
      scaling.pass();
    }
  }
  const std::vector<float> guesses(scaling.prices.begin(), scaling.prices.end());
  return levelled(flat, costs, guesses, true, {0, Prices::kScale});
}

std::unique_ptr<Solver> price_fitter(Minimisation& problem) {
  return std::make_unique<PriceFitter>(problem);
}

}  // namespace gridtally::cover
