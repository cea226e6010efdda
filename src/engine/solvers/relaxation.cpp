#include "engine/solvers/relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {

Prices::Prices(const LinearProgram& program, std::span<const float> guesses) {
  // Where the relaxation has no solution, prices grow without end. This keeps the sums in 63 bits.
  constexpr float kHighest = 1 << 9;
  of_row.reserve(guesses.size());
  for (std::size_t row = 0; row < guesses.size(); ++row) {
    const auto [least, most] = program.ranges[row];
    const float guess =
        std::clamp(guesses[row], most == kMany ? 0 : -kHighest, least == 0 ? 0 : kHighest);
    const i64 price = of_row.emplace_back(static_cast<i64>(std::floor(guess * kScale)));
    sum += price * (price < 0 ? most : least);
  }
  excess.reserve(program.costs.size());
  for (Index variable = 0; variable < program.rows_of.size(); ++variable) {
    i64 left = program.costs[variable] * kScale;
    for (const u32 row : program.rows_of[variable]) left -= of_row[row];
    excess.push_back(left);
  }
}

i64 Prices::bound() const {
  i64 bound = sum;
  for (const i64 each : excess) bound += std::min<i64>(each, 0);
  return bound;
}

double Relaxation::seconds_per_step(const LinearProgram& program) {
  constexpr double kSecondsPerEntry = 1.5e-9, kSecondsPerLine = 8e-9;
  return kSecondsPerEntry * std::ssize(program.rows_of.targets) +
         kSecondsPerLine * (std::ssize(program.costs) + std::ssize(program.ranges) + 1);
}

// A value rises where its excess is negative. Each step is one over the number of terms, here and
// in the rows, which is what makes them converge. Returns the sum of the negative excesses.
double Relaxation::move_values(const LinearProgram& program) {
  double negative = 0;
  for (Index variable = 0; variable < program.rows_of.size(); ++variable) {
    const std::span<const u32> rows = program.rows_of[variable];
    auto excess = static_cast<float>(program.costs[variable]);
    for (const u32 row : rows) excess -= prices[row];
    const float before = values[variable];
    if (before == 0 && excess >= 0) continue;
    negative += std::min(excess, 0.0F);
    const float value =
        std::clamp(before - primal_weight * excess / std::max<float>(rows.size(), 1), 0.0F, 1.0F);
    values[variable] = value;
    totals_[variable] += value;
    for (const u32 row : rows) rows_[row].activity += 2 * value - before;
  }
  return negative;
}

// A price rises where its row is short of its least, and falls where it is past its most.
void Relaxation::move_prices() {
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    Row& row = rows_[place];
    const float moved = prices[place] - row.step * std::exchange(row.activity, 0);
    prices[place] =
        std::max(moved + row.step * row.least, 0.0F) + std::min(moved + row.step * row.most, 0.0F);
    row.total += prices[place];
  }
}

int Relaxation::improve(const LinearProgram& program, int steps, double enough, Pace& pace) {
  rows_.clear();
  for (const auto [least, most] : program.ranges)
    rows_.push_back({static_cast<float>(least), static_cast<float>(most), 0});
  for (const u32 row : program.rows_of.targets) ++rows_[row].step;
  for (Row& row : rows_) row.step = 1 / std::max(row.step, 1.0F) / primal_weight;
  totals_.assign(values.size(), 0);
  for (int taken = 1; taken <= steps; ++taken) {
    pace.spend(std::ssize(program.rows_of.targets) + std::ssize(rows_));
    double bound = move_values(program);
    for (std::size_t row = 0; row < rows_.size(); ++row)
      bound += prices[row] * (prices[row] < 0 ? rows_[row].most : rows_[row].least);
    if (bound > enough) return taken;
    move_prices();
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) prices[row] = rows_[row].total / steps;
  for (std::size_t place = 0; place < values.size(); ++place)
    values[place] = totals_[place] / steps;
  return steps;
}

}  // namespace gridtally::cover
