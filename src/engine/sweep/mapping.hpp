// The sweep of an automaton, whose step maps each state to its successors and then sorts them.
#pragma once

#include "engine/sweep/sweep.hpp"
#include "model/automaton.hpp"

namespace gridtally::sweep {

// Its one counter is the tally, and a move's tag is a label. The automaton must outlive it.
Rule rule_of(const Automaton& automaton);
Model model_of(std::shared_ptr<const Automaton> automaton, Keep keep = Keep::kAll);

// The layer after this step. With `arcs`, the step's arcs are kept there for a backward walk.
Layer advance_by_mapping(const Layer& layer, const Automaton& automaton, Index step,
                         const StepOptions& options, Context& context, Step* arcs);

}  // namespace gridtally::sweep
