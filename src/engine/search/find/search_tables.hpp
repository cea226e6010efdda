// What a search works out about its cover beforehand.
#pragma once

#include "engine/search/find/exact_form.hpp"

#include <array>

namespace gridtally::cover {

// A set of items and supplies, folded into a few words. Sets with no bit in common are disjoint.
class Sketch {
 public:
  static constexpr Index kBits = 256;

  void add(Index member) { words_[member % kBits / 64] |= u64{1} << member % 64; }
  bool meets(const Sketch& other) const {
    u64 common = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) common |= words_[i] & other.words_[i];
    return common != 0;
  }

 private:
  std::array<u64, kBits / 64> words_{};
};

struct SearchTables {
  SearchTables(const Cover& cover, const Order& order);

  // A supply's number in a sketch.
  Index member_for(u32 supply) const { return form.items() + supply; }

  ExactForm form;
  // By option: its items, and its supplies that can run out.
  std::vector<Sketch> sketches;
  // Whether some option draws twice on a supply, which then shuts it out before it is used up.
  bool draws_twice = false;
  // Whether an option is surely shut out if its sketch meets that of what has been used up.
  bool are_sketches_exact = false;
  // By supply: one past the last option that draws on it.
  std::vector<u32> options_end;
  // The supplies with a least, by their last option.
  std::vector<u32> required;
};

}  // namespace gridtally::cover
