// The ways to draw a placement that need no cover.
#pragma once

#include "arith/random.hpp"
#include "family/light/count.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace gridtally::light {

// The further lamps of one placement, in proportion to its weight. Empty if there is none.
using Draw = std::function<std::vector<Cell>(Random&)>;

// For rooks on a rectangle that keep apart or are the fewest, or a question that is free or single.
std::optional<Offer<Draw>> offer_draws_by_formula(const Counting& question, Context& context);
// For lamps that must light every cell, and nothing more.
std::optional<Offer<Draw>> offer_rejection(const Counting& question, Context& context);

}  // namespace gridtally::light
