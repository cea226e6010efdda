// Solutions up to symmetry, by Burnside's lemma: the number of classes is the mean, over the
// symmetries, of the number of solutions that each keeps.
//
// Those are the solutions of a smaller cover, whose items and options are the orbits of the old
// ones. These are the orbits of a board of 2x4 under a half turn:
//
//     a b c d      A domino on `a b` in the top row comes with its image in the bottom row. The two
//     d c b a      are one option, which meets the items a and b, and draws two dominoes.
#pragma once

#include "model/cover.hpp"
#include "run/unit.hpp"

namespace gridtally::cover {

// The cover of the solutions that the symmetry keeps. It has no symmetries or valuations.
Cover kept_by(const Cover& cover, const Symmetry& symmetry, const Context& context);

// The modulus in which to count the kept solutions, so that their sum can be divided.
Modulus modulus_for_mean(Modulus mod, Index symmetries);
// From the sums of those counts. Throws VerifyFailed if one is no multiple.
Tally mean_over(Index symmetries, Tally sums, Modulus mod);

}  // namespace gridtally::cover
