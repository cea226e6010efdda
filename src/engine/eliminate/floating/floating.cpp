// Scaling a row or a column changes no term's share of the determinant, but it decides which pivots
// look large. Unscaled, the inverse of a board with holes or frozen corners has entries of very
// different sizes, and rounding in the large ones swamps the small.
//
// So the factors are probed. A solve with random right sides shows the size of each row of the
// inverse. If those differ, the columns are scaled by them, the rows are scaled back to entries
// near 1, and the matrix is eliminated again. That is a step towards Bauer's best scaling
// (Optimally scaled matrices, 1963), and it gains ground even from factors that have no correct
// digit.
//
// The same probes measure the error. A second solve, for the residual of the first, gives each
// row's error times a normal random number. The root of the mean square of sixteen such is below an
// eighth of the error with a chance of 2e-12, so eight times it is taken as the bound.
//
// A residual is itself rounded, and beside the huge solution that a false pivot gives, it can round
// to 0. So each gets a random error as large as that rounding. And the probes see only the matrix
// as it is held, so a pass fails if an entry underflows, as it does if a pivot is a stand-in. A
// product that underflows is an error of the factors like any other, which the probes measure.
#include "engine/eliminate/floating/floating.hpp"

#include "engine/eliminate/floating/draw.hpp"

#include <cfloat>
#include <numbers>
#include <numeric>

namespace gridtally::eliminate {
namespace {

constexpr Index kProbeTasks = 2, kProbesEach = 8;
constexpr double kSafety = 8;

// A number of any size, as a fraction times a power of two.
struct Split {
  dd_real fraction;
  long exponent = 0;
};

Split split_of(const mpz_class& value) {
  constexpr long kBits = 53;
  long exponent = 0;
  const double high = mpz_get_d_2exp(&exponent, value.get_mpz_t());
  if (exponent <= kBits) return {high, exponent};
  const mpz_class rest = value - (mpz_class(std::ldexp(high, kBits)) << (exponent - kBits));
  long rest_exponent = 0;
  const double low = mpz_get_d_2exp(&rest_exponent, rest.get_mpz_t());
  return {dd_real::add(high, std::ldexp(low, static_cast<int>(rest_exponent - exponent))),
          exponent};
}

// Powers of two, by which nothing is rounded.
class Scaling {
 public:
  explicit Scaling(const FloatingProblem& problem)
      : problem_(problem), rows_(problem.matrix.rows.size()), columns_(rows_.size()) {
    std::ranges::transform(problem.values, std::back_inserter(table_), split_of);
    level(rows_, &Entry::row);
    level(columns_, &Entry::column);
  }

  // False if the sizes are so alike that it would not help.
  bool follow(const std::vector<double>& inverse_rows) {
    constexpr double kLargest = 0x1p900, kAlike = 64;
    const auto bounded = [&](double size) {
      return size < kLargest ? std::max(size, 1 / kLargest) : kLargest;
    };
    const auto [least, most] = std::ranges::minmax(inverse_rows, {}, bounded);
    if (bounded(most) < kAlike * bounded(least)) return false;
    for (std::size_t j = 0; j < columns_.size(); ++j)
      columns_[j] += std::ilogb(bounded(inverse_rows[j]));
    level(rows_, &Entry::row);
    return true;
  }

  // Whether an entry is so small that a pair of doubles would lose some of its digits.
  bool underflows() const {
    constexpr long kLeastWhole = DBL_MIN_EXP + DBL_MANT_DIG + 1;  // 1 for a further factor
    return std::ranges::any_of(problem_.matrix.entries, [&](const Entry& entry) {
      return exponent_of(entry) < kLeastWhole;
    });
  }

  // By entry. Each is below 1 but for its further factor.
  template <class Real>
  std::vector<Real> values() const {
    constexpr long kLeastExponent = -2000;
    std::vector<Real> scaled;
    scaled.reserve(problem_.matrix.entries.size());
    for (const Entry& entry : problem_.matrix.entries) {
      const dd_real value = ldexp(table_[entry.value].fraction,
                                  static_cast<int>(std::max(exponent_of(entry), kLeastExponent)));
      if constexpr (std::is_same_v<Real, double>)
        scaled.push_back(nearest_double(value));
      else
        scaled.push_back(value);
    }
    for (const auto& [entry, factor] : problem_.factors) scaled[entry] *= factor;
    return scaled;
  }

