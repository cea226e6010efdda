// The fewest presses, by trying every quiet pattern on top of one solution.
//
// That is finding the nearest word of a linear code, for which no quick way is known in general.
// Two things help. Generators that share no cell, even through others, form parts that are searched
// apart. And with two states, one transform scores many combinations at once (walsh.cpp).
//
// Time: for each part, the product of its generators' orders; with more than two states, times the
// cells of a generator. Memory: the generators.
#include "family/lightsout/fewest.hpp"

#include "base/adjacency.hpp"
#include "base/pace.hpp"

namespace gridtally::lightsout {
namespace {

// A choice of generators is a signed word. No run could finish so many, so the rest are left out.
constexpr int kMostBits = 62;
constexpr u32 kUnnumbered = UINT32_MAX;

// Returns the change in the total.
Index add(Lights& presses, const Generator& generator, int times, int states) {
  Index change = 0;
  for (const auto& [place, count] : generator.presses) {
    change -= presses[place];
    presses[place] = static_cast<std::int16_t>((presses[place] + count * times) % states);
    change += presses[place];
  }
  return change;
}

// This and the next return whether every combination was tried. `numbers` has the place of each
// cell in its part's list, and serves all the parts.
bool minimise_binary(Lights& presses, std::span<const Generator> part, Grid<u32>& numbers,
                     Context& context) {
  const int bits = std::min<Index>(std::ssize(part), kMostBits);
  std::vector<Parity> cells;
  for (int bit = 0; bit < bits; ++bit)
    for (const auto& entry : part[bit].presses) {
      u32& number = numbers[entry.first];
      if (number == kUnnumbered) {
        number = cells.size();
        cells.push_back({0, presses[entry.first] != 0});
      }
      cells[number].mask |= u64{1} << bit;
    }
  const Choice choice = best_choice(cells, bits, context);
  for (int bit = 0; bit < bits; ++bit) add(presses, part[bit], choice.generators >> bit & 1, 2);
  return choice.complete && bits == std::ssize(part);
}

// Goes through the combinations like an odometer, with a wheel for each generator. Most turns move
// only the first wheel, so the total is kept up by adding that one generator, and never recounted.
bool minimise_any(Lights& presses, std::span<const Generator> part, int states, Context& context) {
  Pace pace(context);
  std::vector<u32> digits(part.size());
  std::vector<u32> best = digits;
  Index total = 0;  // relative to the start
  Index least = 0;
  std::size_t wheel = 0;
  while (wheel < part.size()) {
    if (pace.is_due(1 + std::ssize(part[wheel].presses))) {
      if (context.out_of_time()) break;
      if (context.cancelled()) throw Interrupted();
    }
    for (wheel = 0; wheel < part.size() && digits[wheel] + 1 == part[wheel].order; ++wheel) {
      total += add(presses, part[wheel], states - digits[wheel], states);
      digits[wheel] = 0;
    }
    if (wheel < part.size()) {
      total += add(presses, part[wheel], 1, states);
      ++digits[wheel];
    }
    if (total < least) {
      least = total;
      best = digits;
    }
  }
  for (std::size_t i = 0; i < part.size(); ++i)
    add(presses, part[i], (states + best[i] - digits[i]) % states, states);
  return wheel == part.size();
}

double seconds_for(std::span<const Generator> part, int states, const Context& context) {
  constexpr double kSecondsPerScore = 2e-10;  // in the transform
  constexpr double kSecondsPerPress = 3e-9;   // in a turn of the odometer
  double choices = 1;
  for (const Generator& generator : part) choices *= generator.order;
  return choices * (states == 2 ? kSecondsPerScore / context.threads()
                                : kSecondsPerPress * part[0].presses.size());
}

// Generators that share no cell are chosen apart, the quickest parts first.
std::vector<std::vector<Generator>> parts_of(std::vector<Generator> kernel, const Lights& presses,
                                             int states, const Context& context) {
  Components joined(std::ssize(kernel));
  Grid<u32> first_user(presses.rows(), presses.columns(), UINT32_MAX);
  for (u32 g = 0; g < kernel.size(); ++g)
    for (const auto& entry : kernel[g].presses) {
      first_user[entry.first] = std::min(first_user[entry.first], g);
      joined.join(g, first_user[entry.first]);
    }
  std::vector<std::vector<Generator>> parts(kernel.size());
  for (u32 g = 0; g < kernel.size(); ++g) parts[joined[g]].push_back(std::move(kernel[g]));
  std::erase_if(parts, [](const auto& part) { return part.empty(); });
  std::ranges::stable_sort(parts, {},
                           [&](const auto& part) { return seconds_for(part, states, context); });
  return parts;
}

Cost cost_of(const std::vector<std::vector<Generator>>& parts, int states, const Context& context) {
  Cost cost;
  for (const auto& part : parts) cost.seconds += seconds_for(part, states, context);
  return cost;
}

}  // namespace

Cost minimising_cost(const Lights& presses, std::vector<Generator> kernel, int states,
                     const Context& context) {
  return cost_of(parts_of(std::move(kernel), presses, states, context), states, context);
}

Index minimise_presses(Lights& presses, std::vector<Generator> kernel, int states,
                       Context& context) {
  const auto parts = parts_of(std::move(kernel), presses, states, context);
  if (!context.run().deadline)
    context.require("exhaustive", cost_of(parts, states, context),
                    "a time limit gives the best that is found by then");
  // No solution has fewer presses on the cells of a part that was searched to its end, or on cells
  // that no generator touches. So their sum is a bound.
  Grid<u8> unsettled(presses.rows(), presses.columns());
  Grid<u32> numbers(presses.rows(), presses.columns(), kUnnumbered);
  for (const auto& part : parts) {
    const bool settled = states == 2 ? minimise_binary(presses, part, numbers, context)
                                     : minimise_any(presses, part, states, context);
    if (settled) continue;
    for (const Generator& generator : part)
      for (const auto& entry : generator.presses) unsettled[entry.first] = 1;
  }
  Index bound = 0;
  for (Index i = 0; i < presses.size(); ++i)
    bound += unsettled[i] == 0 ? std::max<int>(presses[i], 0) : 0;
  return bound;
}

}  // namespace gridtally::lightsout
