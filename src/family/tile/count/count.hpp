// A whole count of tilings: one climb of the ladder, or one for each symmetry.
#pragma once

#include "family/tile/features.hpp"

namespace gridtally::tile {

// Each method gives the total of whole weights, by the tallied kind or else all under 0.
const Ladder<Problem, Tally>& count_ladder();

class CountJob {
 public:
  // The problem is as it was asked. A named method counts all tilings; the symmetric ones go by
  // search if that is its name, and otherwise by the best method for them.
  CountJob(const Problem& asked, std::string_view method, Context& context);

  std::string_view method() const { return parts_[0].climb->method(); }
  Cost cost(bool closely);

  // By how many of the tallied kind are used, or else all under 0. Weights are whole.
  // If not, all tilings have the same number of any tallied piece, and `run` gives just that line.
  bool is_tallied() const { return parts_[0].problem.tallied.has_value(); }
  Distribution run();

 private:
  // The count of the tilings that one symmetry keeps.
  struct Part {
    Problem problem;
    std::string role;
    bool may_give_way = false;  // from the sweep to a method that needs less memory
    std::unique_ptr<Climb<Problem, Tally>> climb = {};
  };

  void add_part(const Problem& problem, std::string_view method, std::string role);
  Routed<Tally> run(Part& part);

  Context& context_;
  Modulus mod_;
  Index symmetries_ = 1;
  i64 settled_tally_ = 0;  // where the area alone gives the number of the tallied kind
  std::vector<Part> parts_;
};

// Without a tally, and with the weights as they were given.
Count count_tilings(const Problem& asked, std::string_view method, Context& context);

}  // namespace gridtally::tile
