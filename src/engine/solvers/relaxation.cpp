#include "engine/solvers/relaxation.hpp"

namespace gridtally {
namespace {

constexpr int kStepsPerRound = 40;

float sum_over(std::span<const u32> places, const std::vector<float>& numbers) {
  float sum = 0;
  for (const u32 place : places) sum += numbers[place];
  return sum;
}

void add_share(const std::vector<float>& numbers, std::vector<float>& mean) {
  for (std::size_t i = 0; i < numbers.size(); ++i) mean[i] += numbers[i] / kStepsPerRound;
}

}  // namespace

Relaxation::Relaxation(Kind kind, Adjacency rows_of, Index rows)
    : sign_(kind == Kind::kCovering ? 1 : -1),
      rows_of_(std::move(rows_of)),
      variables_of_(rows_of_.reversed(rows)),
      values_(rows_of_.size()),
      prices_(rows),
      ahead_(rows_of_.size()) {}

double Relaxation::seconds_per_round() const {
  constexpr double kSecondsPerEntry = 1.5e-9, kSecondsPerLine = 1e-8;
  return kStepsPerRound * (kSecondsPerEntry * std::ssize(rows_of_.targets) +
                           kSecondsPerLine * (std::ssize(values_) + std::ssize(prices_) + 1));
}

// A value rises where its load says that it pays, and a price where its row is broken. Each step is
// one over the number of terms, which is what makes them converge.
void Relaxation::step(Context& context) {
  const auto length = [](std::span<const u32> terms) { return std::max<float>(terms.size(), 1); };
  const Index grain = rows_per_task(1 + std::ssize(rows_of_.targets) / (1 + rows_of_.size()));
  context.for_ranges(rows_of_.size(), grain, [&](Index begin, Index end) {
    for (Index v = begin; v < end; ++v) {
      const float pull = sign_ * (sum_over(rows_of_[v], prices_) - 1);
      const float value = std::clamp(values_[v] + pull / length(rows_of_[v]), 0.0F, 1.0F);
      ahead_[v] = 2 * value - values_[v];
      values_[v] = value;
    }
  });
  context.for_ranges(variables_of_.size(), grain, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      const float breach = sign_ * (1 - sum_over(variables_of_[row], ahead_));
      prices_[row] = std::clamp(prices_[row] + breach / length(variables_of_[row]), 0.0F, 1.0F);
    }
  });
}

Index Relaxation::round(Context& context) {
  std::vector<float> mean_values(values_.size()), mean_prices(prices_.size());
  for (int taken = 0; taken < kStepsPerRound; ++taken) {
    step(context);
    add_share(values_, mean_values);
    add_share(prices_, mean_prices);
  }
  values_ = std::move(mean_values);
  prices_ = std::move(mean_prices);
  const Index as_they_are = bound(prices_), scaled = bound(scaled_prices());
  return sign_ > 0 ? std::max(as_they_are, scaled) : std::min(as_they_are, scaled);
}

// A load that is a little off costs the bound that much for every variable. It costs far less to
// scale each price by the worst load in its row.
std::vector<float> Relaxation::scaled_prices() const {
  std::vector<float> loads(values_.size()), scaled(prices_.size());
  for (Index v = 0; v < rows_of_.size(); ++v) loads[v] = sum_over(rows_of_[v], prices_);
  for (Index row = 0; row < variables_of_.size(); ++row) {
    float worst = -HUGE_VALF;
    for (const u32 v : variables_of_[row]) worst = std::max(worst, sign_ * loads[v]);
    if (prices_[row] > 0) scaled[row] = std::min(prices_[row] / std::abs(worst), 1.0F);
  }
  return scaled;
}

// There are fewer than 2^31 entries, so no sum overflows.
Index Relaxation::bound(const std::vector<float>& prices) const {
  constexpr i64 kOne = 1 << 28;
  const auto whole = [](float price) { return static_cast<i64>(price * kOne); };
  i64 sum = 0;
  for (const float price : prices) sum += whole(price);
  for (Index v = 0; v < rows_of_.size(); ++v) {
    i64 load = 0;
    for (const u32 row : rows_of_[v]) load += whole(prices[row]);
    sum += sign_ > 0 ? std::min<i64>(kOne - load, 0) : std::max<i64>(kOne - load, 0);
  }
  return sign_ > 0 ? ceil_div(std::max<i64>(sum, 0), kOne) : sum / kOne;
}

}  // namespace gridtally
