// The count of an instance's solutions.
#include "solve/count.hpp"
#include "arith/modular.hpp"
#include "family/cover/posed.hpp"
#include "solve/order/order.hpp"

namespace gridtally::cover {

Count count(const Instance& instance, const Options& options, const Run& run) {
  require_valid(options.mod);
  require_counting_method(options.method);
  Context context(run);
  Task task{.cover = Posed(instance, context).cover,
            .method = options.method,
            .mod = options.mod,
            .hints = {.spreads_endings = true}};
  context.open_checkpoint([&](Writer& out) {
    // The order is part of a snapshot's identity, so it is settled here.
    task.cover.orders = {narrowest_order(task.cover, false, context)};
    task.cover.seeks_order = false;
    identify(task.cover, out);
    out.list(task.cover.orders[0]);
    out.list(fmt::format("{} {}", options.mod.value_or(0), options.method));
  });
  auto [tally, route] = count(std::move(task), context);
  return {std::move(tally[0]), std::move(route)};
}

}  // namespace gridtally::cover
