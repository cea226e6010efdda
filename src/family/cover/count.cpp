// The count of an instance's solutions.
#include "solve/count.hpp"
#include "arith/modular.hpp"
#include "family/cover/posed.hpp"
#include "model/restate.hpp"
#include "solve/logarithm.hpp"
#include "solve/order/order.hpp"

namespace gridtally::cover {
namespace {

Routed<Tally> tally_of_instance(const Instance& instance, const Options& options, bool by_options,
                                const Run& run) {
  require_counting_method(options.method);
  Context context(run);
  Task task{.cover = Posed(instance, context).cover,
            .method = options.method,
            .mod = options.mod,
            .hints = {.spreads_endings = true}};
  const Index all = task.cover.options.size();
  if (by_options) tally_options(task.cover, {0, kMany}, all, all);
  context.open_checkpoint([&](Writer& out) {
    // The order is part of a snapshot's identity, so it is settled here.
    task.cover.orders = {narrowest_order(task.cover, false, context)};
    task.cover.seeks_order = false;
    identify(task.cover, out);
    out.list(task.cover.orders[0]);
    out.list(fmt::format("{} {}", options.mod.value_or(0), options.method));
    if (by_options) out.list(std::string_view("by options"));
  });
  return count(std::move(task), context);
}

mpq_class weighed(const mpz_class& ways, Index taken, const mpq_class& weight, Modulus mod) {
  return mpq_class(reduced(ways * power_of(weight.get_num(), taken, mod), mod)) /
         power_of(weight.get_den(), taken, {});
}

}  // namespace

mpq_class weight_of_an_option(const Options& options) {
  require_valid(options.mod);
  mpq_class weight = options.weight;
  if (weight.get_den() != 0) weight.canonicalize();
  if (weight.get_den() == 0 || weight <= 0) throw BadInput("an option's weight must be above 0");
  return options.mod ? whole_weight_modulo(weight, *options.mod, "an option") : weight;
}

Count count(const Instance& instance, const Options& options, const Run& run) {
  const mpq_class weight = weight_of_an_option(options);
  auto [tally, route] = tally_of_instance(instance, options, weight != 1, run);
  mpq_class total = 0;
  for (const auto& [taken, ways] : tally) total += weighed(ways, taken, weight, options.mod);
  return {reduced(total.get_num(), options.mod), std::move(route), total.get_den()};
}

Distribution count_by_options(const Instance& instance, const Options& options, const Run& run) {
  const mpq_class weight = weight_of_an_option(options);
  if (weight.get_den() != 1)
    throw BadInput(
        "without a modulus, lines by the number of options take only a whole number as a weight");
  auto [tally, route] = tally_of_instance(instance, options, true, run);
  for (auto& [taken, ways] : tally) ways = weighed(ways, taken, weight, options.mod).get_num();
  return {std::move(tally), std::move(route)};
}

Logarithm log_count(const Instance& instance, const Options& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const Count exact = count(instance, options, run);
  return {log_of(exact), exact.route};
}

}  // namespace gridtally::cover
