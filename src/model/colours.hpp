// For the methods that know no colours: a cover with the same solutions, and none.
//
// Options agree on an item's colour if they agree on each binary digit of its number. So each digit
// gets a choice between two new options, "it is 0" and "it is 1". Either shares an item of range
// 0..1 with each option that has the other digit. "It is 1" may be chosen only beside an option
// that has a 1, so a solution has just one way to choose. The coloured item itself gets the range
// 0..1, and keeps only the options that give it no colour.
#pragma once

#include "model/cover.hpp"

namespace gridtally::cover {

// The items, options and supplies keep their numbers. The new options follow, weigh 1 and draw on
// nothing: leave them out of a solution. The cover must have no symmetries.
Cover without_colours(const Cover& cover);

// By item: the highest colour that an option gives it, or kNoColour.
std::vector<u32> highest_colours(const Cover& cover);

}  // namespace gridtally::cover
