// The methods behind light::sum. A cell that `s` lamp places can light is dark in 2^(K-s) of the
// 2^K placements.
#pragma once

#include <gridtally/light.hpp>

#include "board/bit_rows.hpp"

namespace gridtally::light {

// How many cells have each reach, by increasing reach.
struct ReachClass {
  mpz_class reach;
  mpz_class cells;
};
using Histogram = std::vector<ReachClass>;

Histogram histogram_of(const Cells& cells, Context& context);
mpz_class sum_of_histogram(const Histogram& histogram, const SumOptions& options, Context& context);

// For odd `modulus`.
u64 sum_of_stream(const RowSource& source, u64 modulus, Context& context);

// Streams the rows if the options allow it, and collects them if not.
Count sum_of_rows(const RowSource& source, const SumOptions& options, Context& context);

}  // namespace gridtally::light
