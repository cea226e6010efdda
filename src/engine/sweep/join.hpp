// Joins half a sweep to its own mirror image. Every item of the layer is one bit.
#pragma once

#include "engine/sweep/layer.hpp"
#include "engine/sweep/schedule.hpp"

namespace gridtally::sweep {

// A state s that passes `needs` fits one other. That has the bits of `needs.match`, and the images
// of the bits that are in neither s nor `needs.mask`. It must in turn fit s.
struct Fit {
  Test<WideKey> needs;
  std::vector<int> images;  // by place in the key; -1 for a bit that has none
};

// The sum over the states, of each one's count times that of the state which it fits, term by term.
// Under ranks each state must be where `spread_by_key` puts it, and all ranks get the sum.
std::vector<mpz_class> join(const Layer& layer, const Fit& fit, Context& context);

}  // namespace gridtally::sweep
