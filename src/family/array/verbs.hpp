#pragma once

#include <gridtally/array.hpp>

#include "family/strips.hpp"

namespace gridtally::array {

// For a series. The sheet gives only its wrap.
Counter counter_of(const Sheet& sheet, const Options& options);
// The most rows, or columns, between two cells of a window.
Index extent_of_rules(const Sheet& sheet, const Options& options);
// Warns of each rule that is written as if it meant something else.
void warn_of_doubts(const Sheet& sheet, const Options& options, const Run& run);

}  // namespace gridtally::array
