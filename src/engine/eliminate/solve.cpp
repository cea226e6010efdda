// Solving Ax = b by replaying the elimination, first forwards on b and then backwards on x.
//
// Say that a step pivoted on the entry d, at row p and column q of its front. Its record holds the
// other values of that column, l, and of that row, u, all divided by d.
//
//     on the way up the tree      b[i] -= l[i] b[p]    for each row i that is left
//     on the way down             x[q] = b[p] / d - (the sum of u[j] x[j] over the columns left)
//
// Each pass carries a short vector that has one value for each line of the front in hand, and that
// is merged and reordered exactly as the front was.
//
// A line that never gets a pivot is loose. Elimination has made it all 0, so a loose row says
// 0 = b[i], which either holds or shows that there is no solution. A loose column is a free
// unknown: setting it to 1, and going down with b = 0, gives a vector of the kernel. Going down
// from a loose row, with l for u, likewise gives the combination of rows that made it 0.
//
// Time: a solve reads each multiplier once, which is n log n for n cells. A null vector reads only
// those of the nodes at which it is not 0. Memory: a few words a line, beside the records.
#include "engine/eliminate/solve.hpp"

namespace gridtally::eliminate {
namespace {

// A shorter front is replayed in microseconds, so looking for a stop there would only slow it.
constexpr std::size_t kLinesWorthACheck = 100;

// The sum of multipliers[i] * values[i] over the support.
template <class Word>
u64 sparse_dot(const Word* multipliers, std::span<const u64> values, std::span<const u32> support,
               u64 modulus) {
  u128 sum = 0;
  for (const u32 i : support) {
    sum += u128{multipliers[i]} * values[i];
    if (sum >> 127 != 0) sum %= modulus;  // a product is below 2^126, so the next one still fits
  }
  return sum % modulus;
}

}  // namespace

template <class Word>
Solver<Word>::Solver(const Matrix& matrix, const Factors<Word>& factors, const Ring<Word>& ring,
                     Context& context)
    : matrix_(matrix),
      records_(factors.records),
      ring_(ring),
      context_(context),
      over_r_(ring.inverse(ring.times_r(1))) {}

template <class Word>
Index Solver<Word>::rest_size(u32 index, Side side) const {
  return side == Side::kRows ? records_[index].rest_rows() : records_[index].rest_columns();
}

// The right side for the rows of a node's front, before its first step.
template <class Word>
auto Solver<Word>::gather(u32 index, Ascent& ascent) const -> Values {
  const Matrix::Node& node = matrix_.nodes[index];
  const Record<Word>& record = records_[index];
  Values values(record.rows.size());
  if (node.is_leaf()) {
    // Several leaves may have a row, and their values are added. So only the first brings b in.
    for (u32 e = node.begin; e < node.end; ++e) {
      const u32 row = matrix_.entries[e].row;
      if (matrix_.rows[row].first == e)
        values[record.row_places[e - node.begin]] = ascent.right_side[row];
    }
    return values;
  }
  const u32* places = record.row_places.data();
  for (const u32 half : {node.first_half, node.second_half}) {
    const Values rest = ascend(half, ascent);
    for (u32 i = 0; i < rest.size(); ++i) {
      if (places[i] != kNone)
        values[places[i]] = ring_.add(values[places[i]], rest[i]);
      else if (rest[i] != 0)
        ascent.violated.push_back({half, i});
    }
    places += rest.size();
  }
  return values;
}

// The right side for the rows of a node's rest.
template <class Word>
auto Solver<Word>::ascend(u32 index, Ascent& ascent) const -> Values {
  const Record<Word>& record = records_[index];
  Values values = gather(index, ascent);
  if (values.size() > kLinesWorthACheck) context_.check();
  const Word* multiplier = record.multipliers.data();
  Index columns = std::ssize(record.columns);
  for (const auto& step : record.steps) {
    const u64 pivot_value = values[step.row];
    values[step.row] = values.back();
    values.pop_back();
    --columns;
    ascent.constants[index].push_back(ring_.multiply(pivot_value, step.inverse));
    const u64 scaled = ring_.multiply(pivot_value, over_r_);
    for (u64& value : values) value = ring_.subtract(value, ring_.multiply(*multiplier++, scaled));
    multiplier += columns;  // past the pivot's row, which only the way down needs
  }
  return values;
}

// Grows `values` from the lines of a node's rest to those of its whole front.
//
// `support` lists the places at which the values are not 0, and the sums run over those alone: a
// kernel vector often touches a handful of the lines of a large front. A step had moved the last
// line into the pivot's place, so undoing it moves that line back to the end, in the support too.
template <class Word>
void Solver<Word>::undo_steps(u32 index, Values& values, std::vector<u32>& support,
                              const Descent& descent) const {
  const Record<Word>& record = records_[index];
  const bool by_columns = descent.side == Side::kColumns;
  const Word* multipliers = record.multipliers.data() + record.multipliers.size();
  for (Index t = std::ssize(record.steps) - 1; t >= 0; --t) {
    const Index rows = std::ssize(record.rows) - t - 1;  // that step t left
    const Index columns = std::ssize(record.columns) - t - 1;
    multipliers -= rows + columns;
    const u64 sum =
        sparse_dot(by_columns ? multipliers + rows : multipliers, values, support, ring_.modulus());
    const u64 constant = descent.constants == nullptr ? 0 : (*descent.constants)[index][t];
    const u64 value = ring_.subtract(constant, ring_.multiply(sum, over_r_));

    const u32 place = by_columns ? record.steps[t].column : record.steps[t].row;
    const u32 last = values.size();
    values.push_back(value);
    std::swap(values[place], values[last]);
    if (place != last && values[last] != 0) *std::ranges::find(support, place) = last;
    if (value != 0) support.push_back(place);
  }
}

// From the values on the lines of a node's rest, finds those of every line below it.
template <class Word>
void Solver<Word>::descend(u32 index, Values values, Descent& descent) const {
  std::vector<u32> support;
  for (u32 i = 0; i < values.size(); ++i)
    if (values[i] != 0) support.push_back(i);
  if (support.empty() && descent.constants == nullptr) return;  // all below is 0 too
  if (values.size() > kLinesWorthACheck) context_.check();
  undo_steps(index, values, support, descent);

  const Matrix::Node& node = matrix_.nodes[index];
  const Record<Word>& record = records_[index];
  const bool by_columns = descent.side == Side::kColumns;
  if (node.is_leaf()) {
    const std::vector<u32>& labels = by_columns ? record.columns : record.rows;
    for (const u32 i : support) descent.found.emplace_back(labels[i], values[i]);
    return;
  }
  const u32* places = (by_columns ? record.column_places : record.row_places).data();
  for (const u32 half : {node.first_half, node.second_half}) {
    Values rest(rest_size(half, descent.side));
    for (std::size_t i = 0; i < rest.size(); ++i)
      if (places[i] != kNone) rest[i] = values[places[i]];
    places += rest.size();
    descend(half, std::move(rest), descent);
  }
}

template <class Word>
auto Solver<Word>::solve(std::span<const u64> right_side) const -> Solution {
  Ascent ascent{.right_side = right_side, .constants = std::vector<Values>(records_.size())};
  const Values rest = ascend(root(), ascent);
  for (u32 i = 0; i < rest.size(); ++i)
    if (rest[i] != 0) ascent.violated.push_back({root(), i});

  Descent descent{.side = Side::kColumns, .constants = &ascent.constants};
  descend(root(), Values(rest_size(root(), Side::kColumns)), descent);
  Solution solution{.values = Values(matrix_.columns.size()),
                    .violated = std::move(ascent.violated)};
  for (const auto& [column, value] : descent.found) solution.values[column] = value;
  return solution;
}

// Those that a parent dropped from the rests of its halves, and all of the root's rest.
template <class Word>
auto Solver<Word>::loose_columns() const -> std::vector<Loose> {
  std::vector<Loose> loose;
  for (u32 index = 0; index < records_.size(); ++index) {
    const Matrix::Node& node = matrix_.nodes[index];
    if (node.is_leaf()) continue;
    const u32* place = records_[index].column_places.data();
    for (const u32 half : {node.first_half, node.second_half})
      for (u32 i = 0; i < rest_size(half, Side::kColumns); ++i)
        if (*place++ == kNone) loose.push_back({half, i});
  }
  for (u32 i = 0; i < rest_size(root(), Side::kColumns); ++i) loose.push_back({root(), i});
  return loose;
}

template <class Word>
Sparse Solver<Word>::null_vector(Loose line, Side side) const {
  Values values(rest_size(line.node, side));
  values[line.place] = 1;
  Descent descent{.side = side};
  descend(line.node, std::move(values), descent);
  Sparse found = std::move(descent.found);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

template class Solver<u32>;
template class Solver<u64>;

}  // namespace gridtally::eliminate
