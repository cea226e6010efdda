// Selected inversion. A node gets the inverse on the lines that it left to its parent, and undoes
// its pivots last to first. With G that inverse, u and l the pivot's row and column over the pivot
// d, the new row is -u G, the new column is -G l, and the corner is 1/d + u G l.
#include "eliminate/factors.hpp"

namespace gridtally::eliminate {
namespace {

class Inversion {
 public:
  Inversion(const Matrix& matrix, const Factors<u32>& factors, const Ring<u32>& ring)
      : matrix_(matrix), records_(factors.records), ring_(ring), entries_(matrix.entries.size()) {}

  std::vector<u32> run(Context& context) {
    visit(matrix_.nodes.size() - 1, {}, nullptr, nullptr, context);
    return std::move(entries_);
  }

 private:
  // `above` is the parent's inverse, by column and row; the places are those of this node's rest.
  void visit(u32 index, const Grid<u32>& above, const u32* row_places, const u32* column_places,
             Context& context) {
    const Matrix::Node& node = matrix_.nodes[index];
    const Record<u32>& record = records_[index];
    if (record.rows.size() > 200) context.check();
    const Grid<u32> inverse = undo(record, above, row_places, column_places);
    const u32 *rows = record.row_places.data(), *columns = record.column_places.data();
    if (node.first_half == kNone) {
      for (u32 e = node.begin; e < node.end; ++e) entries_[e] = inverse(*columns++, *rows++);
      return;
    }
    visit(node.first_half, inverse, rows, columns, context);
    const Record<u32>& first = records_[node.first_half];
    visit(node.second_half, inverse, rows + first.rows.size() - first.steps.size(),
          columns + first.columns.size() - first.steps.size(), context);
  }

  Grid<u32> undo(const Record<u32>& record, const Grid<u32>& above, const u32* row_places,
                 const u32* column_places) const {
    const Index rows = std::ssize(record.rows), columns = std::ssize(record.columns);
    Index n = rows - std::ssize(record.steps), m = columns - std::ssize(record.steps);
    // Both ways round, so that each product runs along rows.
    Grid<u32> by_column(columns, round_up(rows, kPad) | kPad),
        by_row(rows, round_up(columns, kPad) | kPad);
    for (Index j = 0; j < m; ++j)
      for (Index i = 0; i < n; ++i)
        by_column(j, i) = by_row(i, j) = above(column_places[j], row_places[i]);
    const u32* factors = record.factors.data() + record.factors.size();
    for (auto step = record.steps.rbegin(); step != record.steps.rend(); ++step, ++n, ++m) {
      factors -= n + m;
      ring_.subtract_products(
          {&by_row(n, 0), 0, 1, m, factors, 1, &by_row(0, 0), by_row.columns(), n});
      for (Index j = 0; j < m; ++j) by_column(j, n) = by_row(n, j);
      by_column(m, n) = step->inverse;
      ring_.subtract_products({&by_column(m, 0), 0, 1, n + 1, factors + n, 1, &by_column(0, 0),
                               by_column.columns(), m});
      for (Index i = 0; i <= n; ++i) by_row(i, m) = by_column(m, i);
      exchange(by_row, by_column, step->row, n, m + 1);
      exchange(by_column, by_row, step->column, m, n + 1);
    }
    return by_column;
  }

  static void exchange(Grid<u32>& grid, Grid<u32>& mirror, Index a, Index b, Index length) {
    if (a == b) return;
    std::swap_ranges(&grid(a, 0), &grid(a, 0) + length, &grid(b, 0));
    for (Index k = 0; k < length; ++k) std::swap(mirror(k, a), mirror(k, b));
  }

  const Matrix& matrix_;
  const std::vector<Record<u32>>& records_;
  const Ring<u32>& ring_;
  std::vector<u32> entries_;
};

}  // namespace

std::vector<u32> inverse_entries(const Matrix& matrix, const Factors<u32>& factors,
                                 const Ring<u32>& ring, Context& context) {
  return Inversion(matrix, factors, ring).run(context);
}

}  // namespace gridtally::eliminate
