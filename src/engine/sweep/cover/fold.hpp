// Counting by half a sweep, where a symmetry turns the order end for end.
//
// Of an option and its image, the one that begins earlier is of the first half, and is swept. One
// that is its own image is of the middle. An item that later options can meet too stays on the
// frontier, met or not. The second half has the same counts, turned round, so a solution is a
// state, some options of the middle, and the image of the state that meets all the rest.
//
//     a a b b c       a, b and c are of the first half, and m is of the middle.
//     . m m m c       The cells `.` are left to the second half.
//     . . . . .
#pragma once

#include "engine/sweep/cover/rule.hpp"

namespace gridtally::cover {

class Fold {
 public:
  // Nothing unless every item is met exactly once, no supply is limited, a tally can go into
  // terms, the symmetry reverses the order, and the middle can be filled in only a few ways.
  static std::optional<Fold> of(const Cover& cover, const Order& order, const Symmetry& turn,
                                Pruning pruning = {});

  // The rule, and how many of its steps are to be taken.
  const Rule& rule() const { return *rule_; }
  Index half() const { return half_; }
  // From a sweep that has taken those. It may need reducing. Ranks serve it.
  Tally totals(const sweep::Sweep& sweep, Context& context) const;
  // The work, in steps of one state; or a number above `most` if it is more.
  double work(double most, Context& context) const;

 private:
  // Options that are their own images, and do not overlap.
  struct Middle {
    std::vector<u32> items;
    mpz_class weight = 1;
    Index tally = 0;
  };

  static std::vector<Middle> middles_of(const Cover& cover, const Symmetry& turn);

  std::unique_ptr<Rule> rule_;
  Index half_ = 0;              // the steps of the first half
  std::vector<u32> images_;     // by item
  std::vector<bool> is_early_;  // by item: whether an option of the first half meets it
  std::vector<Middle> middles_;
};

}  // namespace gridtally::cover