  // Of the factor by which the determinant has grown.
  long double log_growth() const {
    const long sum =
        std::reduce(rows_.begin(), rows_.end()) + std::reduce(columns_.begin(), columns_.end());
    return sum * std::numbers::ln2_v<long double>;
  }

 private:
  long exponent_of(const Entry& entry) const {
    return table_[entry.value].exponent + rows_[entry.row] + columns_[entry.column];
  }

  // Brings the largest entry of each line to between a half and 1.
  void level(std::vector<long>& shifts, u32 Entry::*line) {
    std::vector<long> largest(shifts.size(), LONG_MIN);
    for (const Entry& entry : problem_.matrix.entries)
      largest[entry.*line] = std::max(largest[entry.*line], exponent_of(entry));
    std::ranges::transform(shifts, largest, shifts.begin(), std::minus());
  }

  const FloatingProblem& problem_;
  std::vector<Split> table_;
  std::vector<long> rows_, columns_;
};

// Roots of mean squares, over the probes.
struct Probed {
  std::vector<double> inverse_rows;
  double worst_error = 0;  // of a row of the inverse
  double residual = 0;     // the length of it
};

template <class Real>
Block<Real> normal_numbers(Index rows, Random& random) {
  Block<Real> numbers(rows, kProbesEach);
  for (std::size_t i = 0; i < numbers.values.size(); i += 2) {
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    const double angle = 2 * std::numbers::pi * random.uniform();
    numbers.values[i] = radius * std::cos(angle);
    numbers.values[i + 1] = radius * std::sin(angle);
  }
  return numbers;
}

// Takes the matrix times the solution from the sides.
template <class Real>
void make_residual(const Fronts<Real>& fronts, const Block<Real>& solution, Random& random,
                   Block<Real>& sides) {
  constexpr double kRounding = std::is_same_v<Real, double> ? 0x1p-53 : 0x1p-106;
  Block<double> largest_terms(sides.rows, kProbesEach);
  for (std::size_t e = 0; e < fronts.values.size(); ++e) {
    const Entry& entry = fronts.matrix.entries[e];
    for (Index k = 0; k < kProbesEach; ++k) {
      const Real term = fronts.values[e] * solution(entry.column, k);
      sides(entry.row, k) -= term;
      double& largest = largest_terms(entry.row, k);
      largest = std::max(largest, std::abs(nearest_double(term)));
    }
  }
  for (std::size_t i = 0; i < sides.values.size(); ++i)
    sides.values[i] += kRounding * largest_terms.values[i] * (2 * random.uniform() - 1);
}

template <class Real>
Probed probe(const Fronts<Real>& fronts, int pass, Context& context) {
  const Index size = std::ssize(fronts.matrix.rows);
  std::array<Block<Real>, kProbeTasks> solutions, residuals, errors;
  context.for_each(kProbeTasks, [&](Index task) {
    Random random(pass, task);
    Block<Real>& residual = residuals.at(task) = normal_numbers<Real>(size, random);
    const Block<Real>& solution = solutions.at(task) = fronts.solve(residual, context);
    make_residual(fronts, solution, random, residual);
    errors.at(task) = fronts.solve(residual, context);
  });
  const auto mean_square = [](const auto& blocks, Index row) {
    long double sum = 0;
    for (const Block<Real>& block : blocks)
      for (Index k = 0; k < kProbesEach; ++k) {
        const long double value = nearest_double(block(row, k));
        sum += value * value;
      }
    return std::isnan(sum) ? HUGE_VALL : sum / (kProbeTasks * kProbesEach);
  };
  Probed found;
  long double worst = 0, residual = 0;
  for (Index row = 0; row < size; ++row) {
    found.inverse_rows.push_back(static_cast<double>(std::sqrt(mean_square(solutions, row))));
    worst = std::max(worst, mean_square(errors, row));
    residual += mean_square(residuals, row);
  }
  found.worst_error = static_cast<double>(std::sqrt(worst));
  found.residual = static_cast<double>(std::sqrt(residual));
  return found;
}

template <class Real>
class CheckedFactors final : public FloatingFactors {
 public:
  CheckedFactors(const Matrix& matrix, const Scaling& scaling, double least_share, Context& context)
      : fronts(matrix, scaling.values<Real>(), least_share, context) {}

