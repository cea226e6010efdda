// The most lamps that keep apart, and the fewest that light every cell.
#pragma once

#include "family/light/count.hpp"
#include "solve/optimum/optimum.hpp"

namespace gridtally::light {

// For a plain rook.
Placement most_lamps(const Cells& cells, Context& context);
// Past the deadline, the best so far and a bound.
Placement fewest_lamps(const Cells& cells, Context& context);

struct Optimum {
  Board board;
  Manner manner;
  bool fewest;
  bool apart;  // always, for the most
  bool detour = false;
};

// The verbs `min` and `max`.
Placement optimum(Optimum question, const Run& run);

// For any manner. Past the deadline, the best so far and a bound. Throws NoSolution.
Placement optimum_of_network(const Optimum& question, const cover::Attempt& attempt,
                             Context& context);
// A quick one and a weak bound, whatever the deadline. Nothing if one pass finds none.
std::optional<Placement> greedy_placement(const Optimum& question, const Context& context);

}  // namespace gridtally::light
