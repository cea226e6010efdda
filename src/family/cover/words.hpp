// An option of an instance as its file has it.
#pragma once

#include <gridtally/cover.hpp>

#include "base/base.hpp"

namespace gridtally::cover {

inline Words words_of(const Instance& instance, u32 option) {
  Words words;
  for (std::size_t place = 0; place < instance.options[option].size(); ++place)
    words.push_back(instance.spelling(option, place));
  return words;
}

}  // namespace gridtally::cover
