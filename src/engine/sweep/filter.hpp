// The vector scan of a step, for keys of one word.
#pragma once

#include "engine/sweep/schedule.hpp"

namespace gridtally::sweep {

// A candidate packs a new key, less the task's lowest, above the place that it came from.
constexpr int kSourceBits = 22;

struct Scan {
  const u64* keys;  // ascending
  Index size;
  u64 offset;  // the move's constant, less the task's lowest key
  u64 source;  // of the first key
};

// For each keys[i] that the move applies to, writes (keys[i] + offset) << kSourceBits | source + i.
// Returns the end of what it wrote, and may scribble on 32 words past that.
u64* filter(const Scan& input, const KeyMove<Key<1>>& move, u64* out, unsigned vector_bits);

}  // namespace gridtally::sweep
