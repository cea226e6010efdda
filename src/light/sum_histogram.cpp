#include "arith/modular.hpp"
#include "board/segments.hpp"
#include "light/sum.hpp"

namespace gridtally::light {

Histogram histogram_of(const Cells& cells, Context& context) {
  const Grid<u32> reach = reach_of(cells, context);
  std::vector<u64> tally(std::ranges::max(reach.values()) + u64{1});
  for (const u32 lit : reach.values()) ++tally[lit];
  Histogram histogram;
  for (u64 lit = 1; lit < tally.size(); ++lit)
    if (tally[lit] != 0) histogram.push_back({lit, tally[lit]});
  return histogram;
}

mpz_class sum_of_histogram(const Histogram& histogram, const SumOptions& options) {
  mpz_class open = 0;
  for (const ReachClass& group : histogram) open += group.cells;
  // Horner's rule on K 2^K - sum of cells 2^(K-reach).
  mpz_class total = open, reach = 0;
  for (const ReachClass& group : histogram) {
    total = times_power_of_two(total, group.reach - reach, options.mod) - group.cells;
    reach = group.reach;
  }
  return times_power_of_two(total, open - reach, options.mod);
}

}  // namespace gridtally::light
