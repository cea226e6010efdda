// The last counter is the lowest bits of a key, so the rivals of a state lie beside it.
#include "engine/sweep/extremes.hpp"

namespace gridtally::sweep {
namespace {

bool are_rivals(const u64* a, const u64* b, int words, int counter_bits) {
  return (a[0] ^ b[0]) >> counter_bits == 0 && std::equal(a + 1, a + words, b + 1);
}

}  // namespace

void keep_extremes(const Rule& rule, Layer& layer, Context& context) {
  constexpr Index kChunksPerTask = 4;
  if (rule.keep == Keep::kAll) return;
  const int words = layer.words, bits = rule.item_bits.back();
  const bool keeps_first = rule.keep == Keep::kLeast;
  std::vector<Chunk>& chunks = layer.chunks;
  // By chunk: whether its first state is a rival of the last one before it.
  std::vector<bool> goes_on(chunks.size() + 1);
  for (std::size_t c = 1; c < chunks.size(); ++c)
    goes_on[c] = are_rivals(&chunks[c - 1].data[(chunks[c - 1].size - 1) * words],
                            chunks[c].data.get(), words, bits);

  context.for_ranges(std::ssize(chunks), kChunksPerTask, [&](Index begin, Index end) {
    std::vector<Index> kept;
    for (Index c = begin; c < end; ++c) {
      const Index size = chunks[c].size;
      const u64* const keys = chunks[c].data.get();
      const auto follows_rival = [&](Index i) -> bool {
        if (i == 0 || i == size) return goes_on[i == 0 ? c : c + 1];
        return are_rivals(keys + (i - 1) * words, keys + i * words, words, bits);
      };
      kept.clear();
      for (Index i = 0; i < size; ++i)
        if (!follows_rival(keeps_first ? i : i + 1)) kept.push_back(i);
      layer.keep_only(kept, chunks[c]);
    }
  });
  std::erase_if(chunks, [](const Chunk& chunk) { return chunk.size == 0; });
}

}  // namespace gridtally::sweep
