// A rectangular array: boards, fields and plans are made of these.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace gridtally {

using Index = std::int64_t;

/// Rows and columns count from 0.
struct Cell {
  Index row = 0;
  Index column = 0;
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

// Not part of the API.
namespace detail {

void* allocate_zeroed(std::size_t bytes);
void release(void* memory, std::size_t bytes) noexcept;
std::size_t checked_area(Index rows, Index columns);

// Fresh pages are zero already, so a large array need not be written twice.
template <class T>
struct ZeroedAllocator {
  using value_type = T;
  ZeroedAllocator() = default;
  template <class U>
  ZeroedAllocator(const ZeroedAllocator<U>& /*other*/) {}
  T* allocate(std::size_t n) { return static_cast<T*>(allocate_zeroed(n * sizeof(T))); }
  void deallocate(T* memory, std::size_t n) noexcept { release(memory, n * sizeof(T)); }
  template <class U>
  void construct(U* /*place*/) noexcept {}
  friend bool operator==(const ZeroedAllocator&, const ZeroedAllocator&) = default;
};

}  // namespace detail

template <class T>
class Grid {
  static_assert(std::is_arithmetic_v<T>);

 public:
  Grid() = default;
  Grid(Index rows, Index columns, T fill = T{})
      : rows_(rows), columns_(columns), values_(detail::checked_area(rows, columns)) {
    if (fill != T{}) std::fill(values_.begin(), values_.end(), fill);
  }

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  Index size() const { return rows_ * columns_; }
  bool contains(Index row, Index column) const {
    return row >= 0 && row < rows_ && column >= 0 && column < columns_;
  }

  T& operator()(Index row, Index column) { return values_[row * columns_ + column]; }
  const T& operator()(Index row, Index column) const { return values_[row * columns_ + column]; }
  /// By place in reading order.
  T& operator[](Index place) { return values_[place]; }
  const T& operator[](Index place) const { return values_[place]; }
  std::span<T> row(Index row) { return values().subspan(row * columns_, columns_); }
  std::span<const T> row(Index row) const { return values().subspan(row * columns_, columns_); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<T, detail::ZeroedAllocator<T>> values_;
};

/// A grid of integers up to 10^18 in size, where a cell may also be `kWall` or `kUnknown`.
using Numbers = Grid<std::int64_t>;
inline constexpr std::int64_t kWall = INT64_MIN;
inline constexpr std::int64_t kUnknown = INT64_MIN + 1;

}  // namespace gridtally
