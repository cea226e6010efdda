#include "arith/lattice.hpp"

#include "run/library.hpp"

#include <numeric>

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/fmpz_lll.h>
#include <flint/fmpz_mat.h>

namespace gridtally {
namespace {

bool reduce_basis(Grid<i64>& basis) {
  load_flint();
  fmpz_mat_t matrix;
  fmpz_mat_init(matrix, basis.rows(), basis.columns());
  const auto entry = [&](Index i) {
    return fmpz_mat_entry(matrix, i / basis.columns(), i % basis.columns());
  };
  for (Index i = 0; i < basis.size(); ++i) fmpz_set_si(entry(i), basis[i]);
  fmpz_lll_t settings;
  fmpz_lll_context_init_default(settings);
  fmpz_lll_d(matrix, nullptr, settings);  // if it gives up, what it leaves is still a basis
  bool small = true;
  for (Index i = 0; i < basis.size(); ++i)
    small &= fmpz_bits(entry(i)) <= 40, basis[i] = fmpz_get_si(entry(i));
  fmpz_mat_clear(matrix);
  return small;
}

}  // namespace

// Babai's nearest plane is exact when every Gram-Schmidt vector is over twice the radius. Twice
// that is demanded, which leaves rounding no say.
std::optional<std::vector<i64>> only_short_point(Grid<i64> basis, std::vector<i64> offset,
                                                 double radius) {
  if (!reduce_basis(basis)) return {};
  const Index size = basis.rows();
  std::vector<std::vector<long double>> normals;
  std::vector<long double> squares;
  const auto along = [&](const auto& vector, Index i) {
    return std::inner_product(vector.begin(), vector.end(), normals[i].begin(), 0.0L) / squares[i];
  };
  for (Index i = 0; i < size; ++i) {
    std::vector<long double> normal(basis.row(i).begin(), basis.row(i).end());
    for (Index j = 0; j < i; ++j) {
      const long double share = along(normal, j);
      for (Index k = 0; k < size; ++k) normal[k] -= share * normals[j][k];
    }
    squares.push_back(std::inner_product(normal.begin(), normal.end(), normal.begin(), 0.0L));
    normals.push_back(std::move(normal));
    if (!(squares[i] > 16 * radius * radius)) return {};
  }
  std::vector<i128> point(offset.begin(), offset.end());
  for (int pass = 0; pass < 3; ++pass)  // the later passes start near 0, where rounding is harmless
    for (Index i = size - 1; i >= 0; --i) {
      const auto times = static_cast<i128>(std::round(along(point, i)));
      for (Index k = 0; k < size; ++k) point[k] -= times * basis(i, k);
    }
  return std::vector<i64>(point.begin(), point.end());
}

}  // namespace gridtally
