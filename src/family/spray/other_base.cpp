// Looks for a base over which a field has a plan, for someone who gave none.
//
// It guesses a few bases, outwards from the likeliest, and names one only once it has the plan.
#include "family/spray/field.hpp"

#include <map>

namespace gridtally::spray {
namespace {

struct Guesses {
  i128 likeliest = 0;
  Index step = 1;
  Index count = 0;
};

// The commonest of the first values that it is given.
class Commonest {
 public:
  void add(i128 value) {
    constexpr Index kEnough = 10'000;
    if (++added_ > kEnough) return;
    const Index times = ++times_[value];
    if (times > most_) value_ = value;
    most_ = std::max(most_, times);
  }
  i128 value() const { return value_; }

 private:
  std::map<i128, Index> times_;
  Index added_ = 0;
  Index most_ = 0;
  i128 value_ = 0;
};

// A cross has L cells, so a strength of 1 in every cell does as much as L more of base. By the
// formulas of totals.cpp, each cell has one base at which its strength is 0, and the range allows
// the bases within so many steps of L from that. The likeliest leaves the most cells empty.
Guesses guesses_when_open(const Numbers& field, const Options& options, Context& context) {
  constexpr Index kCount = 5;  // two steps each way, which is all that -1..1 leaves
  const Totals sums = totals_of(field, 0, context);
  const Index cross = field.rows() + field.columns() - 1;
  const auto shares = [&](std::vector<i128> lines, Index length) {
    for (i128& sum : lines) sum = (cross * sum - sums.all) / (length - 1);
    return lines;
  };
  const std::vector<i128> rows = shares(sums.rows, field.columns());
  const std::vector<i128> columns = shares(sums.columns, field.rows());
  const auto emptying = [&](Index r, Index c) {
    return rows[r] + columns[c] - i128{cross} * field(r, c);
  };
  Commonest commonest;
  i128 least = emptying(0, 0);
  i128 most = least;
  for (Index r = 0; r < field.rows(); ++r)
    for (Index c = 0; c < field.columns(); ++c) {
      commonest.add(emptying(r, c));
      least = std::min(least, emptying(r, c));
      most = std::max(most, emptying(r, c));
    }
  const i128 low = most - i128{cross} * options.highest;
  const i128 high = least - i128{cross} * options.lowest;
  if (low > high) return {};
  return {std::clamp(commonest.value(), low, high), cross, kCount};
}

// Where sprayers are few or cancel, the commonest reading is the base or near it.
Guesses guesses_from_readings(const Numbers& field) {
  // A guess is an elimination, so a field of 40x40 gets them all, and one of 160x160 a single one.
  constexpr double kWorkOfAll = 4.2e6, kMost = 41;
  Commonest commonest;
  for (const i64 value : field.values())
    if (is_number(value)) commonest.add(value);
  const double count = std::min(kMost, kWorkOfAll / std::pow(field.size(), 1.5));
  return {commonest.value(), 1, static_cast<Index>(count)};
}

bool has_plan_by_totals(const Numbers& field, const Options& options, Context& context) {
  try {
    solve_by_totals(field, options, context, nullptr);
    return true;
  } catch (const NoSolution&) {
    return false;
  }
}

}  // namespace

std::optional<i64> other_base(const Numbers& field, Options options, const Run& run) {
  Context context(run);
  const bool is_open_field =
      field.rows() > 1 && field.columns() > 1 && std::ranges::all_of(field.values(), is_number);
  const auto has_plan = is_open_field ? has_plan_by_totals : surely_has_plan;
  try {
    const Guesses guesses =
        is_open_field ? guesses_when_open(field, options, context) : guesses_from_readings(field);
    for (Index i = 0; i < guesses.count; ++i) {
      const Index steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
      const i128 base = guesses.likeliest + i128{steps} * guesses.step;
      if (base > kLargestValue || base < -kLargestValue) continue;
      options.base = static_cast<i64>(base);
      if (has_plan(field, options, context)) return options.base;
    }
  } catch (const OverLimit&) {
    // That there is no plan is known, and a hint must not hide it.
    return {};
  }
  return {};
}

}  // namespace gridtally::spray
