// Elimination in floating point, with its error measured afterwards.
//
//   block.hpp      dense blocks, and the step that exchanges a row for a column
//   fronts.hpp     the fronts along the tree; solves, and entries of the inverse
//   draw.hpp       a random term of the determinant
//   floating.cpp   the scaling of the lines, and the check
#pragma once

#include "engine/eliminate/matrix.hpp"

#include <gmpxx.h>

#include <memory>

namespace gridtally::eliminate {

// Of 53 bits, and of 106.
enum class Precision { kDouble, kDoubled };

struct FloatingProblem {
  const Matrix& matrix;           // square, with an entry in every line
  std::vector<mpz_class> values;  // by Entry::value; none that is used is 0
  // Entries, each with a further factor.
  std::vector<std::pair<u32, double>> factors = {};
  // The error that an entry times the mirrored entry of the inverse may have.
  double tolerance = 0;
  // How often the lines may be scaled anew.
  int most_passes = 0;
  // A larger error that will do once no pass is left, for a term of a sum that may be small.
  double last_tolerance = 0;
};

class FloatingFactors {
 public:
  virtual ~FloatingFactors() = default;

  // Of the determinant: the logarithm of its size, the error of that, and its sign.
  long double log_size = 0;
  double log_error = 0;
  bool is_negative = false;
  // The error that an entry times the mirrored entry of the inverse may have.
  double share_error = 0;

  // By entry: its value times the mirrored entry of the inverse.
  virtual std::vector<double> shares(Context& context) const = 0;
  // For some entries. Its minors are the shares of the terms that have all those entries.
  virtual Grid<double> kernel(std::span<const u32> entries, Context& context) const = 0;
  // For a matrix whose terms all have one sign: the entries of one, with its share as its chance.
  // Nothing unless the chance that it had in fact is right to within `tolerance` of its size.
  virtual std::optional<std::vector<u32>> draw(u64 seed, double tolerance,
                                               Context& context) const = 0;
};

// Null if the tolerance is out of reach. The matrix must outlive the result.
std::unique_ptr<FloatingFactors> factorise_floating(const FloatingProblem& problem,
                                                    Precision precision, Context& context);

}  // namespace gridtally::eliminate
