// The states of a frontier, in order, each with its count. They are held in chunks, so that threads
// can make their parts of a layer apart, and a layer can be freed piece by piece as it is read.
#pragma once

#include <gridtally/count.hpp>

#include "engine/sweep/key.hpp"

#include <memory>
#include <span>

namespace gridtally::sweep {

constexpr int kChunkBits = 13;

// From 1 to 2^kChunkBits states: all their keys, and then all their counts.
struct Chunk {
  Index size = 0;
  std::unique_ptr<u64[]> data;
};

struct Layer {
  int words = 1;       // of a key
  int limbs = 1;       // of a count
  int count_bits = 1;  // a bound on every term
  // A count's limbs are so many terms of equal length, of which the last may be 0 in every count.
  // Under a modulus, a polynomial's term is 0 only if it does not occur, and may equal the modulus.
  int terms = 1, used_terms = 1;
  std::vector<Chunk> chunks;

  int term_limbs() const { return limbs / terms; }
  Chunk new_chunk(Index size) const {
    return {size, std::make_unique_for_overwrite<u64[]>(size * (words + limbs))};
  }
  const u64* count_at(const Chunk& chunk, Index i) const {
    return &chunk.data[chunk.size * words + i * limbs];
  }
  WideKey key(const Chunk& chunk, Index i) const {
    return WideKey::load(&chunk.data[i * words], words);
  }
  mpz_class count(const Chunk& chunk, Index i) const;
  // Leaves the chunk with the states at these places, which ascend. It may then be empty.
  void keep_only(std::span<const Index> places, Chunk& chunk) const;

  Layer copy() const;

  Index states() const;
  double bytes() const { return 8.0 * (words + limbs) * states(); }
  // The chunk and the place in it, if the key is there.
  std::optional<std::pair<Index, Index>> find(const WideKey& key) const;
};

}  // namespace gridtally::sweep
