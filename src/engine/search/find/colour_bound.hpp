// What a colouring says about a position of the search. The options still to be taken must sum to
// the colours of the bare items. An option of one supply has a sum within a span, and differs from
// the lowest by a multiple of a stride. So a T tetromino on a chessboard sums to -2 or 2, and an
// odd number of them cannot make up a balanced board.
#pragma once

#include "engine/search/find/exact_form.hpp"

namespace gridtally::cover {

class ColourBound {
 public:
  ColourBound(const ExactForm& form, std::span<const i32> colours);

  // With a sign of -1, the option is taken back.
  void take(u32 option, int sign) { bare_ -= sign * sums_[option]; }
  // `to_come` has, by supply, how many more of its options can be taken.
  bool allows(std::span<const Range> to_come) const;

 private:
  struct Spread {
    Index lowest = 0, highest = 0, stride = 0;
  };

  std::vector<Index> sums_;      // by option
  std::vector<Spread> spreads_;  // by supply
  Index bare_;
};

}  // namespace gridtally::cover
