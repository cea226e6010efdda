// Dense blocks of doubles, or of pairs of doubles.
#pragma once

#include "run/context.hpp"

#include <qd/dd_real.h>

#include <vector>

namespace gridtally::eliminate {

inline double nearest_double(double value) { return value; }
inline double nearest_double(const dd_real& value) { return value.x[0]; }

// Part of a block, by rows.
template <class Real>
struct View {
  Real* first;
  Index rows, columns, stride;

  Real& operator()(Index row, Index column) const { return first[row * stride + column]; }
  View part(Index top, Index left, Index height, Index width) const {
    return {first + top * stride + left, height, width, stride};
  }
  View some_rows(Index top, Index height) const { return part(top, 0, height, columns); }
  operator View<const Real>() const { return {first, rows, columns, stride}; }  // NOLINT
};

// Zero when made.
template <class Real>
struct Block {
  Block() = default;
  Block(Index height, Index width) : rows(height), columns(width), values(height * width) {}

  Real& operator()(Index row, Index column) { return values[row * columns + column]; }
  const Real& operator()(Index row, Index column) const { return values[row * columns + column]; }
  View<Real> all() { return {values.data(), rows, columns, columns}; }
  View<const Real> all() const { return {values.data(), rows, columns, columns}; }

  Index rows = 0, columns = 0;
  std::vector<Real> values;
};

// sum += a b
template <class Real>
void add_product(View<Real> sum, std::type_identity_t<View<const Real>> a,
                 std::type_identity_t<View<const Real>> b, Context& context);

struct Exchanged {
  Index pivots = 0;
  // Of the product of the pivots.
  long double log_size = 0;
  bool is_negative = false;
  // False if a pivot is a stand-in for 0, or it or that product left the range of its type.
  bool is_sound = true;
  // By place now: the place that the line had.
  std::vector<u32> rows, columns;
};

// Pivots on the inner lines, as far as that is safe, and moves their lines to the end:
//
//     +-------+-------+          +--------------+--------+
//     |   S   |   B   |          | S - B D^-1 C | B D^-1 |
//     +-------+-------+   --->   +--------------+--------+
//     |   C   |   D   |          |   -D^-1 C    |  D^-1  |
//     +-------+-------+          +--------------+--------+
//
// A pivot's row then stands for its column, and its column for its row. A pivot is safe if it is
// more than `least_share` of each outer value in its row.
template <class Real>
Exchanged exchange_inner(Block<Real>& block, Index outer_rows, Index outer_columns,
                         double least_share, Context& context);

template <class Real>
Block<Real> inverse_of(Block<Real> block, Context& context);

double determinant_of(const Block<double>& block);

}  // namespace gridtally::eliminate
