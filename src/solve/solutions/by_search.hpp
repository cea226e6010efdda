// Single solutions from a search, which has to meet them all to know the chance of any.
#pragma once

#include "arith/random.hpp"
#include "model/cover.hpp"
#include "run/context.hpp"
#include "solve/solutions/shares.hpp"

#include <functional>
#include <optional>

namespace gridtally::cover {

using Solutions = Stream<Solution>;
// Exactly in proportion to weight. Empty if there is no solution.
using Sampler = std::function<Solution(Random&)>;

// Every solution once, beginning with one that is known.
Solutions solutions_from(Solution first, const Cover& cover, const Order& order, Context& context);

// Both go through all the cover's solutions. The sampler keeps them.
Sampler sampler_of(const Solutions& all, const Cover& cover, const Context& context);
// Of the first so many options. Nothing if there is no solution.
std::optional<Shares> shares_of(const Solutions& all, const Cover& cover, Index options,
                                bool exact);

}  // namespace gridtally::cover
