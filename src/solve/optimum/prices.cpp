// The best prices solve the dual of the linear relaxation. They are fitted here by iterative
// scaling. At a temperature T, each option has the share exp(-excess / T), and each item in turn
// moves its price so that the shares of its options sum to 1. T is lowered step by step.
//
// Unlike the simplex method, this can stop at any time with a bound, and a pass is linear. It also
// ends in the middle of the best prices and not at a corner of them, so that every option which no
// relaxed optimum uses has an excess, by which it is pruned.
#include "solve/optimum/prices.hpp"

namespace gridtally::cover {
namespace {

// Where the relaxation has no solution, prices grow without end. This keeps their sums in 63 bits.
constexpr double kHighestPrice = 1 << 10;

Index exact_items_of(const Flat& flat, u32 option) {
  return std::ranges::count_if(flat.options[option], [&](u32 item) { return flat.is_exact(item); });
}

// Whole prices near these guesses, under which no excess is negative.
Prices settled(const Flat& flat, std::span<const i32> costs, const std::vector<double>& guesses,
               bool raises) {
  Prices prices;
  for (const i32 cost : costs) prices.excess.push_back(cost * Prices::kScale);
  const auto raise = [&](u32 item, i64 amount) {
    prices.sum += amount;
    for (const u32 option : flat.meeting[item]) prices.excess[option] -= amount;
  };
  const auto least_excess = [&](u32 item) {
    i64 least = flat.meeting[item].empty() ? 0 : INT64_MAX;
    for (const u32 option : flat.meeting[item]) least = std::min(least, prices.excess[option]);
    return least;
  };
  const auto for_each_exact = [&](auto visit) {
    for (u32 item = 0; item < flat.size(); ++item)
      if (flat.is_exact(item)) visit(item);
  };
  for_each_exact([&](u32 item) {
    const double guess = std::clamp(guesses[item], -kHighestPrice, kHighestPrice);
    raise(item, static_cast<i64>(std::floor(guess * Prices::kScale)));
  });
  for_each_exact([&](u32 item) { raise(item, std::min<i64>(least_excess(item), 0)); });
  if (raises) for_each_exact([&](u32 item) { raise(item, least_excess(item)); });
  return prices;
}

std::vector<double> even_guesses(const Flat& flat, std::span<const i32> costs) {
  double price = kHighestPrice;
  for (u32 option = 0; option < costs.size(); ++option)
    if (const Index items = exact_items_of(flat, option); items > 0)
      price = std::min(price, static_cast<double>(costs[option]) / items);
  return std::vector(flat.size(), price);
}

class Scaling {
 public:
  Scaling(const Flat& flat, std::span<const i32> costs)
      : prices(even_guesses(flat, costs)), flat_(flat), costs_(costs), shares_(costs.size()) {}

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
  const Flat& flat_;
  std::span<const i32> costs_;
  std::vector<double> shares_;
  double temperature_ = 1;
};

}  // namespace

Prices even_prices(const Flat& flat, std::span<const i32> costs) {
  return settled(flat, costs, even_guesses(flat, costs), false);
}

Prices fitted_prices(const Flat& flat, std::span<const i32> costs, Index passes, Context& context) {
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
  return settled(flat, costs, scaling.prices, true);
}

}  // namespace gridtally::cover
