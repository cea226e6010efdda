#include "family/lightsout/fewest.hpp"
#include "support.hpp"

#include <bit>

namespace gridtally::test {

// A board small enough for brute force has too few quiet patterns to fill one block.
RC_GTEST_PROP(Walsh, PicksTheFirstChoiceWithFewestPresses, ()) {
  const ScopedTuning tuned(any_tuning());
  const int bits = any_in(1, 10);
  Random random(any_seed());
  std::vector<lightsout::Parity> cells(any_in(1, 30));
  for (lightsout::Parity& cell : cells) cell = {random.below(u64{1} << bits), random.below(2) == 0};
  std::vector<int> presses(1 << bits);
  for (u64 choice = 0; choice < presses.size(); ++choice)
    for (const lightsout::Parity& cell : cells)
      presses[choice] += (std::popcount(cell.mask & choice) % 2 == 1) != cell.pressed ? 1 : 0;
  const u64 best = std::ranges::min_element(presses) - presses.begin();
  for (const gridtally::Run& run : every_target()) {
    Context context(run);
    RC_ASSERT(lightsout::best_choice(cells, bits, context).generators == best);
  }
}

}  // namespace gridtally::test
