// Multifrontal elimination of a sparse matrix, modulo a prime power.
#pragma once

#include "engine/eliminate/front.hpp"

namespace gridtally::eliminate {

enum class Goal {
  kDeterminant,  // stops as soon as it is seen to be 0
  kPfaffian,     // the same for a skew matrix, whose mirrored entries lie in one leaf
  kInverse,      // the same, and keeps the records; needs a prime
  kSolve,        // keeps the records of any matrix, singular or not square; needs a prime
};

inline bool keeps_records(Goal goal) { return goal == Goal::kInverse || goal == Goal::kSolve; }

template <class Word>
struct Factors {
  // Then the pivots come in mirrored pairs, and only the first of each is kept and multiplied.
  bool is_skew = false;
  bool singular = false;  // the determinant is 0, and the work stopped early
  u64 product = 1;        // of the pivots
  std::vector<Pivot> pivots;
  // What found no pivot, and the lines held back.
  Front<Word> rest;
  // By node, if they are kept.
  std::vector<Record<Word>> records;
};

// `table` has the residue of each Entry::value. Advances the context by work_of(matrix) if
// `reports`.
template <class Word>
Factors<Word> factorise(const Matrix& matrix, std::span<const Word> table, const Ring<Word>& ring,
                        Goal goal, Context& context, bool reports = false);
double work_of(const Matrix& matrix);

// Of the matrix less its `held` last rows and columns. After Goal::kPfaffian it is the Pfaffian.
template <class Word>
u64 determinant(const Matrix& matrix, const Factors<Word>& factors, const Ring<Word>& ring,
                Context& context, Index held = 0);

// For each entry at (row, column), the entry of the inverse at (column, row). The matrix is
// regular.
std::vector<u32> inverse_entries(const Matrix& matrix, const Factors<u32>& factors,
                                 const Ring<u32>& ring, Context& context);

}  // namespace gridtally::eliminate
