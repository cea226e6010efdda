// Tests for a contest problem, one at a time or in sets.
#pragma once

#include "arith/random.hpp"
#include "formats/contest/format.hpp"

namespace gridtally::contest {

enum class Kind { kRandom, kTiny, kThin, kLargest, kExtreme };

// All that decides a test. A set keeps these, since a test may be megabytes long.
struct Recipe {
  Kind kind = Kind::kRandom;
  Index longest = 1;  // side
  // A kind that has several cases takes them in turn, by this number.
  u64 turn = 0;
  Random random;
  // The one before it gave a test that the set had already.
  bool is_redrawn = false;
};

// Each gives the same case for the same recipe.
Case make_lamps(Recipe recipe);
Case make_sprayers(Recipe recipe);
Case make_dominoes(Recipe recipe);

// The sides for any kind but the extreme.
Cell draw_sides(Recipe& recipe);

struct Setter {
  Format format;
  std::function<Case(Recipe)> make_case;
  // So many repeats in a row mean that a kind has no more. The last of the 196 rectangles for
  // dominoes is missed once in 10^11 times.
  Index draws_for_a_new_test = 5000;

  // With as many cases as the format allows.
  Test make(Recipe recipe) const;
};

struct SetOptions {
  // Without it, one test.
  std::optional<Index> tests = {};
  // Without it, one test is random, and a set is a mix.
  std::optional<Kind> kind = {};
};

// The smallest come first. No two are alike while others can be found, and a note says if some are.
std::vector<Recipe> plan_tests(const Setter& setter, const SetOptions& options, u64 seed,
                               Context& context);

}  // namespace gridtally::contest
