// A count of tilings with the profiles that it passes, line by line, so that they can be shown.
#pragma once

#include <gridtally/tile.hpp>

#include "base/base.hpp"

#include <map>

namespace gridtally::tile {

struct Profile {
  // The lines ahead with '/' between, in which 1 is a cell that is covered already, and 0 is not.
  std::string cells;
  std::vector<Index> used = {};  // of each piece that has a limited supply
  friend auto operator<=>(const Profile&, const Profile&) = default;
};

struct Ways {
  mpz_class count;
  // Of method rows: the profiles before this line whose counts add up to it.
  std::vector<std::pair<std::string, mpz_class>> terms = {};
};

struct Working {
  // Whether the lines are columns, read downwards, and not rows.
  bool by_columns = false;
  // After each line. A profile whose count is 0 is left out.
  std::vector<std::map<Profile, Ways>> lines;
  // Of method rows: the sets of cells of a line that dominoes along it can fill.
  std::vector<std::string> masks;
  // Of method sweep: the names for Profile::used, and what has made each weight whole.
  std::vector<std::string> limited;
  std::optional<mpz_class> weight_scale;
  Count count;
};

// For a board that fits in memory. Throws OverLimit if there are too many profiles to read.
Working count_with_working(const Board& board, Options options, const Run& run);

}  // namespace gridtally::tile
