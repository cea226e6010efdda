#pragma once

#include <gridtally/lightsout.hpp>

#include "run/context.hpp"

namespace gridtally::lightsout {

// By the definition alone: whether the presses take the lights to 0, or with `lit` false, keep 0.
bool clears(const Lights& presses, const Lights& lights, bool lit, const Options& options,
            Context& context);
// The states that the presses make from all 0.
Lights lit_by(const Lights& presses, const Options& options, Context& context);

}  // namespace gridtally::lightsout
