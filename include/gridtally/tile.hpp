// Pieces cover every open cell exactly once.
#pragma once

#include <gridtally/board.hpp>
#include <gridtally/count.hpp>

#include <string>

namespace gridtally::tile {

struct Options {
  /// "domino" or "monomino,domino".
  std::string pieces = "domino";
  Modulus mod = {};
  /// "profile". Empty picks the cheapest.
  std::string method = {};
};

/// The number of tilings. Time and memory double with each cell of the short side.
Count count(const Board& board, const Options& options = {}, const Run& run = {});

}  // namespace gridtally::tile
