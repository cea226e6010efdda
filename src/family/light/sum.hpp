// The methods behind light::sum, which adds up the lit cells over all placements of lamps.
//
// It is summed by cell and not by placement. With K open cells, one that s of them can light, its
// reach, is dark in 2^(K-s) of the 2^K placements. So only the number of cells of each reach
// matters.
#pragma once

#include <gridtally/light.hpp>

#include "family/light/count.hpp"
#include "family/light/working.hpp"
#include "lattice/bit_rows.hpp"

namespace gridtally::light {

// How many cells have each reach, by increasing reach.
struct ReachClass {
  mpz_class reach;
  mpz_class cells;
};
using Histogram = std::vector<ReachClass>;

// All that a sum depends on.
struct Census {
  Histogram dark;    // of the cells that no given lamp lights
  mpz_class cells;   // all the open ones
  mpz_class places;  // for further lamps
  Index given = 0;
};

// Of the marked cells.
Histogram histogram_of(const Grid<u32>& reach, const Cells& marks);
// With `as_check`, by other code.
Census census_of(const Board& board, const Manner& manner, bool as_check, Context& context);
// For a rectangle without lamps: a smaller one that has every kind of its cells.
Board small_likeness(const Board& rectangle, const Stencil& stencil);
Census census_of_rectangle(const Board& rectangle, const Manner& manner, Context& context);

mpz_class sum_of_census(const Census& census, const SumOptions& options, Context& context);
// The same with each class's term made afresh, as a check. `shares` gets those, unless it is null.
mpz_class sum_class_by_class(const Census& census, const SumOptions& options, Context& context,
                             std::vector<Share>* shares = nullptr);

// For odd `modulus`.
u64 sum_of_stream(const RowSource& source, u64 modulus, Context& context);

struct Summing {
  Board board;
  SumOptions options;
  bool detour = false;
  Manner manner = {};
};

inline constexpr Feature kEvenModulus{"an even modulus"};

const Ladder<Summing, mpz_class>& sum_ladder();

// Streams the rows if the options allow it, and collects them if not. If the source may meet lamps,
// it adds them to `lamps`.
Count sum_of_rows(const RowSource& source, const SumOptions& options, Context& context,
                  const std::vector<Cell>* lamps = nullptr);

}  // namespace gridtally::light
