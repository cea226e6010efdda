// Merging sorted runs without branches. Which run has the next element is as good as random, so a
// branch on it would often be mispredicted.
#pragma once

#include "base/tuning.hpp"

#include <array>
#include <bit>
#include <span>

namespace gridtally::sweep {

// Each run is followed by an element above all others, so neither needs a test for its end.
//
// One merge would wait on its own loads, since each comparison decides what is read next. So the
// output is cut into four parts, and the loop takes one element for each part in turn. A part
// starts at some rank of the output, and a binary search finds how many of the elements before
// that rank come from `a`.
template <class T>
void merge_two(std::span<const T> a, std::span<const T> b, T* __restrict out) {
  constexpr int kParts = 4;
  const auto take = [](const T*& x, const T*& y) {
    const bool second = *y < *x;
    const T least = second ? *y : *x;
    x += 1 - static_cast<Index>(second);
    y += static_cast<Index>(second);
    return least;
  };
  const Index total = std::ssize(a) + std::ssize(b);
  const Index part = total < tuning().sweep.parted_merge ? 0 : total / kParts;
  std::array<const T*, kParts> x, y;  // where each part has got to, in `a` and in `b`
  for (int p = 0; p < kParts; ++p) {
    const Index rank = p * part;
    Index low = std::max<Index>(rank - std::ssize(b), 0);
    for (Index high = std::min(rank, std::ssize(a)); low < high;) {
      const Index middle = (low + high) / 2;
      const bool more = !(b[rank - middle - 1] < a[middle]);
      low = more ? middle + 1 : low;
      high = more ? high : middle;
    }
    x[p] = a.data() + low;
    y[p] = b.data() + rank - low;
  }
  for (Index i = 0; i < part; ++i)
    for (int p = 0; p < kParts; ++p) out[p * part + i] = take(x[p], y[p]);
  for (Index i = kParts * part; i < total; ++i) out[i] = take(x.back(), y.back());
}

// The room that merge_all needs. It writes every merge to a new place, an element takes part in at
// most log2(runs) + 1 of them on average, and each is followed by `above_all`.
inline Index merge_room(Index elements, Index runs) {
  return elements * (std::bit_width<u64>(runs) + 1) + runs;
}

// Merges the runs two at a time, and always the two shortest, so that a long run is seldom copied.
template <class T>
std::span<const T> merge_all(std::vector<std::span<const T>>& runs, const T& above_all, T* room) {
  const auto longer = [](std::span<const T> a, std::span<const T> b) {
    return a.size() > b.size();
  };
  const auto shortest = [&] {
    std::ranges::pop_heap(runs, longer);
    const std::span<const T> run = runs.back();
    runs.pop_back();
    return run;
  };
  std::ranges::make_heap(runs, longer);
  while (runs.size() > 1) {
    const std::span<const T> a = shortest();
    const std::span<const T> b = shortest();
    merge_two(a, b, room);
    runs.emplace_back(room, a.size() + b.size());
    room += runs.back().size();
    *room++ = above_all;
    std::ranges::push_heap(runs, longer);
  }
  return runs.empty() ? std::span<const T>() : runs[0];
}

}  // namespace gridtally::sweep
