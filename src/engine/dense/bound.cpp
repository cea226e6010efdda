// Each count is at most 2^bits, times a factor for its row and a factor for its column, none of
// which is above 1. A program is linear and has no negative factor, so run on the rows' factors it
// gives those of the results. A turn then has to choose new factors for the columns, and those of
// the rows take up the slack. That loses about a bit at each turn.
//
// Nothing is subtracted, so each operation is off by a share of at most 2^-63. Each pass adds far
// more than those can come to.
#include "engine/dense/bound.hpp"

#include "arith/modular.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridtally::dense {

void Bound::follow(const Pass& pass, std::span<const mpz_class> weights) {
  constexpr Index kWeightBits = 64;  // the rest goes into `bits_`, so that a pass cannot overflow
  constexpr double kRoundingBits = 1e-6;
  Index excess = 0;
  Factors rows, columns, results(pass.programs.size());
  for (const BlockSize& size : pass.after) {
    rows.emplace_back(size.rows);
    columns.emplace_back(size.columns);
  }
  for (std::size_t block = 0; block < results.size(); ++block) {
    std::vector<long double> factors;
    for (const Factor& factor : pass.programs[block].factors) {
      const mpz_class& weight = weights[factor.weight];
      factors.push_back(bit_length(weight) > kWeightBits ? 0x1p64L : weight.get_ui());
      excess = std::max(excess, bit_length(weight) - kWeightBits);
    }
    std::vector<long double>& registers = results[block];
    registers.resize(pass.programs[block].registers);
    std::ranges::copy(rows_[block], registers.begin() + 1);
    for (const Instruction each : pass.programs[block].instructions)
      registers[each.to] = registers[each.kept] + factors[each.factor] * registers[each.added];
    const long double mass = std::reduce(columns_[block].begin(), columns_[block].end());
    for (const Outlet& outlet : pass.programs[block].outlets)
      for (Index column = 0; column < pass.after[outlet.block].columns; ++column)
        columns[outlet.block][column] += mass * registers[outlet.registers[column]];
  }
  for (std::size_t block = 0; block < results.size(); ++block)
    for (const Outlet& outlet : pass.programs[block].outlets) {
      long double share = 0;
      for (Index column = 0; column < pass.after[outlet.block].columns; ++column)
        share = std::max(share,
                         results[block][outlet.registers[column]] / columns[outlet.block][column]);
      std::ranges::transform(columns_[block], rows[outlet.block].begin() + outlet.first_row,
                             [&](long double factor) { return share * factor; });
    }
  bits_ += static_cast<double>(excess * (pass.end - pass.begin)) + kRoundingBits;
  rescale(rows);
  rescale(columns);
  rows_ = std::move(rows);
  columns_ = std::move(columns);
}

// A tiny factor is raised, so that no product can underflow.
void Bound::rescale(Factors& factors) {
  constexpr long double kLeast = 0x1p-2000L;
  if (factors.empty()) return;
  long double most = 0;
  for (const auto& block : factors) most = std::max(most, std::ranges::max(block));
  bits_ += static_cast<double>(std::log2(most));
  for (auto& block : factors)
    for (long double& factor : block) factor = std::max(factor / most, kLeast);
}

}  // namespace gridtally::dense
