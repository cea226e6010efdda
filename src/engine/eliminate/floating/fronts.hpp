// The multifrontal method of engine/eliminate/factors.cpp, in floating point. Each node keeps its
// whole front as exchange_inner() leaves it: the rest, and beside it all that a solve or the
// inverse needs.
//
// Time: n^1.5 for n cells. Memory: n log n.
#pragma once

#include "base/tuning.hpp"
#include "engine/eliminate/floating/block.hpp"
#include "engine/eliminate/front.hpp"

namespace gridtally::eliminate {

template <class Real>
struct FloatingFront {
  // The labels, with the pivots' last.
  std::vector<u32> rows, columns;
  Index pivots = 0;
  Block<Real> values;
  // The places that the lines of the halves' rests took, first half first; in a leaf, those of each
  // entry.
  std::vector<u32> row_places, column_places;
  // Of the product of the pivots.
  long double log_size = 0;
  bool is_negative = false;
  bool is_sound = true;

  Index rest_rows() const { return std::ssize(rows) - pivots; }
  Index rest_columns() const { return std::ssize(columns) - pivots; }
};

// Runs the two at once if the node is large.
template <class First, class Second>
void for_both_halves(const Matrix::Node& node, Context& context, First first, Second second) {
  if (node.size() >= tuning().eliminate.task_entries) {
    context.check();
    return context.both(first, second);
  }
  first();
  second();
}

template <class Real>
class Fronts {
 public:
  // For `least_share` see exchange_inner().
  Fronts(const Matrix& of, std::vector<Real> by_entry, double least_share, Context& context)
      : matrix(of),
        values(std::move(by_entry)),
        fronts(matrix.nodes.size()),
        least_share_(least_share) {
    factorise(root(), context);
  }

  u32 root() const { return fronts.size() - 1; }
  // Whether every line found a pivot.
  bool is_whole() const { return fronts.back().rest_rows() + fronts.back().rest_columns() == 0; }
  // Whether every pivot is a true one, with all of its digits.
  bool is_sound() const { return std::ranges::all_of(fronts, &FloatingFront<Real>::is_sound); }

  long double log_size() const {
    long double sum = 0;
    for (const FloatingFront<Real>& front : fronts) sum += front.log_size;
    return sum;
  }

  bool is_negative() const {
    bool negative = false;
    std::vector<u32> column_of(matrix.rows.size());
    for (const FloatingFront<Real>& front : fronts) {
      negative ^= front.is_negative;
      for (Index t = 1; t <= front.pivots; ++t)
        column_of[front.rows.end()[-t]] = front.columns.end()[-t];
    }
    return negative != is_odd(std::move(column_of));
  }

  // For several right sides, which stand side by side.
  Block<Real> solve(Block<Real> sides, Context& context) const {
    const Index width = sides.columns;
    Block<Real> solution(sides.rows, width);
    const auto gathered = [&](const Block<Real>& all, std::span<const u32> labels) {
      Block<Real> some(std::ssize(labels), width);
      for (Index i = 0; i < some.rows; ++i) std::copy_n(&all(labels[i], 0), width, &some(i, 0));
      return some;
    };
    for (const FloatingFront<Real>& front : fronts) {
      const Index rest = front.rest_rows();
      if (front.values.rows > kLinesWorthACheck) context.check();
      Block<Real> moved(front.values.rows, width);
      add_product<Real>(moved.all(),
                        front.values.all().part(0, front.rest_columns(), moved.rows, front.pivots),
                        gathered(sides, std::span(front.rows).last(front.pivots)).all(), context);
      for (Index i = 0; i < rest; ++i)
        for (Index k = 0; k < width; ++k) sides(front.rows[i], k) -= moved(i, k);
      for (Index t = 0; t < front.pivots; ++t)
        std::copy_n(&moved(rest + t, 0), width,
                    &solution(front.columns[front.rest_columns() + t], 0));
    }
    for (Index index = root(); index >= 0; --index) {
      const FloatingFront<Real>& front = fronts[index];
      const Index rest = front.rest_columns();
      if (front.values.rows > kLinesWorthACheck) context.check();
      Block<Real> more(front.pivots, width);
      add_product<Real>(more.all(),
                        front.values.all().part(front.rest_rows(), 0, front.pivots, rest),
                        gathered(solution, std::span(front.columns).first(rest)).all(), context);
      for (Index t = 0; t < front.pivots; ++t)
        for (Index k = 0; k < width; ++k) solution(front.columns[rest + t], k) += more(t, k);
    }
    return solution;
  }

  // By entry: its value times the mirrored entry of the inverse.
  std::vector<double> shares(Context& context) const {
    std::vector<double> found(values.size());
    invert(root(), {}, nullptr, nullptr, found, context);
    return found;
  }

  const Matrix& matrix;
  const std::vector<Real> values;
  std::vector<FloatingFront<Real>> fronts;  // by node

 private:
  static constexpr Index kLinesWorthACheck = 100;

