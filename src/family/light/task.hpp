// A question about lamps, as the planner takes it. A cover's first options are the sites, in order.
#pragma once

#include "family/light/count.hpp"
#include "family/light/network.hpp"
#include "solve/planner.hpp"

namespace gridtally::light {

// Past this, even the sizing of a search is slow.
inline constexpr Index kMostSearchedCells = 2500;

inline Network network_of(const Counting& question, Context& context) {
  return network_of(question.board, question.manner, question.options.apart,
                    question.options.partial, context);
}

// For lamps whose light runs in segments. The board of the question is not looked at: the lighting
// stands for it.
cover::Task task_for(const Lighting& lighting, const Counting& question);

// For any manner. `lamps` is the range of their number, if the question is tallied. The context
// must outlive it.
cover::Task task_for(Network network, const Counting& question, cover::Range lamps,
                     Index most_searched, Context& context);

// For PlanHints::for_search. Nothing if it has more sites than `most_searched`.
std::optional<cover::Cover> cover_to_search(const Network& network, const Counting& question,
                                            cover::Range lamps, Index most_searched,
                                            Context& context);

}  // namespace gridtally::light
