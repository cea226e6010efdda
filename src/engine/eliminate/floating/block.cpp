// Gauss and Jordan's elimination, a panel of rows at a time. The steps are taken within the panel,
// and then all other rows are brought up to date by one product, which is Eigen's work.
//
// A pivot must be large beside the rest of its row. If the row's large values all lie in
// outer columns, it is left to a larger front.
#include "engine/eliminate/floating/block.hpp"

#include "base/tuning.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

#include <numeric>

template <>
struct Eigen::NumTraits<dd_real> : Eigen::GenericNumTraits<double> {
  using Real = dd_real;
  using NonInteger = dd_real;
  using Nested = dd_real;
  using Literal = dd_real;
  enum { RequireInitialization = 1, ReadCost = 2, AddCost = 20, MulCost = 25 };
};

namespace gridtally::eliminate {
namespace {

template <class Real>
void add_product_at_once(View<Real> sum, View<const Real> a, View<const Real> b) {
  using Dense = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  using Stride = Eigen::OuterStride<>;
  const auto mapped = [](View<const Real> view) {
    return Eigen::Map<const Dense, 0, Stride>(view.first, view.rows, view.columns,
                                              Stride(view.stride));
  };
  Eigen::Map<Dense, 0, Stride>(sum.first, sum.rows, sum.columns, Stride(sum.stride)).noalias() +=
      mapped(a) * mapped(b);
}

template <class Real>
class Exchanger {
 public:
  Exchanger(Block<Real>& block, Index outer_rows, Index outer_columns, double least_share,
            Context& context)
      : block_(block.all()),
        outer_columns_(outer_columns),
        first_untried_(outer_rows),
        least_share_(least_share),
        context_(context) {
    done_.rows.resize(block.rows);
    done_.columns.resize(block.columns);
    std::iota(done_.rows.begin(), done_.rows.end(), 0);
    std::iota(done_.columns.begin(), done_.columns.end(), 0);
  }

  Exchanged run() && {
    while (first_untried_ < rows_left() && outer_columns_ < columns_left()) {
      const Index end = rows_left();
      const Index begin = std::max(first_untried_, end - tuning().eliminate.floating_panel);
      swaps_.clear();
      product_ = 1;
      for (Index row = end - 1; row >= begin; --row) try_row(row, begin, end);
      done_.log_size += std::log(std::abs(product_));
      done_.is_negative ^= product_ < 0;
      update_rows(0, begin, end);
      update_rows(end, block_.rows, end);
      // The rows that found no pivot make way for those that have yet to try.
      for (Index row = begin; row < rows_left(); ++row) swap_rows(row, first_untried_++);
    }
    return std::move(done_);
  }

 private:
  Index rows_left() const { return block_.rows - done_.pivots; }
  Index columns_left() const { return block_.columns - done_.pivots; }

  void swap_rows(Index a, Index b) {
    if (a == b) return;
    std::swap_ranges(&block_(a, 0), &block_(a, 0) + block_.columns, &block_(b, 0));
    std::swap(done_.rows[a], done_.rows[b]);
  }

  std::pair<double, Index> largest_in(Index row, Index begin, Index end) const {
    std::pair<double, Index> largest(0, begin);
    for (Index j = begin; j < end; ++j)
      if (const double size = std::abs(nearest_double(block_(row, j))); size > largest.first)
        largest = {size, j};
    return largest;
  }

