// The dense block that a node of the tree works on.
//
// A node's front has the lines that its halves passed up, or in a leaf those of its entries. The
// outer lines come first, and pivots are taken only where an inner row meets an inner column.
//
//                outer    inner
//              +--------+-------+                  +--------------+
//        outer |   S    |   B   |    eliminating   | S - B D^-1 C |    the rest
//              +--------+-------+    ---------->   +--------------+
//        inner |   C    |   D   |
//              +--------+-------+
//
// The rest is passed up, and the parent adds the rests of its two halves by their labels. If D is
// singular or not square, the inner lines that found no pivot are delayed: they stay in the rest,
// after the outer ones, and are tried again in the parent's larger front.
#pragma once

#include "engine/eliminate/matrix.hpp"
#include "engine/eliminate/ring.hpp"

namespace gridtally::eliminate {

// The rows or the columns of a front.
struct Lines {
  // Their numbers in the matrix. kNone is a line found to be zero, which the parent drops.
  std::vector<u32> labels;
  // Those before this place have entries outside the node, and are left to an ancestor.
  Index outer = 0;

  Index size() const { return std::ssize(labels); }
  Index inner() const { return size() - outer; }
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
    u32 row;
    u32 column;
    Word inverse;  // of the pivot
  };
  std::vector<Step> steps;
  // For each step, what is left of its column and then of its row, times R / pivot.
  std::vector<Word> multipliers;
  // The labels before the first step.
  std::vector<u32> rows, columns;
  // The places that the halves' lines took, first half first; in a leaf, those of each entry.
  std::vector<u32> row_places, column_places;

  Index rest_rows() const { return std::ssize(rows) - std::ssize(steps); }
  Index rest_columns() const { return std::ssize(columns) - std::ssize(steps); }
};

struct Pivot {
  u32 row, column;
};

// The distinct lines among `wanted`, outer ones first. Replaces each label there by its place.
Lines place_lines(std::vector<u32>& wanted, const std::vector<Matrix::Extent>& extents,
                  const Matrix::Node& node);

// A leaf's front from its entries, or another node's from the rests of its halves. Sets the
// record's places.
template <class Word>
Front<Word> assemble(const Matrix& matrix, const Matrix::Node& node, std::span<const Word> table,
                     std::span<const Front<Word>> halves, const Ring<Word>& ring,
                     Record<Word>& record, Context& context);

// Eliminates every inner line that has a unit to pivot on. Appends the pivots and returns their
// product. With a record, keeps the steps there. If the front `is_skew`, each pivot is followed by
// its mirror image, which is neither appended nor multiplied.
template <class Word>
u64 eliminate_inner(Front<Word>& front, const Ring<Word>& ring, std::vector<Pivot>& pivots,
                    Record<Word>* record, bool is_skew, Context& context);

}  // namespace gridtally::eliminate
