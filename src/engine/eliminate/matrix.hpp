// The shape of a sparse matrix, with the tree along which it is eliminated.
//
// Each entry of the matrix lies at some cell of a grid. The grid is halved until the boxes are
// small, which is George's nested dissection, and the entries are listed box by box. So a node of
// the tree owns a range of them.
//
//     +-------+-------+                 ABCD
//     |   A   |   C   |                /    \          z is eliminated here
//     |  x x  |       |              AB      CD
//     |   y   |       |             /  \    /  \       y at AB
//     +-------+-------+            A    B  C    D      x at A
//     |   y  z|z      |
//     |   B   |   D   |        entries:  A | B | C | D
//     +-------+-------+
//
// A line is a row or a column of the matrix; x, y and z mark the entries of three. A line is inner
// at a node that owns all its entries, and can be eliminated there. Below that it is outer. If each
// line's entries lie close together, or along a straight run of cells, a box has no more outer
// lines than a few for each cell of its border.
#pragma once

#include "run/context.hpp"

namespace gridtally::eliminate {

constexpr u32 kNone = UINT32_MAX;

// `value` indexes a table, so that one shape serves every prime.
struct Entry {
  u32 row;
  u32 column;
  u32 value;
};

// The rows from `top` up to `bottom`, and likewise the columns.
struct Box {
  Index top, bottom, left, right;

  Index height() const { return bottom - top; }
  Index width() const { return right - left; }
  bool contains(Cell cell) const {
    return cell.row >= top && cell.row < bottom && cell.column >= left && cell.column < right;
  }
  // Across the longer side.
  std::pair<Box, Box> halves() const {
    const Index row = top + height() / 2, column = left + width() / 2;
    if (height() > width()) return {{top, row, left, right}, {row, bottom, left, right}};
    return {{top, bottom, left, column}, {top, bottom, column, right}};
  }
};

struct Matrix {
  struct Node {
    u32 begin;  // its entries
    u32 end;
    u32 first_half = kNone;
    u32 second_half = kNone;

    u32 size() const { return end - begin; }
    bool is_leaf() const { return first_half == kNone; }
  };
  // A line's first and last entries.
  struct Extent {
    u32 first = kNone;
    u32 last = 0;

    // & spares a branch that cannot be predicted.
    bool inside(const Node& node) const { return (first >= node.begin) & (last < node.end); }
    bool empty() const { return first == kNone; }
  };

  std::vector<Entry> entries;
  std::vector<Node> nodes;  // halves come before their node, so the root is last
  std::vector<Extent> rows, columns;

  // Stops the last `count` rows and columns from being eliminated, so that they end up holding
  // their Schur complement. Each must have an entry.
  void hold_back(Index count);
};

// Whether it takes an odd number of swaps.
bool is_odd(std::vector<u32> permutation);

// Appends the entries that lie in a small box of the plane.
using EmitEntries = std::function<void(const Box&, std::vector<Entry>&)>;

// The matrix of so many rows and columns whose entries lie in the box.
Matrix dissect(const Box& box, Index rows, Index columns, Index most_entries,
               const EmitEntries& emit, Context& context);

}  // namespace gridtally::eliminate