  std::vector<double> shares(Context& context) const override { return fronts.shares(context); }

  Grid<double> kernel(std::span<const u32> entries, Context& context) const override {
    constexpr Index kSidesAtOnce = 32;
    const std::vector<Entry>& all = fronts.matrix.entries;
    Grid<double> found(std::ssize(entries), std::ssize(entries));
    context.for_ranges(found.rows(), kSidesAtOnce, [&](Index begin, Index end) {
      Block<Real> sides(std::ssize(fronts.matrix.rows), end - begin);
      for (Index j = begin; j < end; ++j) sides(all[entries[j]].row, j - begin) = 1.0;
      const Block<Real> columns = fronts.solve(std::move(sides), context);
      for (Index i = 0; i < found.rows(); ++i)
        for (Index j = begin; j < end; ++j)
          found(i, j) = nearest_double(fronts.values[entries[i]] *
                                       columns(all[entries[i]].column, j - begin));
    });
    return found;
  }

  std::optional<std::vector<u32>> draw(u64 seed, double tolerance,
                                       Context& context) const override {
    return TermDrawing<Real>(fronts, seed, context).run(tolerance);
  }

  const Fronts<Real> fronts;
};

template <class Real>
std::unique_ptr<FloatingFactors> factorise_in(const FloatingProblem& problem, Context& context) {
  // To be strict about pivots gains some three digits. But until the scaling is nearly right it
  // puts off so many of them that the fronts swell.
  constexpr double kLenient = 0.2, kStrict = 0.9;
  Scaling scaling(problem);
  bool is_strict = false;
  for (int pass = 0; pass < problem.most_passes; ++pass) {
    auto factors = std::make_unique<CheckedFactors<Real>>(problem.matrix, scaling,
                                                          is_strict ? kStrict : kLenient, context);
    if (!factors->fronts.is_whole()) return {};
    const Probed probed = probe(factors->fronts, pass, context);
    // With a small residual the factors are near those of the matrix, so the second solve is right.
    const bool is_near =
        factors->fronts.is_sound() && !scaling.underflows() && kSafety * probed.residual < 0.5;
    const double error = kSafety * probed.worst_error;
    const long double log_growth = scaling.log_growth();
    const bool goes_on = (!is_near || error > problem.tolerance) &&
                         pass + 1 < problem.most_passes &&
                         (scaling.follow(probed.inverse_rows) || (is_near && !is_strict));
    if (!goes_on && is_near && error <= std::max(problem.tolerance, problem.last_tolerance)) {
      factors->share_error = error;
      factors->log_size = factors->fronts.log_size() - log_growth;
      factors->is_negative = factors->fronts.is_negative();
      // The trace of the residual's matrix, the rounding of each pivot to a double, and that of the
      // logarithm itself.
      const double size = std::ssize(problem.matrix.rows);
      factors->log_error = kSafety * probed.residual * std::sqrt(size) + size * 0x1p-52 +
                           static_cast<double>(std::abs(factors->log_size)) * 0x1p-62;
      return factors;
    }
    if (!goes_on) break;
    is_strict = is_near;
  }
  return {};
}

}  // namespace

std::unique_ptr<FloatingFactors> factorise_floating(const FloatingProblem& problem,
                                                    Precision precision, Context& context) {
  return precision == Precision::kDouble ? factorise_in<double>(problem, context)
                                         : factorise_in<dd_real>(problem, context);
}

}  // namespace gridtally::eliminate
