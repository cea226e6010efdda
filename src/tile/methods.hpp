// The ways to count tilings. Each gives the total of whole weights, modulo the problem's modulus.
#pragma once

#include "tile/problem.hpp"

namespace gridtally::tile {

struct CountMethod {
  std::string_view name;
  std::string_view needs;  // said when it is asked for and does not apply
  // Nothing if the method does not apply.
  std::optional<Estimate> (*cost)(const Problem&, Context&);
  mpz_class (*count)(const Problem&, Context&);
};

extern const CountMethod kFormula, kProfile, kDeterminant, kShuffle;

// By the cheapest method, or the named one, and checked by a second route if the run asks for that.
Count count_whole(const Problem& problem, std::string_view method, Context& context);

}  // namespace gridtally::tile
