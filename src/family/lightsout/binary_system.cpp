// Two states make the system A x + b = 0 one of bits. With b as a last column of A, a solution is
// a null vector that is 1 in that column, and a quiet pattern is one that is 0 there.
#include "family/lightsout/system.hpp"

#include "engine/eliminate/bit_matrix.hpp"

namespace gridtally::lightsout {
namespace {

struct BinaryEchelon {
  Index size;
  eliminate::BitMatrix matrix;
  std::vector<Index> pivots = {};
  std::vector<Index> free = {};  // the unknowns without a pivot

  Unknowns null_vector(std::span<const Index> ones) const {
    Unknowns values = matrix.null_vector(pivots, ones);
    values.resize(size);
    return values;
  }
};

// The columns come from several threads, so each is written as a row, which shares no word.
void fill_columns(eliminate::BitMatrix& matrix, const Reduction& reduction, Context& context) {
  const Index size = reduction.size();
  const auto set_row = [&](Index row, std::span<const u32> column) {
    for (Index first = 0; first < size; first += 64) {
      u64 bits = 0;
      for (Index i = first; i < std::min(first + 64, size); ++i) bits |= u64{column[i]} << i % 64;
      matrix.word(row, first / 64) = bits;
    }
  };
  reduction.for_each_column(2, context, set_row);
  set_row(size, reduction.residuals(Unknowns(size), 2, true, nullptr));
  matrix.transpose(context);
}

}  // namespace

Solved solve_binary_system(const Reduction& reduction, Context& context) {
  const Index size = reduction.size();
  if (size == 0) return {Unknowns(), {}, [](std::span<const u32>) { return Unknowns(); }};
  const auto echelon =
      std::make_shared<BinaryEchelon>(BinaryEchelon{size, eliminate::BitMatrix(size + 1)});
  fill_columns(echelon->matrix, reduction, context);
  echelon->pivots = echelon->matrix.triangulate(context);

  std::vector<bool> has_pivot(size + 1);
  for (const Index column : echelon->pivots) has_pivot[column] = true;
  for (Index column = 0; column < size; ++column)
    if (!has_pivot[column]) echelon->free.push_back(column);

  Solved solved;
  // A pivot in the last column is the equation 0 = 1.
  if (!has_pivot[size]) solved.particular = echelon->null_vector(std::array{size});
  solved.orders.assign(echelon->free.size(), 2);
  solved.kernel_element = [echelon](std::span<const u32> times) {
    std::vector<Index> ones;
    for (std::size_t k = 0; k < times.size(); ++k)
      if (times[k] != 0) ones.push_back(echelon->free[k]);
    return echelon->null_vector(ones);
  };
  return solved;
}

}  // namespace gridtally::lightsout
