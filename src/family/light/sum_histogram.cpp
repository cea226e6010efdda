// The sum from the number of cells of each reach: every cell in every placement, less the dark
// ones.
//
// Each reach that occurs takes a step on a number as long as the answer.
#include "arith/binomial.hpp"
#include "family/light/sum.hpp"

namespace gridtally::light {

namespace {

// With N lamps, a cell of reach s is dark in C(K - s, N) placements. Each of those follows from the
// last, since C(n - g, N) = C(n, N) C(n - N, g) / C(n, g). That takes 2 g factors, so where N is
// less, it is quicker to start afresh.
mpz_class sum_with_lamps(const Census& census, Index lamps, Modulus mod, Context& context) {
  const mpz_class& open = census.places;
  if (lamps < 0 || lamps > open) return 0;
  std::optional<BinomialProduct> dark(std::in_place, mod, context);
  dark->multiply(open, lamps);
  mpz_class total = census.cells * dark->value();
  mpz_class places = open;
  for (const ReachClass& group : census.dark) {
    const mpz_class fewer = open - group.reach;
    const mpz_class gap = places - fewer;
    if (fewer < lamps) break;
    if (2 * gap < lamps) {
      dark->multiply(places - lamps, gap);
      dark->divide(places, gap);
    } else {
      dark.emplace(mod, context).multiply(fewer, lamps);
    }
    total -= group.cells * dark->value();
    places = fewer;
  }
  return reduced(total, mod);
}

}  // namespace

mpz_class sum_of_census(const Census& census, const SumOptions& options, Context& context) {
  if (options.lamps)
    return sum_with_lamps(census, *options.lamps - census.given, options.mod, context);
  // Horner's rule on K 2^places - sum of cells 2^(places-reach).
  mpz_class total = census.cells, reach = 0;
  for (const ReachClass& group : census.dark) {
    total = times_power_of_two(total, group.reach - reach, options.mod) - group.cells;
    reach = group.reach;
  }
  return times_power_of_two(total, census.places - reach, options.mod);
}

mpz_class sum_class_by_class(const Census& census, const SumOptions& options, Context& context,
                             std::vector<Share>* shares) {
  const auto placements_on = [&](const mpz_class& places) -> mpz_class {
    if (!options.lamps) return times_power_of_two(1, places, options.mod);
    const Index further = *options.lamps - census.given;
    if (further < 0 || places < further) return 0;
    BinomialProduct ways(options.mod, context);
    ways.multiply(places, further);
    return ways.value();
  };
  const mpz_class all = placements_on(census.places);
  mpz_class always_lit = census.cells, total = 0;
  for (const ReachClass& group : census.dark) {
    const mpz_class lit = reduced(all - placements_on(census.places - group.reach), options.mod);
    total += group.cells * lit;
    always_lit -= group.cells;
    if (shares != nullptr) shares->push_back({group.reach, group.cells, lit});
  }
  return reduced(total + always_lit * all, options.mod);
}

}  // namespace gridtally::light
