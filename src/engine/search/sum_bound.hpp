// What a cover's valuations say about a position of the search. The options still to be taken must
// sum to the values of the bare items. An option of one supply has a sum within a span, and differs
// from the lowest by a multiple of a stride. So a T tetromino on a chessboard sums to -2 or 2, and
// an odd number of them cannot make up a balanced board.
#pragma once

#include "model/cover.hpp"

#include <span>
#include <vector>

namespace gridtally::cover::backtrack {

class SumBound {
 public:
  // It allows everything unless each item is met exactly once, and each option draws once on one
  // supply.
  explicit SumBound(const Cover& cover);

  bool is_on() const { return !valuations_.empty(); }
  // An option of the cover. With a sign of -1, it is taken back.
  void take(u32 option, int sign);
  // `on_offer` is empty, or has by supply a bound on its options that still fit.
  bool allows(std::span<const Index> on_offer = {});

 private:
  struct Spread {
    Index lowest = 0, highest = 0, stride = 0;
  };
  struct Valuation {
    std::vector<Index> sums;      // by option
    std::vector<Spread> spreads;  // by supply
    Index bare = 0;
  };
  struct Draw {
    u32 supply = kNone;
    u32 items = 0;
  };

  Valuation valuation_of(const Cover& cover, std::span<const i32> values) const;
  bool can_make_up(const Valuation& valuation) const;

  std::vector<Draw> draws_;     // by option
  std::vector<Range> wanted_;   // by supply: its range, less what is drawn
  std::vector<Range> to_come_;  // by supply: the same, within what is possible
  std::vector<Valuation> valuations_;
  Index bare_items_;
};

}  // namespace gridtally::cover::backtrack
