// Puts into words what each family's method found on its way.
#pragma once

#include "family/light/working.hpp"
#include "family/spray/working.hpp"
#include "family/tile/count/working.hpp"
#include "formats/working/working.hpp"

namespace gridtally::working {

Steps steps_of(const light::Working& found, const light::SumOptions& options);
Steps steps_of(const spray::Working& found, const spray::Solution& solution, i64 base);
Steps steps_of(const tile::Working& found, const Board& board, Modulus mod);

}  // namespace gridtally::working
