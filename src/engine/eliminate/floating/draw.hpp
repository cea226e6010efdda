// A random term of a determinant whose terms all have one sign, from the root of the tree down
// (after Wilson, Determinant algorithms for random planar structures, 1997).
//
// A term takes one entry from each line. A node is told which of its outer lines take theirs from
// within it. For each line that both of its halves have, it must then decide which half that is.
// With A and B the rests of the halves on the lines in play, the rows that go to the first half are
// a determinantal process with the kernel A (A + B)^-1. Once they are drawn, each row keeps only
// its own half's values, and the columns are drawn in the same way. A leaf picks its entries row by
// row.
//
// So every sample uses the same rests, and costs about three times as much as they did.
//
// The chances of all decisions multiply to the chance that this term had of being drawn, rounding
// and all. That is compared with the term's share of the determinant.
#pragma once

#include "arith/random.hpp"
#include "engine/eliminate/floating/fronts.hpp"

namespace gridtally::eliminate {

// One step of elimination, whose pivot is the chance p if the entry is in, and p - 1 if not.
template <class Real>
void condition_kernel(View<Real> kernel, Index last, bool is_in) {
  const Real pivot = is_in ? kernel(last, last) : kernel(last, last) - 1.0;
  const Real* __restrict const row = &kernel(last, 0);
  for (Index i = 0; i < last; ++i) {
    const Real factor = kernel(i, last) / pivot;
    Real* __restrict const other = &kernel(i, 0);
    for (Index j = 0; j < last; ++j) other[j] -= factor * row[j];
  }
}

template <class Real>
class TermDrawing {
 public:
  TermDrawing(const Fronts<Real>& fronts, u64 seed, Context& context)
      : fronts_(fronts), seed_(seed), context_(context), taken_(fronts.matrix.rows.size()) {}

  std::optional<std::vector<u32>> run(double tolerance) && {
    long double gap = visit(fronts_.root(), {}, {}) + fronts_.log_size();
    if (!std::isfinite(gap)) return {};
    for (const u32 entry : taken_)
      gap -= std::log(std::abs(static_cast<long double>(nearest_double(fronts_.values[entry]))));
    return std::abs(gap) <= tolerance ? std::optional(std::move(taken_)) : std::nullopt;
  }

 private:
  static constexpr u8 kFirst = 1, kSecond = 2, kBoth = 3;

  // The rows, or the columns, of a front that take an entry from within its node. They go in the
  // order of their labels, so that a seed's term does not depend on the pivots.
  struct InPlay {
    InPlay(const std::vector<u32>& labels, const std::vector<bool>& of_rest)
        : number_of(labels.size(), kNone) {
      for (u32 place = 0; place < labels.size(); ++place)
        if (place >= of_rest.size() || of_rest[place]) places.push_back(place);
      std::ranges::sort(places, {}, [&](u32 place) { return labels[place]; });
      for (u32 number = 0; number < places.size(); ++number) number_of[places[number]] = number;
      halves.resize(places.size());
    }

    Index size() const { return std::ssize(places); }
    std::vector<u32> shared() const {
      std::vector<u32> numbers;
      for (u32 number = 0; number < halves.size(); ++number)
        if (halves[number] == kBoth) numbers.push_back(number);
      return numbers;
    }
    // By line of the half's rest, which lie at these places: whether it is the half's to serve.
    std::vector<bool> of_half(std::span<const u32> own, u8 half) const {
      std::vector<bool> flags;
      for (const u32 place : own)
        flags.push_back(number_of[place] != kNone && halves[number_of[place]] == half);
      return flags;
    }

    std::vector<u32> places;     // in the front
    std::vector<u32> number_of;  // by place
    std::vector<u8> halves;      // that may still serve it
  };

  struct Half {
    u32 node;
    u8 flag;
    std::span<const u32> rows, columns;  // the places of its rest
  };

  // Returns the logarithm of the chance of its decisions, or NaN if they have gone wrong.
  long double visit(u32 index, const std::vector<bool>& rest_rows,
                    const std::vector<bool>& rest_columns) {
    const FloatingFront<Real>& front = fronts_.fronts[index];
    InPlay rows(front.rows, rest_rows), columns(front.columns, rest_columns);
    if (rows.size() != columns.size()) return NAN;
    Random random(seed_, index);
    const Matrix::Node& node = fronts_.matrix.nodes[index];
    if (node.is_leaf()) return pick_entries(node, front, rows, columns, random);

    const Index height = fronts_.fronts[node.first_half].rest_rows();
    const Index width = fronts_.fronts[node.first_half].rest_columns();
    const std::span row_places(front.row_places), column_places(front.column_places);
    const std::array<Half, 2> halves{
        {{node.first_half, kFirst, row_places.first(height), column_places.first(width)},
         {node.second_half, kSecond, row_places.subspan(height), column_places.subspan(width)}}};
    const long double own = share_out(halves, rows, columns, random);
    std::array<long double, 2> below{};
    const auto descend = [&](int i) {
      below.at(i) = visit(halves.at(i).node, rows.of_half(halves.at(i).rows, halves.at(i).flag),
                          columns.of_half(halves.at(i).columns, halves.at(i).flag));
    };
    for_both_halves(
        node, context_, [&] { descend(0); }, [&] { descend(1); });
    return own + below[0] + below[1];
  }

