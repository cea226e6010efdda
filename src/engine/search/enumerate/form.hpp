// A cover as the walks take it: items and supplies alike are columns with a range.
//
// Every option has a leading column, and those are met exactly once. So a walk that has met them
// all can take no more options, and has only to look whether the other columns are in range.
#pragma once

#include "engine/search/enumerate/roots.hpp"

namespace gridtally::cover::enumerate {

struct Form {
  Form(const Cover& cover, const Order& order, const Roots& symmetric);

  Index columns() const { return std::ssize(ranges); }

  std::vector<Range> ranges;  // by column
  u32 leading = 0;            // so many come first, along the order
  u32 once = 0;               // those, and after them the other columns of range 1..1

  // Each one's columns, ascending; one that is repeated is met that often, and never too often.
  // The options ascend by their first column.
  Adjacency options;
  std::vector<u32> first_option;  // by leading column, and one past the last
  std::vector<u32> origin;        // by option: that of the cover, or kNone

  Adjacency neighbours;            // among the leading columns, as the cover has them
  std::vector<Roots::Root> roots;  // in this form's options
  bool is_refuted = false;         // by area or colour. If so, nothing else is filled in
};

}  // namespace gridtally::cover::enumerate
