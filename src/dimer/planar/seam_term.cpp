#include "dimer/planar/seam_term.hpp"

#include "engine/eliminate/floating/block.hpp"

namespace gridtally::dimer {

void SeamTerm::decide_next(bool is_laid, double scale) {
  const Index next = --undecided_;
  // The part without a domino is the whole less the part with it.
  if (!is_laid) kernel_(next, next) -= 1;
  size_ *= is_laid ? scale : -scale;
  waiting_rows_.push_back(next);
  waiting_columns_.push_back(next);
  while (eliminate_one()) continue;
}

double SeamTerm::minor(bool with_next) const {
  std::vector<Index> rows = waiting_rows_, columns = waiting_columns_;
  if (with_next) {
    rows.push_back(undecided_ - 1);
    columns.push_back(undecided_ - 1);
  }
  eliminate::Block<double> some(std::ssize(rows), std::ssize(columns));
  for (Index i = 0; i < some.rows; ++i)
    for (Index j = 0; j < some.columns; ++j) some(i, j) = kernel_(rows[i], columns[j]);
  return eliminate::determinant_of(some);
}

bool SeamTerm::eliminate_one() {
  constexpr double kLeastPivot = 0.02;
  double pivot = 0;
  Index row_place = 0, column_place = 0;
  for (Index i = 0; i < std::ssize(waiting_rows_); ++i)
    for (Index j = 0; j < std::ssize(waiting_columns_); ++j)
      if (const double value = kernel_(waiting_rows_[i], waiting_columns_[j]);
          std::abs(value) > std::abs(pivot))
        std::tie(pivot, row_place, column_place) = std::tuple(value, i, j);
  if (std::abs(pivot) < kLeastPivot) return false;

  const Index row = waiting_rows_[row_place], column = waiting_columns_[column_place];
  waiting_rows_.erase(waiting_rows_.begin() + row_place);
  waiting_columns_.erase(waiting_columns_.begin() + column_place);
  size_ *= (row_place + column_place) % 2 == 0 ? pivot : -pivot;
  const auto update = [&](Index other) {
    const double factor = kernel_(other, column) / pivot;
    for (Index j = 0; j < undecided_; ++j) kernel_(other, j) -= factor * kernel_(row, j);
    for (const Index j : waiting_columns_) kernel_(other, j) -= factor * kernel_(row, j);
  };
  for (Index other = 0; other < undecided_; ++other) update(other);
  for (const Index other : waiting_rows_) update(other);
  return true;
}

}  // namespace gridtally::dimer
