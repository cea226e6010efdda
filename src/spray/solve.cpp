#include "arith/modular.hpp"
#include "spray/field.hpp"

namespace gridtally::spray {
namespace {

// Returns whether the field is for the methods of open fields.
bool check_input(const Numbers& field, const Options& options, Context& context) {
  require_known_method(options.method, {"totals", "parity", "eliminate"});
  if (field.size() == 0) throw BadInput("the field is empty");
  if (options.lowest > options.highest)
    fail<BadInput>("the range {}..{} is empty", options.lowest, options.highest);
  if (options.sources && *options.sources < 0) throw BadInput("the number of sources is negative");
  const auto too_large = [](i64 value) { return value > kLargestValue || value < -kLargestValue; };
  std::atomic<bool> complete = true;
  context.for_ranges(field.size(), 1 << 16, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      if (!too_large(field[i])) continue;
      if (is_number(field[i])) throw OverLimit("a reading is past the limit of 10^18");
      complete = false;
    }
  });
  if (too_large(options.base) || too_large(options.lowest) || too_large(options.highest))
    throw OverLimit("the base and the range are limited to 10^18");
  const bool open = complete && field.rows() > 1 && field.columns() > 1;
  if (!open && !options.method.empty() && options.method != "eliminate")
    fail<BadInput>(
        "method {} needs two or more rows and columns, without walls or missing readings",
        options.method);
  return open && options.method != "eliminate";
}

bool parity_applies(const Numbers& field, const Options& options) {
  return field.rows() % 2 == 0 && field.columns() % 2 == 0 && options.lowest >= -1 &&
         options.highest <= 1;
}

Solution solve_open_field(const Numbers& field, const Options& options, Context& context) {
  const bool by_parity = options.method == "parity";
  if (by_parity && !parity_applies(field, options))
    throw BadInput("method parity needs even sides and a range within -1..1");
  Solution solution{{}, true, {by_parity ? "parity" : "totals", ""}};
  context.admit({solution.route.method, (by_parity ? 6e-8 : 5e-9) * field.size(),
                 (by_parity || context.run().verify ? 56.0 : 16.0) * field.size()});
  try {
    solution.plan = (by_parity ? solve_by_parity : solve_by_totals)(field, options, context);
  } catch (const NoSolution& reason) {
    fail<NoSolution>("no plan gives this field: {}; {}", reason.what(),
                     suggest_repairs(field, options, context));
  }
  if (!context.run().verify) return solution;

  bool agreed = fits(solution.plan, field, options, context);
  solution.route.verified_by = "applying the plan";
  if (parity_applies(field, options)) try {
      solution.route.verified_by = by_parity ? "totals" : "parity";
      agreed &=
          (by_parity ? solve_by_totals : solve_by_parity)(field, options, context) == solution.plan;
    } catch (const NoSolution&) {
      agreed = false;
    }
  if (!agreed)
    fail<VerifyFailed>("{} disagrees with {}", solution.route.verified_by, solution.route.method);
  return solution;
}

}  // namespace

Solution solve(const Numbers& field, const Options& options, const Run& run) {
  Context context(run);
  if (check_input(field, options, context)) return solve_open_field(field, options, context);
  context.admit(elimination_cost(field));
  Solution solution = solve_by_elimination(field, options, context);
  if (!run.verify) return solution;
  const Solution second = solve_by_elimination(transposed(field), options, context);
  solution.route.verified_by = "applying the plan, and solving the transposed field";
  if ((second.unique && solution.unique && second.unique != solution.unique) ||
      ((options.forced || solution.unique == true) && transposed(second.plan) != solution.plan))
    throw VerifyFailed("the transposed field has other plans");
  return solution;
}

Count count(const Numbers& field, const Options& options, const Run& run) {
  Context context(run);
  require_valid(options.mod);
  Count count{1, {"eliminate", ""}};
  if (check_input(field, options, context)) {
    count.route.method = options.method.empty() ? "totals" : options.method;
    try {
      solve_open_field(field, options, context);
    } catch (const NoSolution&) {
      count.value = 0;
    }
  } else {
    context.admit(elimination_cost(field));
    count.value = count_by_elimination(field, options, context);
  }
  if (run.verify) {
    count.route.verified_by = "eliminate on the transposed field";
    if (count_by_elimination(transposed(field), options, context) != count.value)
      throw VerifyFailed("the transposed field has another count");
  }
  count.value = reduced(count.value, options.mod);
  return count;
}

}  // namespace gridtally::spray
