// The rules of each family's grid, for whatever must know them beside that family's reader.
#pragma once

#include <gridtally/read.hpp>

#include "formats/grid/rules.hpp"

namespace gridtally {

// The marks that a board may have on its open cells.
enum class BoardMarks { kNone, kLamps, kBare, kEnds, kDigits };

GridRules board_rules(const Input& input, BoardMarks marks);
GridRules puzzle_rules(const Input& input);
GridRules lights_rules(const Input& input, int states);
GridRules field_rules(bool has_labels);
GridRules plan_rules(bool has_labels);

}  // namespace gridtally
