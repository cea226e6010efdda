// A whole count of tilings: one climb of the ladder, or one for each symmetry.
#pragma once

#include "family/tile/features.hpp"

#include <deque>

namespace gridtally::tile {

// Each method gives the total of whole weights, by the tallied kind or else all under 0.
const Ladder<Problem, Tally>& count_ladder();

class CountJob {
 public:
  // The problem is as it was asked. A named method counts all tilings; the symmetric ones go by
  // search if that is its name, and otherwise by the best method for them.
  CountJob(const Problem& whole, std::string_view method, Context& context);

  std::string_view method() const { return parts_[0].method(); }
  Cost cost(bool closely);

  // By how many of the tallied kind are used, or else all under 0. Weights are whole.
  // If not, all tilings have the same number of any tallied piece, and `run` gives just that line.
  bool is_tallied() const { return is_tallied_; }
  Distribution run();

 private:
  void add_part(const Problem& problem, std::string_view method, const std::string& role);

  Context& context_;
  Modulus mod_;
  Index symmetries_ = 1;
  i64 settled_tally_ = 0;  // where the area alone gives the number of the tallied kind
  bool is_tallied_ = false;
  mpz_class common_weight_ = 1;  // where all pieces have one weight, and there are so many
  mpz_class pieces_ = 0;
  std::deque<Climb<Problem, Tally>> parts_;  // each counts the tilings that one symmetry keeps
};

// Without a tally, and with the weights as they were given.
Count count_tilings(const Problem& asked, std::string_view method, Context& context);

}  // namespace gridtally::tile
