#include "solve/count.hpp"

#include "engine/search/enumerate/enumeration.hpp"

namespace gridtally::cover {

Tally tally_by_sweep(const Rule& rule, Modulus mod, Context& context) {
  sweep::Sweep sweep(rule.for_sweep(), mod, context);
  sweep.finish();
  return rule.totals(sweep);
}

Tally tally_by_search(const Cover& cover, const Order& order, i64 most_nodes, Context& context) {
  return Enumeration(cover, order, context).tally(most_nodes);
}

}  // namespace gridtally::cover
