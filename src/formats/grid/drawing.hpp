// The test of a drawing, in which the user names some characters and all others are wall. Any text
// is such a drawing, so a mistake shows only as a line or a column that is unlike the rest.
#pragma once

#include "formats/grid/reading.hpp"

namespace gridtally {

// The ways to read these rows without a separator: spaced out or not, and with their indent or not.
std::vector<Reading> joined_readings(Reading reading, const GridRules& rules);
// Sets the reading's width.
std::optional<ReadFault> fault_in_drawing(Reading& reading, const GridRules& rules);
// Whether the line has a word in letters that are neither named nor common in the rows, and is no
// row with a remark after it.
bool is_caption(const Line& line, const Reading& reading, const GridRules& rules);
// Whether the cells that are not named have a mark of their own.
bool draws_blanks(const Reading& reading, const GridRules& rules);
// Drops the readings that need a coincidence, where another that passed needs none.
void drop_outdone_readings(std::vector<Reading>& passed, const GridRules& rules);

}  // namespace gridtally
