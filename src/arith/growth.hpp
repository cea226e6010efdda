// The growth constant of a sequence, numerically, from its first terms.
#pragma once

#include "base/workers.hpp"

#include <gmpxx.h>

#include <optional>
#include <span>

namespace gridtally {

// For terms that are not negative, and obey some linear recurrence: the limit superior of their
// n-th roots. Nothing unless the estimates from these terms have settled to eleven digits.
std::optional<double> settled_growth(std::span<const mpq_class> terms, Workers& workers);

}  // namespace gridtally
