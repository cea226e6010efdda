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
  require_valid(options.mod);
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

}  // namespace

Count count(const Instance& instance, const Options& options, const Run& run) {
  auto [tally, route] = tally_of_instance(instance, options, false, run);
  return {std::move(tally[0]), std::move(route)};
}

Distribution count_by_options(const Instance& instance, const Options& options, const Run& run) {
  auto [tally, route] = tally_of_instance(instance, options, true, run);
  return {std::move(tally), std::move(route)};
}

Logarithm log_count(const Instance& instance, const Options& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const Count exact = count(instance, options, run);
  return {log_of(exact), exact.route};
}

}  // namespace gridtally::cover
