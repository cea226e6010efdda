#include "engine/eliminate/matrix.hpp"

#include "base/tuning.hpp"

namespace gridtally::eliminate {
namespace {

// A smaller box is dissected in about a millisecond, so a stop can wait for it.
constexpr Index kCellsWorthACheck = 1 << 16;

// Appends the entries and the subtree of a box. Returns its node, or kNone if it has no entry.
u32 add_nodes(Matrix& matrix, const Box& box, const EmitEntries& emit, Context& context) {
  Matrix::Node node{static_cast<u32>(matrix.entries.size()), 0};
  if (box.height() * box.width() <= tuning().eliminate.leaf_area) {
    emit(box, matrix.entries);
  } else {
    if (box.height() * box.width() > kCellsWorthACheck) context.check();
    const auto [first, second] = box.halves();
    node.first_half = add_nodes(matrix, first, emit, context);
    node.second_half = add_nodes(matrix, second, emit, context);
    // Beside an empty half, the other stands for the whole.
    if (node.first_half == kNone || node.second_half == kNone)
      return std::min(node.first_half, node.second_half);
  }
  node.end = matrix.entries.size();
  if (node.begin == node.end) return kNone;
  matrix.nodes.push_back(node);
  return matrix.nodes.size() - 1;
}

}  // namespace

// A line whose last entry lies past every node is never inner.
void Matrix::hold_back(Index count) {
  for (Index i = 1; i <= count; ++i)
    rows[rows.size() - i].last = columns[columns.size() - i].last = kNone;
}

bool is_odd(std::vector<u32> permutation) {
  bool odd = false;
  for (u32 i = 0; i < permutation.size(); ++i)
    while (permutation[i] != i) {
      std::swap(permutation[i], permutation[permutation[i]]);
      odd = !odd;
    }
  return odd;
}

Matrix dissect(const Box& box, Index rows, Index columns, Index most_entries,
               const EmitEntries& emit, Context& context) {
  if (std::max({rows, columns, most_entries}) >= kNone)
    throw OverLimit("elimination is limited to 2^32 entries");
  Matrix matrix;
  matrix.entries.reserve(most_entries);

  if (add_nodes(matrix, box, emit, context) == kNone) matrix.nodes.push_back({0, 0});
  const auto measure = [&](std::vector<Matrix::Extent>& lines, Index size, u32 Entry::*line) {
    lines.resize(size);
    for (u32 i = 0; i < matrix.entries.size(); ++i) {
      Matrix::Extent& extent = lines[matrix.entries[i].*line];
      extent = {std::min(extent.first, i), i};
    }
  };
  const auto measure_rows = [&] { measure(matrix.rows, rows, &Entry::row); };
  const auto measure_columns = [&] { measure(matrix.columns, columns, &Entry::column); };
  if (rows < tuning().eliminate.parallel_lines) {
    measure_rows();
    measure_columns();
  } else {
    context.both(measure_rows, measure_columns);
  }
  return matrix;
}

}  // namespace gridtally::eliminate
