// Any cover as an exact cover with supplies, which is all that the search needs to know.
//
// An item of range 0..1 gets one more option, which meets it alone and stands for leaving it. An
// option with no item that is limited to once gets such an item of its own. Every other item
// becomes a supply. The solutions of the two forms match one to one.
#pragma once

#include "model/cover.hpp"

namespace gridtally::cover {

struct ExactForm {
  ExactForm(const Cover& cover, const Order& order);

  Index items() const { return std::ssize(first_option) - 1; }

  // Items are numbered along the order, and options ascend by their first item.
  Adjacency options, charges;
  std::vector<u32> first_option;  // by item, and one past the last
  std::vector<Range> supplies;    // the cover's own come first
  std::vector<u32> origin;        // by option: that of the cover, or kNone
  std::vector<u32> of_item;       // by item of the cover: its number here, or kNone for a supply
  std::vector<i32> urgency;       // by option
  // Kept only where the items are the cover's own, and each option draws once on one supply.
  std::vector<std::vector<i32>> valuations;
};

}  // namespace gridtally::cover
