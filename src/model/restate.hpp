// What a family may say of its options alone, worked out for the whole cover.
#pragma once

#include "model/cover.hpp"

#include <gmpxx.h>

#include <vector>

namespace gridtally::cover {

// Makes each of the first so many options draw once on a tallied supply, which is the only one.
void tally_options(Cover& cover, Range range, Index options, Index ceiling);

// Gives each of the first so many options this positive weight. The cover must have no weights
// or symmetries yet.
//
// A cover's weights are whole. So for p/q such an option weighs p, and gets a rival that weighs q
// and stands for leaving it out. Every total is then q^options times too large. The rivals are the
// last options, in the same order.
void weigh_options(Cover& cover, Index options, const mpq_class& weight);

// Modulo a number, a fraction is a whole number too. Weights are positive, so the modulus stands
// for 0. `of` is what weighs so much, for a message.
mpq_class whole_weight_modulo(const mpq_class& weight, u64 mod, std::string_view of);

// The symmetry that moves the options so. An item goes to one that the images of its options meet.
Symmetry symmetry_moving(const Cover& cover, std::vector<u32> options);

}  // namespace gridtally::cover
