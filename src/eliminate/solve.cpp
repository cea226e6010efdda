#include "eliminate/solve.hpp"

namespace gridtally::eliminate {

template <class Word>
Solver<Word>::Solver(const Matrix& matrix, const Factors<Word>& factors, const Ring<Word>& ring,
                     Context& context)
    : matrix_(matrix),
      records_(factors.records),
      ring_(ring),
      context_(context),
      over_r_(ring.inverse(ring.times_r(1))) {}

template <class Word>
Index Solver<Word>::left_by(u32 node, bool columns) const {
  return std::ssize(columns ? records_[node].columns : records_[node].rows) -
         std::ssize(records_[node].steps);
}

template <class Word>
auto Solver<Word>::forward(u32 index, std::span<const u64> right_side, std::vector<Values>& shares,
                           std::vector<Loose>& violated) const -> Values {
  const Matrix::Node& node = matrix_.nodes[index];
  const Record<Word>& record = records_[index];
  Values values(record.rows.size());
  const u32* place = record.row_places.data();
  if (node.first_half == kNone) {
    for (u32 e = node.begin; e < node.end; ++e, ++place)
      if (const u32 row = matrix_.entries[e].row; matrix_.rows[row].first == e)
        values[*place] = right_side[row];
  } else {
    for (const u32 half : {node.first_half, node.second_half}) {
      const Values left = forward(half, right_side, shares, violated);
      for (u32 i = 0; i < left.size(); ++i, ++place) {
        if (*place != kNone) values[*place] = ring_.add(values[*place], left[i]);
        if (*place == kNone && left[i] != 0) violated.push_back({half, i});
      }
    }
  }
  if (values.size() > 100) context_.check();
  const Word* factors = record.factors.data();
  Index columns = std::ssize(record.columns);
  for (const auto& step : record.steps) {
    const u64 value = std::exchange(values[step.row], values.back()),
              scaled = ring_.multiply(value, over_r_);
    values.pop_back();
    shares[index].push_back(ring_.multiply(value, step.inverse));
    for (u64& other : values) other = ring_.subtract(other, ring_.multiply(*factors++, scaled));
    factors += --columns;
  }
  return values;
}

template <class Word>
void Solver<Word>::backward(u32 index, Values values, bool columns,
                            const std::vector<Values>* shares, Sparse& found) const {
  const Matrix::Node& node = matrix_.nodes[index];
  const Record<Word>& record = records_[index];
  std::vector<u32> support;
  for (u32 i = 0; i < values.size(); ++i)
    if (values[i] != 0) support.push_back(i);
  if (support.empty() && shares == nullptr) return;
  if (values.size() > 100) context_.check();
  const Word* factors = record.factors.data() + record.factors.size();
  Index n = left_by(index, false), m = left_by(index, true);
  for (Index t = std::ssize(record.steps) - 1; t >= 0; --t, ++n, ++m) {
    factors -= n + m;
    u128 sum = 0;
    for (const u32 i : support) {
      sum += u128{factors[columns ? n + i : i]} * values[i];
      if (sum >> 127 != 0) sum %= ring_.modulus();
    }
    const u64 value = ring_.subtract(shares == nullptr ? 0 : (*shares)[index][t],
                                     ring_.multiply(sum % ring_.modulus(), over_r_));
    const u32 place = columns ? record.steps[t].column : record.steps[t].row, last = values.size();
    values.push_back(value);
    std::swap(values[place], values[last]);
    if (place != last && values[last] != 0) *std::ranges::find(support, place) = last;
    if (value != 0) support.push_back(place);
  }
  if (node.first_half == kNone) {
    for (const u32 i : support)
      found.emplace_back((columns ? record.columns : record.rows)[i], values[i]);
    return;
  }
  const u32* place = (columns ? record.column_places : record.row_places).data();
  for (const u32 half : {node.first_half, node.second_half}) {
    Values part(left_by(half, columns));
    for (u64& value : part) value = *place == kNone ? 0 : values[*place], ++place;
    backward(half, std::move(part), columns, shares, found);
  }
}

template <class Word>
auto Solver<Word>::solve(std::span<const u64> right_side) const -> Solution {
  const u32 root = records_.size() - 1;
  Solution solution{Values(matrix_.columns.size())};
  std::vector<Values> shares(records_.size());
  const Values left = forward(root, right_side, shares, solution.violated);
  for (u32 i = 0; i < left.size(); ++i)
    if (left[i] != 0) solution.violated.push_back({root, i});
  Sparse found;
  backward(root, Values(left_by(root, true)), true, &shares, found);
  for (const auto& [column, value] : found) solution.values[column] = value;
  return solution;
}

template <class Word>
auto Solver<Word>::loose_columns() const -> std::vector<Loose> {
  std::vector<Loose> loose;
  for (u32 index = 0; index < records_.size(); ++index) {
    const Matrix::Node& node = matrix_.nodes[index];
    if (node.first_half == kNone) continue;
    const u32* place = records_[index].column_places.data();
    for (const u32 half : {node.first_half, node.second_half})
      for (u32 i = 0; i < left_by(half, true); ++i)
        if (*place++ == kNone) loose.push_back({half, i});
  }
  const u32 root = records_.size() - 1;
  for (u32 i = 0; i < left_by(root, true); ++i) loose.push_back({root, i});
  return loose;
}

template <class Word>
Sparse Solver<Word>::null_vector(Loose line, bool columns) const {
  Values values(left_by(line.node, columns));
  values[line.place] = 1;
  Sparse found;
  backward(line.node, std::move(values), columns, nullptr, found);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

template class Solver<u32>;
template class Solver<u64>;

}  // namespace gridtally::eliminate
