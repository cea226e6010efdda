// A candidate is a new key on its way through a step: a move has made it, and it has yet to be
// merged with its equals. Its count does not travel with it, since counts can be long. It carries
// the place where the count can be found instead, which engine/sweep/sum.hpp follows at the end.
//
// The key is relative to the lowest of its task, so it is often short enough to share a word with
// that place:
//
//     63                       22 21          13 12             0
//     | key - the task's lowest  | which Source | place in chunk |
//                                 \________ source() ___________/
#pragma once

#include "base/tuning.hpp"
#include "engine/sweep/filter.hpp"
#include "engine/sweep/layer.hpp"

namespace gridtally::sweep {

static_assert(Tuning().sweep.chunk_states <= 1 << kChunkBits);
static_assert(Tuning().sweep.packed_key_bits <= 64 - kSourceBits);
static_assert(Tuning().sweep.packed_sources <= 1 << (kSourceBits - kChunkBits));

// The one word that is drawn above. The vector scan makes these.
struct Packed {
  u64 bits;
  Key<1> key() const { return {{bits >> kSourceBits}}; }
  u32 source() const { return bits % (u64{1} << kSourceBits); }
  bool operator<(const Packed& other) const { return bits < other.bits; }
  static Packed of(const Key<1>& key, u32 source) { return {key.words[0] << kSourceBits | source}; }
  static Packed above_all() { return {~u64{0}}; }
};

// The same in two fields, for any key.
template <class K>
struct Spelled {
  K value;
  u32 from;
  const K& key() const { return value; }
  u32 source() const { return from; }
  bool operator<(const Spelled& other) const { return value < other.value; }
  static Spelled of(const K& key, u32 source) { return {key, source}; }
  static Spelled above_all() { return {~K(), 0}; }
};

// The buffers that a task uses at the same time.
enum Room { kRuns, kMerged, kDistinct, kRooms };

// This thread's room for `size` elements, of which the first `kept` are those that were there. It
// outlives the task, so that the next one finds it in the cache.
template <class T>
T* scratch(Room which, Index size, Index kept = 0) {
  // Raw words, since most of a room is never touched.
  static thread_local std::array<std::pair<std::unique_ptr<u64[]>, Index>, kRooms> rooms;
  constexpr Index kWordsEach = (sizeof(T) + 7) / 8;
  auto& [room, words] = rooms[which];
  if (words < size * kWordsEach) {
    auto larger = std::make_unique_for_overwrite<u64[]>(2 * size * kWordsEach);
    std::copy_n(room.get(), kept * kWordsEach, larger.get());
    room = std::move(larger);
    words = 2 * size * kWordsEach;
  }
  return reinterpret_cast<T*>(room.get());
}

}  // namespace gridtally::sweep
