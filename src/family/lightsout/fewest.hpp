// The solution with the fewest presses, among a solution plus the kernel.
#pragma once

#include <gridtally/lightsout.hpp>

#include "run/context.hpp"

namespace gridtally::lightsout {

// A quiet pattern. Each one of the kernel is a sum of these, each taken fewer than `order` times.
struct Generator {
  u32 order;
  std::vector<std::pair<Index, int>> presses;  // by place
};

// Improves `presses` in place, and returns a bound that is their total unless the deadline passed.
Index minimise_presses(Lights& presses, std::vector<Generator> kernel, int states,
                       Context& context);

Cost minimising_cost(const Lights& presses, std::vector<Generator> kernel, int states,
                     const Context& context);

// A cell is pressed if `pressed` differs from the parity of the chosen generators in `mask`.
struct Parity {
  u64 mask;
  bool pressed;
};
struct Choice {
  u64 generators = 0;
  bool complete = true;
};
// By a Walsh-Hadamard transform over all 2^bits choices, or those that the deadline leaves time
// for.
Choice best_choice(std::span<const Parity> cells, int bits, Context& context);

}  // namespace gridtally::lightsout
