// Selected inversion: the entries of the inverse that mirror those of the matrix, and no others.
//
// A front's rest is a Schur complement, and a block of the inverse is the inverse of a Schur
// complement. So the tree is walked from the root down. A node gets from its parent the inverse on
// the lines of its rest, and undoes its steps, last to first, each of which adds a row and a
// column. With G the inverse so far, and u and l the pivot's row and column divided by the pivot d:
//
//     +-------+-------------+
//     |   G   |    -G l     |
//     +-------+-------------+
//     | -u G  | 1/d + u G l |
//     +-------+-------------+
//
// A leaf's front holds the row and the column of each of its entries, so it can read them off.
//
// Time: twice the elimination's products, n^1.5 for n cells. Memory: the inverses on one path from
// the root, which is linear, beside the records.
#include "engine/eliminate/factors.hpp"

namespace gridtally::eliminate {
namespace {

// Undoing a smaller front takes about a millisecond at most, so a stop can wait for it.
constexpr std::size_t kRowsWorthACheck = 200;

// Where the lines of a node's rest lie in its parent's front.
struct Places {
  const u32* rows = nullptr;
  const u32* columns = nullptr;
};

class Inversion {
 public:
  Inversion(const Matrix& matrix, const Factors<u32>& factors, const Ring<u32>& ring,
            Context& context)
      : matrix_(matrix),
        records_(factors.records),
        ring_(ring),
        context_(context),
        entries_(matrix.entries.size()) {}

  std::vector<u32> run() {
    visit(matrix_.nodes.size() - 1, {}, {});  // the root's rest is empty
    return std::move(entries_);
  }

 private:
  // `above` is the inverse on the parent's front, by column and then row.
  void visit(u32 index, const Grid<u32>& above, Places places) {
    const Matrix::Node& node = matrix_.nodes[index];
    const Record<u32>& record = records_[index];
    if (record.rows.size() > kRowsWorthACheck) context_.check();
    const Grid<u32> inverse = undo_steps(record, above, places);
    Places own{.rows = record.row_places.data(), .columns = record.column_places.data()};
    if (node.is_leaf()) {
      for (u32 i = 0; i < node.size(); ++i)
        entries_[node.begin + i] = inverse(own.columns[i], own.rows[i]);
      return;
    }
    visit(node.first_half, inverse, own);
    own.rows += records_[node.first_half].rest_rows();
    own.columns += records_[node.first_half].rest_columns();
    visit(node.second_half, inverse, own);
  }

  // The inverse is held both ways round, so that both G l and u G are sums of whole rows, which is
  // what the vector kernel does.
  Grid<u32> undo_steps(const Record<u32>& record, const Grid<u32>& above, Places places) const {
    Grid<u32> by_column(std::ssize(record.columns), stride_for(std::ssize(record.rows)));
    Grid<u32> by_row(std::ssize(record.rows), stride_for(std::ssize(record.columns)));
    Index rows = record.rest_rows();
    Index columns = record.rest_columns();
    for (Index j = 0; j < columns; ++j)
      for (Index i = 0; i < rows; ++i)
        by_column(j, i) = by_row(i, j) = above(places.columns[j], places.rows[i]);

    const u32* multipliers = record.multipliers.data() + record.multipliers.size();
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile a reversed view
    for (auto step = record.steps.rbegin(); step != record.steps.rend(); ++step) {
      multipliers -= rows + columns;
      subtract_earlier_rows(by_row, rows, columns, multipliers);  // -G l
      for (Index j = 0; j < columns; ++j) by_column(j, rows) = by_row(rows, j);
      by_column(columns, rows) = step->inverse;
      subtract_earlier_rows(by_column, columns, rows + 1, multipliers + rows);  // -u G, the corner
      for (Index i = 0; i <= rows; ++i) by_row(i, columns) = by_column(columns, i);
      // The step had moved the last lines into the pivot's places.
      exchange(by_row, by_column, step->row, rows, columns + 1);
      exchange(by_column, by_row, step->column, columns, rows + 1);
      ++rows;
      ++columns;
    }
    return by_column;
  }

  // From the first `length` values of a row, subtracts each earlier row times its multiplier.
  void subtract_earlier_rows(Grid<u32>& grid, Index row, Index length,
                             const u32* multipliers) const {
    ring_.subtract_products({.target = &grid(row, 0),
                             .rows = 1,
                             .columns = length,
                             .factor = multipliers,
                             .factor_stride = 1,
                             .source = &grid(0, 0),
                             .source_stride = grid.columns(),
                             .depth = row});
  }

  // Rows a and b of `grid`, which are columns of `mirror`.
  static void exchange(Grid<u32>& grid, Grid<u32>& mirror, Index a, Index b, Index length) {
    if (a == b) return;
    std::swap_ranges(&grid(a, 0), &grid(a, 0) + length, &grid(b, 0));
    for (Index k = 0; k < length; ++k) std::swap(mirror(k, a), mirror(k, b));
  }

  const Matrix& matrix_;
  const std::vector<Record<u32>>& records_;
  const Ring<u32>& ring_;
  Context& context_;
  std::vector<u32> entries_;
};

}  // namespace

std::vector<u32> inverse_entries(const Matrix& matrix, const Factors<u32>& factors,
                                 const Ring<u32>& ring, Context& context) {
  return Inversion(matrix, factors, ring, context).run();
}

}  // namespace gridtally::eliminate