  // Finds the lines of the front, and the places. Returns the numbers of outer rows and columns.
  std::pair<Index, Index> lay_out(const Matrix::Node& node, FloatingFront<Real>& front) const {
    for (u32 e = node.begin; node.is_leaf() && e < node.end; ++e) {
      front.row_places.push_back(matrix.entries[e].row);
      front.column_places.push_back(matrix.entries[e].column);
    }
    for (const u32 index : {node.first_half, node.second_half}) {
      if (index == kNone) continue;
      const FloatingFront<Real>& half = fronts[index];
      front.row_places.insert(front.row_places.end(), half.rows.begin(),
                              half.rows.end() - half.pivots);
      front.column_places.insert(front.column_places.end(), half.columns.begin(),
                                 half.columns.end() - half.pivots);
    }
    Lines rows = place_lines(front.row_places, matrix.rows, node);
    Lines columns = place_lines(front.column_places, matrix.columns, node);
    front.rows = std::move(rows.labels);
    front.columns = std::move(columns.labels);
    return {rows.outer, columns.outer};
  }

  void add_up(const Matrix::Node& node, FloatingFront<Real>& front) const {
    front.values = Block<Real>(std::ssize(front.rows), std::ssize(front.columns));
    const u32* rows = front.row_places.data();
    const u32* columns = front.column_places.data();
    for (u32 e = node.begin; node.is_leaf() && e < node.end; ++e)
      front.values(*rows++, *columns++) += values[e];
    for (const u32 index : {node.first_half, node.second_half}) {
      if (index == kNone) continue;
      const FloatingFront<Real>& half = fronts[index];
      const Index width = half.rest_columns();
      for (Index i = 0; i < half.rest_rows(); ++i, ++rows)
        for (Index j = 0; j < width; ++j) front.values(*rows, columns[j]) += half.values(i, j);
      columns += width;
    }
  }

  // `order` has the place that each line had before.
  static void follow(const std::vector<u32>& order, std::vector<u32>& labels,
                     std::vector<u32>& places) {
    std::vector<u32> moved_to(order.size());
    const std::vector<u32> before = labels;
    for (u32 place = 0; place < order.size(); ++place) {
      labels[place] = before[order[place]];
      moved_to[order[place]] = place;
    }
    for (u32& place : places) place = moved_to[place];
  }

  void factorise(u32 index, Context& context) {
    const Matrix::Node& node = matrix.nodes[index];
    if (!node.is_leaf())
      for_both_halves(
          node, context, [&] { factorise(node.first_half, context); },
          [&] { factorise(node.second_half, context); });
    FloatingFront<Real>& front = fronts[index];
    const auto [outer_rows, outer_columns] = lay_out(node, front);
    bytes_ += sizeof(Real) * front.rows.size() * front.columns.size();
    context.require_memory(bytes_, "elimination");
    add_up(node, front);
    const Exchanged done =
        exchange_inner(front.values, outer_rows, outer_columns, least_share_, context);
    follow(done.rows, front.rows, front.row_places);
    follow(done.columns, front.columns, front.column_places);
    front.pivots = done.pivots;
    front.log_size = done.log_size;
    front.is_negative = done.is_negative;
    front.is_sound = done.is_sound;
  }

  // As in engine/eliminate/inverse.cpp, with all of a node's steps undone at once. `above` is the
  // inverse on the parent's front, by column and then row, and the rest lies at those places in it.
  void invert(u32 index, const Block<Real>& above, const u32* rows, const u32* columns,
              std::vector<double>& found, Context& context) const {
    const FloatingFront<Real>& front = fronts[index];
    const Index height = front.rest_rows(), width = front.rest_columns(), pivots = front.pivots;
    Block<Real> inverse(width + pivots, height + pivots);
    for (Index j = 0; j < width; ++j)
      for (Index i = 0; i < height; ++i) inverse(j, i) = above(columns[j], rows[i]);
    const View<Real> all = inverse.all();
    const View<const Real> own = front.values.all();
    add_product<Real>(all.part(0, height, width, pivots), all.part(0, 0, width, height),
                      own.part(0, width, height, pivots), context);
    for (Index t = 0; t < pivots; ++t) {
      for (Index j = 0; j < width; ++j) inverse(j, height + t) = -inverse(j, height + t);
      std::copy_n(&own(height + t, width), pivots, &inverse(width + t, height));
    }
    add_product<Real>(all.some_rows(width, pivots), own.part(height, 0, pivots, width),
                      all.some_rows(0, width), context);

    const Matrix::Node& node = matrix.nodes[index];
    rows = front.row_places.data();
    columns = front.column_places.data();
    if (node.is_leaf()) {
      for (u32 e = node.begin; e < node.end; ++e)
        found[e] = nearest_double(values[e] * inverse(*columns++, *rows++));
      return;
    }
    const FloatingFront<Real>& first = fronts[node.first_half];
    for_both_halves(
        node, context, [&] { invert(node.first_half, inverse, rows, columns, found, context); },
        [&] {
          invert(node.second_half, inverse, rows + first.rest_rows(),
                 columns + first.rest_columns(), found, context);
        });
  }

  double least_share_;
  std::atomic<u64> bytes_ = 0;
};

}  // namespace gridtally::eliminate
