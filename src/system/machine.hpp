// What this process may use, and amounts in words.
#pragma once

#include "base/base.hpp"

namespace gridtally {

// The default budget, out of usable_memory().
constexpr double kShareOfMemory = 0.85;

// So many cores, or fewer if the control group has less processor time.
unsigned cores_within_quota(unsigned cores);
unsigned usable_cores();
// Whether the system allows so many more threads at once. Under a tight limit, it tries them.
bool can_start_threads(unsigned count);
// The least of free memory, what is free in the control group, and the address-space limit.
u64 usable_memory();
// The memory that this process holds. Where the system does not say, the most that it has held.
u64 resident_bytes();
// 0, 128, 256 or 512.
unsigned widest_vector_bits();

std::string bytes_in_words(double bytes);
std::string seconds_in_words(double seconds);

}  // namespace gridtally
