// A question about lamps as covers, with its weight and its symmetries.
#pragma once

#include "family/light/count.hpp"
#include "solve/solutions.hpp"

#include <string>
#include <vector>

namespace gridtally::light {

// A choice is a further lamp, by the place of its cell in reading order. With a weight of p/q, the
// total of a part is too large by a factor of q for each of its choices.
struct Lowered {
  std::vector<cover::Part> parts;
  // Why there is no placement, if that is plain. Then there are no parts.
  std::string obstacle;
};

// One part, unless it `splits` and nothing ties the parts together. The context must outlive it.
Lowered lowered(const Counting& question, bool splits, Context& context);

}  // namespace gridtally::light
