// What this process may use, and amounts in words.
#pragma once

#include "run/base.hpp"

namespace gridtally {

// The default budget, out of usable_memory().
constexpr double kShareOfMemory = 0.85;

unsigned usable_cores();
// The least of free memory, the control group's limit and the address-space limit.
u64 usable_memory();
// 0, 128, 256 or 512.
unsigned widest_vector_bits();

std::string bytes_in_words(double bytes);
std::string seconds_in_words(double seconds);

}  // namespace gridtally
