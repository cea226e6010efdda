// A lamp lights its own cell, and its row and column up to a wall.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>
#include <gridtally/read.hpp>

#include <string>

namespace gridtally::light {

struct SumOptions {
  Modulus mod = {};
  /// "formula", "stream" or "histogram". Empty picks the cheapest.
  std::string method = {};
};

/// Lit cells, summed over all placements of lamps. Linear in the cells; immediate on a rectangle.
Count sum(const Board& board, const SumOptions& options = {}, const Run& run = {});
/// The same for a board yet to be read. Modulo an odd number, memory grows with the width alone.
Count sum(const Input& input, const SumOptions& options = {}, const Run& run = {});

}  // namespace gridtally::light
