// A cover as the matrix of Algorithm X: items and supplies alike are columns with a range.
//
// Every option has a leading column, and those are met exactly once. So a search that has met them
// all can take no more options, and has only to look whether the other columns are in range. The
// leading columns are the order's items of range 1..1. An option with none of those leads by an
// item of range 0..1, or by a column of its own, and one more option stands for leaving that bare:
//
//     a 1..1    option 0: a y            a x | y
//     x 0..1    option 1: x y     ->     1 . | 1     option 0
//     y 0..2                             . 1 | 1     option 1
//                                        . 1 | .     x is left bare
//
// The solutions of the cover and of the matrix match one to one. The numbers of the columns and of
// the options are part of the checkpoint format.
#pragma once

#include "engine/search/roots.hpp"
#include "engine/search/sum_bound.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace gridtally::cover::backtrack {

// Some options, all within one word of a set of bits.
struct OptionWord {
  u32 index;
  u64 bits;
};

struct Matrix {
  // For a search of the whole tree, pass the roots. That adds the columns that pay only there.
  Matrix(const Cover& cover, const Order& order, const Roots* symmetric = nullptr);

  Index columns() const { return std::ssize(ranges); }
  // The options that meet a column, ascending.
  std::span<const OptionWord> meeting(u32 column) const { return word_list(column); }
  // Those of them that give it this colour, which is not kNoColour.
  std::span<const OptionWord> giving(u32 column, u32 colour) const {
    return word_list(first_colour_list[column] + colour - 1);
  }
  // That which an option gives to one of its columns, if the matrix has colours.
  u32 colour(u32 option, u32 column) const {
    const std::span<const u32> met = options[option];
    return colours[options.starts[option] + (std::ranges::find(met, column) - met.begin())];
  }

  std::vector<Range> ranges;   // by column
  u32 leading = 0;             // so many come first, along the order
  u32 once = 0;                // those, and after them the other columns of range 1..1
  std::vector<u32> needy;      // the columns past those that must be met
  std::vector<bool> is_item;   // by column: whether it is an item that is met at most once
  std::vector<u32> of_supply;  // by supply of the cover: its column, or kNone if it needs none

  // Each one's columns, ascending; one that is repeated is met that often, and never too often.
  // The options ascend by their first column.
  Adjacency options;
  std::vector<u32> first_option;     // by leading column, and one past the last
  std::vector<u32> origin;           // by option: that of the cover, or kNone
  std::vector<i32> urgency;          // by option
  std::vector<u32> colours;          // by entry of `options.targets`, or empty
  std::vector<u32> highest_colours;  // by column, or empty

  // A list for each column, and then for each colour of each column.
  std::vector<OptionWord> words;
  std::vector<u32> word_starts{0}, first_colour_list;

  SumBound sums;
  Adjacency neighbours;            // among the leading columns, as the cover has them
  std::vector<Roots::Root> roots;  // in this matrix's options
  bool is_refuted = false;         // by area or by sums. If so, nothing else is to be used

 private:
  std::span<const OptionWord> word_list(u32 list) const {
    return std::span(words).subspan(word_starts[list], word_starts[list + 1] - word_starts[list]);
  }
};

}  // namespace gridtally::cover::backtrack
