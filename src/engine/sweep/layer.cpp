#include "engine/sweep/layer.hpp"

#include "arith/words.hpp"

namespace gridtally::sweep {

mpz_class Layer::count(const Chunk& chunk, Index i) const {
  return number_from_words(std::span(count_at(chunk, i), limbs));
}

void Layer::keep_only(std::span<const Index> places, Chunk& chunk) const {
  if (std::ssize(places) == chunk.size) return;
  Chunk fewer = new_chunk(std::ssize(places));
  u64* key = fewer.data.get();
  u64* count = key + fewer.size * words;
  for (const Index place : places) {
    for (int word = 0; word < words; ++word) *key++ = chunk.data[place * words + word];
    for (int limb = 0; limb < limbs; ++limb) *count++ = count_at(chunk, place)[limb];
  }
  chunk = std::move(fewer);
}

Layer Layer::copy() const {
  Layer same{words, limbs, count_bits, terms, used_terms};
  for (const Chunk& chunk : chunks)
    std::copy_n(chunk.data.get(), chunk.size * (words + limbs),
                same.chunks.emplace_back(new_chunk(chunk.size)).data.get());
  return same;
}

Index Layer::states() const {
  Index total = 0;
  for (const Chunk& chunk : chunks) total += chunk.size;
  return total;
}

std::optional<std::pair<Index, Index>> Layer::find(const WideKey& key) const {
  const auto compare = [&](const Chunk& chunk, Index i) {
    return mpn_cmp(&chunk.data[i * words], key.words.data(), words);
  };
  const auto after = std::ranges::partition_point(
      chunks, [&](const Chunk& chunk) { return compare(chunk, 0) <= 0; });
  if (after == chunks.begin()) return {};
  Index low = 0;
  for (Index high = after[-1].size; high - low > 1;) {
    const Index middle = (low + high) / 2;
    if (compare(after[-1], middle) <= 0)
      low = middle;
    else
      high = middle;
  }
  if (compare(after[-1], low) != 0) return {};
  return std::pair(after - chunks.begin() - 1, low);
}

}  // namespace gridtally::sweep