  // The panel is the rows from `begin` up to `end`.
  void try_row(Index row, Index begin, Index end) {
    constexpr double kInPlaceOfZero = 1e-40;  // so that the work goes on, and shows how to scale
    if (outer_columns_ == columns_left()) return;
    const auto [size, column] = largest_in(row, outer_columns_, columns_left());
    if (outer_columns_ > 0 && !(size > least_share_ * largest_in(row, 0, outer_columns_).first))
      return;
    if (!std::isnormal(size)) {
      block_(row, column) = kInPlaceOfZero;
      done_.is_sound = false;
    }

    const Index i = rows_left() - 1, j = columns_left() - 1;
    swap_rows(row, i);
    for (Index k = begin; k < end; ++k) std::swap(block_(k, column), block_(k, j));
    std::swap(done_.columns[column], done_.columns[j]);
    swaps_.push_back(column);
    ++done_.pivots;

    Real* __restrict const pivot_row = &block_(i, 0);
    product_ *= nearest_double(pivot_row[j]);
    done_.is_sound &= std::isnormal(product_);
    const Real scale = -1.0 / std::exchange(pivot_row[j], -1.0);
    for (Index l = 0; l < block_.columns; ++l) pivot_row[l] *= scale;
    for (Index k = begin; k < end; ++k) {
      if (k == i || nearest_double(block_(k, j)) == 0) continue;
      Real* __restrict const other = &block_(k, 0);
      const Real factor = std::exchange(other[j], 0.0);
      for (Index l = 0; l < block_.columns; ++l) other[l] += factor * pivot_row[l];
    }
  }

  // For the rows from `begin` up to `end`, which lie outside the panel.
  void update_rows(Index begin, Index end, Index panel_end) {
    const Index steps = std::ssize(swaps_);
    if (begin == end || steps == 0) return;
    Block<Real> factors(end - begin, steps);
    for (Index k = begin; k < end; ++k) {
      Index j = columns_left() + steps;
      for (const Index column : swaps_) std::swap(block_(k, column), block_(k, --j));
      for (Index t = 0; t < steps; ++t)
        factors(k - begin, t) = std::exchange(block_(k, j + t), 0.0);
    }
    add_product<Real>(block_.some_rows(begin, end - begin), factors.all(),
                      block_.some_rows(panel_end - steps, steps), context_);
  }

  View<Real> block_;
  Index outer_columns_;
  Index first_untried_;
  double least_share_;
  Context& context_;
  Exchanged done_;
  // Of the panel in hand.
  std::vector<Index> swaps_;
  long double product_ = 1;
};

}  // namespace

// The tasks do not depend on the threads, so neither does the rounding.
template <class Real>
void add_product(View<Real> sum, std::type_identity_t<View<const Real>> a,
                 std::type_identity_t<View<const Real>> b, Context& context) {
  if (sum.rows == 0 || sum.columns == 0 || a.columns == 0) return;
  const Index task_rows = tuning().eliminate.floating_task_rows;
  if (sum.rows < 2 * task_rows) return add_product_at_once(sum, a, b);
  context.for_ranges(sum.rows, task_rows, [&](Index begin, Index end) {
    add_product_at_once(sum.some_rows(begin, end - begin), a.some_rows(begin, end - begin), b);
  });
}

template <class Real>
Exchanged exchange_inner(Block<Real>& block, Index outer_rows, Index outer_columns,
                         double least_share, Context& context) {
  return Exchanger<Real>(block, outer_rows, outer_columns, least_share, context).run();
}

template <class Real>
Block<Real> inverse_of(Block<Real> block, Context& context) {
  const Exchanged done = exchange_inner(block, 0, 0, 1, context);
  Block<Real> inverse(block.rows, block.columns);
  for (Index i = 0; i < block.rows; ++i)
    for (Index j = 0; j < block.columns; ++j) inverse(done.columns[i], done.rows[j]) = block(i, j);
  return inverse;
}

// Eigen takes it for its transpose, which has the same one.
double determinant_of(const Block<double>& block) {
  return Eigen::MatrixXd::Map(block.values.data(), block.rows, block.columns).determinant();
}

template void add_product(View<double>, View<const double>, View<const double>, Context&);
template void add_product(View<dd_real>, View<const dd_real>, View<const dd_real>, Context&);
template Exchanged exchange_inner(Block<double>&, Index, Index, double, Context&);
template Exchanged exchange_inner(Block<dd_real>&, Index, Index, double, Context&);
template Block<double> inverse_of(Block<double>, Context&);
template Block<dd_real> inverse_of(Block<dd_real>, Context&);

}  // namespace gridtally::eliminate