  Block<Real> rest_in_play(const Half& half, InPlay& rows, InPlay& columns) const {
    Block<Real> block(rows.size(), columns.size());
    const Block<Real>& rest = fronts_.fronts[half.node].values;
    std::vector<std::pair<u32, u32>> from_and_to;
    for (u32 j = 0; j < half.columns.size(); ++j)
      if (const u32 column = columns.number_of[half.columns[j]]; column != kNone) {
        columns.halves[column] |= half.flag;
        from_and_to.emplace_back(j, column);
      }
    for (u32 i = 0; i < half.rows.size(); ++i)
      if (const u32 row = rows.number_of[half.rows[i]]; row != kNone) {
        rows.halves[row] |= half.flag;
        for (const auto& [from, to] : from_and_to) block(row, to) = rest(i, from);
      }
    return block;
  }

  // The rows and the columns with these numbers, of the product.
  Block<Real> minor_of_product(const Block<Real>& a, const Block<Real>& b,
                               const std::vector<u32>& numbers) const {
    const Index size = std::ssize(numbers);
    Block<Real> left(size, a.columns), right(b.rows, size), minor(size, size);
    for (Index i = 0; i < size; ++i) std::copy_n(&a(numbers[i], 0), a.columns, &left(i, 0));
    for (Index k = 0; k < b.rows; ++k)
      for (Index j = 0; j < size; ++j) right(k, j) = b(k, numbers[j]);
    add_product<Real>(minor.all(), left.all(), right.all(), context_);
    return minor;
  }

  long double share_out(const std::array<Half, 2>& halves, InPlay& rows, InPlay& columns,
                        Random& random) const {
    Block<Real> first = rest_in_play(halves[0], rows, columns);
    Block<Real> second = rest_in_play(halves[1], rows, columns);
    long double log_chance = 0;
    for (InPlay* const lines : {&rows, &columns}) {
      const std::vector<u32> shared = lines->shared();
      if (shared.empty()) continue;
      Block<Real> sum = first;
      std::ranges::transform(sum.values, second.values, sum.values.begin(), std::plus());
      const Block<Real> inverse = inverse_of(std::move(sum), context_);
      Block<Real> kernel = lines == &rows ? minor_of_product(first, inverse, shared)
                                          : minor_of_product(inverse, first, shared);
      for (Index last = kernel.rows - 1; last >= 0; --last) {
        const double chance = std::clamp(nearest_double(kernel(last, last)), 0.0, 1.0);
        const bool is_first = random.uniform() < chance;
        log_chance += std::log(is_first ? chance : 1 - chance);
        condition_kernel(kernel.all(), last, is_first);
        lines->halves[shared[last]] = is_first ? kFirst : kSecond;
        if (lines == &rows)
          std::fill_n(&(is_first ? second : first)(shared[last], 0), first.columns, 0.0);
      }
    }
    return log_chance;
  }

  long double pick_entries(const Matrix::Node& node, const FloatingFront<Real>& front,
                           const InPlay& rows, const InPlay& columns, Random& random) {
    struct Choice {
      u32 row, column, entry;
      double chance;
    };
    std::vector<Choice> choices;
    Block<Real> block(rows.size(), columns.size());
    for (u32 e = node.begin; e < node.end; ++e) {
      const u32 row = rows.number_of[front.row_places[e - node.begin]];
      const u32 column = columns.number_of[front.column_places[e - node.begin]];
      if (row == kNone || column == kNone) continue;
      choices.push_back({row, column, e, 0});
      block(row, column) += fronts_.values[e];
    }
    std::ranges::stable_sort(choices, {}, &Choice::row);
    Block<Real> inverse = inverse_of(std::move(block), context_);
    std::vector<bool> is_taken(columns.size());
    long double chance = 1;
    auto begin = choices.begin();
    for (u32 row = 0; row < rows.size(); ++row) {
      double total = 0;
      auto end = begin;
      for (; end != choices.end() && end->row == row; ++end) {
        const double share = nearest_double(fronts_.values[end->entry] * inverse(end->column, row));
        end->chance = is_taken[end->column] ? 0 : std::max(share, 0.0);
        total += end->chance;
      }
      if (!(total > 0)) return NAN;
      double left = random.uniform() * total;
      while (begin + 1 != end && left >= begin->chance) left -= (begin++)->chance;
      chance *= begin->chance / total;
      taken_[front.rows[rows.places[row]]] = begin->entry;
      is_taken[begin->column] = true;
      // The inverse of what is left. Only the later rows' part of it is still needed.
      for (u32 column = 0; column < columns.size(); ++column) {
        if (is_taken[column]) continue;
        const Real factor = inverse(column, row) / inverse(begin->column, row);
        for (u32 later = row + 1; later < rows.size(); ++later)
          inverse(column, later) -= factor * inverse(begin->column, later);
      }
      begin = end;
    }
    return std::log(chance);
  }

  const Fronts<Real>& fronts_;
  u64 seed_;
  Context& context_;
  std::vector<u32> taken_;  // by row: its entry
};

}  // namespace gridtally::eliminate
