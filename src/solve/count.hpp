// The total weight of a cover's solutions: by its tallied supply, or else all under 0.
#pragma once

#include "run/ladder.hpp"
#include "solve/planner.hpp"

#include <vector>

namespace gridtally::cover {

// With its estimate, its check and its checkpoint. If the cover has symmetries, the count is of the
// classes of solutions. The caller opens the checkpoint.
Routed<Tally> count(Task task, Context& context);
// Throws BadInput unless `count` has a method of this name, or the name is empty.
void require_counting_method(std::string_view name);

// The same count as one offer, for a family whose ladder has closed forms too. Its totals may need
// reducing, and with Task::keep they may have further lines.
Planned<Tally> offer_count(Task task, Context& context);
// For parts that share nothing but the tallied supply, of which they may together draw `most`.
Planned<Tally> offer_product(std::vector<Task> parts, Index most, Context& context);
// A search shares least with a sweep, so it gets a short try as a check. Nothing if it looks long.
std::optional<Offer<Tally>> offer_short_search(const Task& task, Context& context);

// One method by itself. The totals may need reducing. A checkpoint and ranks serve it.
Tally tally_by_sweep(const Rule& rule, Modulus mod, Context& context);
// Throws OverLimit after `most_nodes`.
Tally tally_by_search(const Cover& cover, const Order& order, i64 most_nodes, Context& context);

}  // namespace gridtally::cover
