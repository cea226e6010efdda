// The contract of `factorise` and its invariants, checked under Tuning::check_invariants. Each
// function throws std::logic_error with the words of what does not hold.
#pragma once

#include "base/invariant.hpp"
#include "engine/eliminate/factors.hpp"

namespace gridtally::eliminate {

template <class Word>
void check_problem(const Matrix& matrix, std::span<const Word> table, const Ring<Word>& ring,
                   Goal goal) {
  ensure(ring.modulus() >> (8 * sizeof(Word) - 1) == 0, "the sum of two residues fits a word");
  ensure(!keeps_records(goal) || ring.exponent() == 1, "factors are kept only for a prime");
  for (const Entry& entry : matrix.entries)
    ensure(entry.value < table.size() && table[entry.value] < ring.modulus(),
           "the table has a residue for each entry");
  for (const auto* lines : {&matrix.rows, &matrix.columns})
    for (const Matrix::Extent& line : *lines)
      ensure(!line.empty() || (goal != Goal::kSolve && line.last != kNone),
             "a line that is solved for, or held back, has an entry");
}

inline void check_lines(const Lines& lines, const std::vector<Matrix::Extent>& extents,
                        const Matrix::Node& node) {
  for (Index i = 0; i < lines.size(); ++i)
    ensure(extents[lines.labels[i]].inside(node) == (i >= lines.outer),
           "the outer lines are those with entries outside the node");
  std::vector<u32> labels = lines.labels;
  std::ranges::sort(labels);
  ensure(std::ranges::adjacent_find(labels) == labels.end(), "a front has each line once");
}

// A front that eliminate_inner() has just left.
template <class Word>
void check_rest(const Front<Word>& front, const Matrix& matrix, const Matrix::Node& node,
                const Ring<Word>& ring) {
  check_lines(front.rows, matrix.rows, node);
  check_lines(front.columns, matrix.columns, node);
  for (Index i = 0; i < front.rows.size(); ++i)
    for (Index j = 0; j < front.columns.size(); ++j) {
      const Word value = front.row(i)[j];
      const bool inner = i >= front.rows.outer && j >= front.columns.outer;
      ensure(value < ring.modulus(), "a front holds residues");
      ensure(!inner || !ring.is_unit(value), "no pivot is left among the inner lines");
    }
}

}  // namespace gridtally::eliminate
