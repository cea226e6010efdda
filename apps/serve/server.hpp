#pragma once

#include "verbs/verbs.hpp"

namespace gridtally::serve {

// Its first answer is the page's address. Asking for a second serves the page, without end.
const verbs::Verb& verb();

}  // namespace gridtally::serve
