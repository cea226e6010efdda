// The dense broken-profile method for dominoes, with or without monominoes.
#pragma once

#include <gridtally/count.hpp>

#include "board/cells.hpp"

namespace gridtally::tile {

Estimate profile_cost(const Board& board, bool monominoes, Modulus mod, const Context& context);
// Sweeps from the top row down, so the width sets the cost.
mpz_class count_by_profile(const Cells& cells, bool monominoes, Modulus mod, Context& context);

}  // namespace gridtally::tile
