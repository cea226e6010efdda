// The methods behind light::count, which Akari uses too.
#pragma once

#include <gridtally/light.hpp>

#include "engine/sweep/cover/rule.hpp"
#include "family/light/lighting.hpp"
#include "lattice/segments.hpp"
#include "run/ladder.hpp"

namespace gridtally::light {

// A count of placements: by the number of lamps if it `is_tallied`, and otherwise all under 0.
struct Counting {
  Board board;
  CountOptions options;
  bool by_lamps = false;
  bool detour = false;
  Manner manner = {};

  bool is_tallied() const { return by_lamps || options.lamps || keep() != sweep::Keep::kAll; }
  sweep::Keep keep() const;
  // That which the methods have to give each further lamp. Where their number is tallied, it tells
  // the weight. For p/q, a method's total is too large by q for each cell that has no given lamp.
  mpq_class weight() const { return is_tallied() ? 1 : options.weight; }
  Index given() const { return std::ssize(manner.given); }
  // The number of lamps to add to the given ones. Nothing if they are too many already.
  std::optional<cover::Range> further_lamps() const;

  bool is_free() const { return options.partial && !options.apart; }
  // Whether the only placement that can count is that of no further lamp, or of all.
  bool is_single() const {
    return keep() == sweep::Keep::kLeast ? options.partial
                                         : keep() == sweep::Keep::kMost && !options.apart;
  }
};

// With a weight of 0, it asks for the placements of no lamp. Throws BadInput.
Counting counting_of(const Scene& scene, CountOptions options);

// The total weight of a tally of further lamps, as a method has to give it.
mpz_class weighed(const Tally& by_lamps, const Counting& question);

inline constexpr Feature kApart{"lamps that keep apart"}, kPartial{"dark cells"},
    kByLamps{"a count by lamps"}, kLamps{"a number of lamps"},
    kExtreme{"the fewest or the most lamps"}, kWeight{"a lamp's weight"},
    kDistinct{"a count up to symmetry"};
Features features_of_count(const Counting& question);

// A method may give more lines than are asked for, and leave them unreduced.
const Ladder<Counting, Tally>& count_ladder();

// A tally of the further lamps, as one of all the lamps.
Tally with_given(const Tally& tally, const Counting& question);

// By the sweep, the search or the primes, or by the planner's choice if the method is empty.
Planned<Tally> offer_cover(const Counting& question, std::string_view method, double rival_seconds,
                           Context& context);
// The board of the question is not looked at: the lighting stands for it.
Offer<Tally> offer_sweep(const Lighting& lighting, const Counting& question, Context& context);
std::optional<Offer<Tally>> offer_search(const Counting& question, Context& context);
std::optional<Offer<Tally>> offer_short_search(const Counting& question, Context& context);
double least_sweep_seconds(const Counting& question);
double least_search_seconds(const Counting& question);

// For a rook on a rectangle, or a question that is free or single.
std::optional<Cost> formula_cost(const Counting& question, Context& context);
Tally tally_by_formula(const Counting& question, Context& context);

// For a rook on a rectangle, modulo a number.
std::optional<Cost> rows_cost(const Counting& question, Context& context);
Tally tally_by_rows(const Counting& question, Context& context);

}  // namespace gridtally::light
