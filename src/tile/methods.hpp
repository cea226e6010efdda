// The ways to count tilings. Each gives the total of whole weights, modulo the problem's modulus.
#pragma once

#include "run/unit.hpp"
#include "tile/problem.hpp"

namespace gridtally::tile {

struct CountMethod {
  std::string_view name;
  std::string_view needs;  // said when it is asked for and does not apply
  // Nothing if the method does not apply.
  std::optional<Estimate> (*cost)(const Problem&, Context&);
  mpz_class (*count)(const Problem&, Context&);
};

extern const CountMethod kFormula, kShuffle, kProfile, kDeterminant, kRecurrence, kSweep, kSearch;

// The tilings that a symmetry keeps, by how many pieces of a kind they use, or else all under 0.

Tally tally_by_sweep(const Problem& problem, int symmetry, std::optional<u32> kind,
                     Context& context);
Tally tally_by_search(const Problem& problem, int symmetry, std::optional<u32> kind,
                      Context& context);
// Whether there are so many ways to have used the supply that searching beats sweeping.
bool supply_explodes(const Problem& problem);

// With its board cropped, where nothing depends on the edges.
Problem problem_of(const Board& board, const Options& options, Context& context);
// By the cheapest method, or the named one, and checked by a second route if the run asks for that.
Count count_tilings(const Problem& problem, std::string_view method, Context& context);

}  // namespace gridtally::tile
