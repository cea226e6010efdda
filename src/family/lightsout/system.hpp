// Solving the reduced system modulo one prime power.
#pragma once

#include "arith/primes.hpp"
#include "family/lightsout/reduction.hpp"

namespace gridtally::lightsout {

using Unknowns = std::vector<u32>;

struct Solved {
  std::optional<Unknowns> particular;
  // Each element of the kernel is one combination of some generators, each taken fewer times than
  // this.
  std::vector<u32> orders;

  std::function<Unknowns(std::span<const u32> times)> kernel_element;
};

Cost system_cost(const Reduction& reduction, int states);
Solved solve_system(const Reduction& reduction, const PrimePower& modulus, Context& context);
// For two states, on a matrix of bits.
Solved solve_binary_system(const Reduction& reduction, Context& context);

}  // namespace gridtally::lightsout
