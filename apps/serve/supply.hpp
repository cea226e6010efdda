// Why pieces that are laid leave no tiling, where their supply is the cause.
#pragma once

#include "verbs/verbs.hpp"

namespace gridtally::serve {

// Stands in for any verb of `tile`. It gives no answer, but a note for each piece that is laid more
// often than its supply allows.
verbs::Answers note_overdrawn_supplies(const verbs::Request& request);

}  // namespace gridtally::serve
