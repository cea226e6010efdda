// The dense block that a node of the tree works on.
#pragma once

#include "eliminate/matrix.hpp"
#include "eliminate/ring.hpp"

namespace gridtally::eliminate {

// The rows or the columns of a front.
struct Lines {
  // Their numbers in the matrix. kNone is a line found to be zero, which the parent drops.
  std::vector<u32> labels;
  // Those before this place have entries outside the node, and wait for an ancestor.
  Index outer = 0;

  Index size() const { return std::ssize(labels); }
};

template <class Word>
struct Front {
  Lines rows, columns;
  Index stride = 0;
  Buffer<Word> values;

  Word* row(Index i) { return values.data() + i * stride; }
  const Word* row(Index i) const { return values.data() + i * stride; }
};

// What a node did, in enough detail to replay it forwards or backwards.
template <class Word>
struct Record {
  // The pivot's row and column leave the front, and the last row and column take their places.
  struct Step {
    u32 row, column;
    Word inverse;
  };
  std::vector<Step> steps;
  // For each step, what is left of its column and then of its row, times R / pivot.
  std::vector<Word> factors;
  // The labels before the first step.
  std::vector<u32> rows, columns;
  // The places that the halves' lines took, first half first; in a leaf, those of each entry.
  std::vector<u32> row_places, column_places;
};

struct Pivot {
  u32 row, column;
};

// A leaf's front from its entries, or another node's from what its halves left.
template <class Word>
Front<Word> assemble(const Matrix& matrix, const Matrix::Node& node, std::span<const Word> table,
                     std::span<const Front<Word>> halves, const Ring<Word>& ring,
                     Record<Word>& record, Context& context);

// Eliminates every inner line that has a unit to pivot on. Appends the pivots and returns their
// product. With a record, keeps the factors there.
template <class Word>
u64 reduce(Front<Word>& front, const Ring<Word>& ring, std::vector<Pivot>& pivots,
           Record<Word>* record, Context& context);

}  // namespace gridtally::eliminate
