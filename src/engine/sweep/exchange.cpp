// What comes from each rank is still sorted, and so is what stays. With its sender's number above
// each key, all of it is one layer, and an ordinary step that takes the number off again does the
// merging.
//
// The states go in rounds of bounded size, and a chunk is freed as soon as it is packed.
#include "engine/sweep/exchange.hpp"

#include "base/tuning.hpp"

#include <bit>

namespace gridtally::sweep {
namespace {

// A chunk for each rank, with its states of this one. `shape` has the limbs and the sender's tag.
std::vector<Chunk> dealt(const Layer& layer, const Chunk& chunk, std::span<const u32> owners,
                         const Layer& shape, const WideKey& tag, int ranks) {
  std::vector<Index> sizes(ranks);
  for (const u32 owner : owners) ++sizes[owner];
  std::vector<Chunk> hands(ranks);
  for (int rank = 0; rank < ranks; ++rank) hands[rank] = shape.new_chunk(sizes[rank]);
  const int words = layer.words, limbs = shape.limbs, own_limbs = layer.limbs;
  std::ranges::fill(sizes, 0);
  for (Index i = 0; i < chunk.size; ++i) {
    Chunk& hand = hands[owners[i]];
    const Index place = sizes[owners[i]]++;
    u64* const key = &hand.data[place * words];
    u64* const count = &hand.data[hand.size * words + place * limbs];
    const u64* const own = layer.count_at(chunk, i);
    if (words == 1 && limbs == 1) {  // the usual case, in which loops would cost most of the time
      *key = chunk.data[i] | tag.words[0];
      *count = *own;
      continue;
    }
    for (int w = 0; w < words; ++w) key[w] = chunk.data[i * words + w] | tag.words[w];
    for (int l = 0; l < limbs; ++l) count[l] = l < own_limbs ? own[l] : 0;
  }
  return hands;
}

// A chunk travels as its size and then its data.
void pack(const Layer& shape, const Chunk& chunk, Cluster::Words& message) {
  message.push_back(chunk.size);
  message.insert(message.end(), chunk.data.get(),
                 chunk.data.get() + chunk.size * (shape.words + shape.limbs));
}

void unpack(const Layer& shape, std::span<const u64> message, std::vector<Chunk>& chunks) {
  while (!message.empty()) {
    const Chunk& chunk = chunks.emplace_back(shape.new_chunk(static_cast<Index>(message[0])));
    const Index words = chunk.size * (shape.words + shape.limbs);
    std::copy_n(&message[1], words, chunk.data.get());
    message = message.subspan(1 + words);
  }
}

}  // namespace

int rank_bits(const Cluster& cluster) { return std::bit_width<u32>(cluster.size() - 1); }

Owners spread_by_key(int words, int ranks) {
  return [words, ranks](const Chunk& chunk, std::span<u32> owners) {
    for (Index i = 0; i < chunk.size; ++i)
      owners[i] = rank_of_key(&chunk.data[i * words], words, ranks);
  };
}

Layer exchange(Layer layer, int bits, const Owners& owners, const StepOptions& options,
               u64& bytes_sent, Context& context) {
  Cluster& cluster = *context.cluster();
  // A move for each sender, and one slide that leaves the keys' own bits where they are.
  const WideKey own_bits = WideKey{{1}}.shifted(bits) - WideKey{{1}};
  Step untag{.slides = {{own_bits, 0}}};
  for (int rank = 0; rank < cluster.size(); ++rank) {
    const WideKey tag = WideKey{{static_cast<u64>(rank)}}.shifted(bits);
    untag.moves.push_back({.needs = {~own_bits, tag}, .delta = WideKey() - tag});
  }
  Layer arrived{layer.words, 1, static_cast<int>(cluster.most(layer.count_bits))};
  arrived.limbs = ceil_div(arrived.count_bits, 64);
  const Index round_words = tuning().sweep.exchange_words;
  const int self = cluster.rank();
  std::vector<std::vector<Chunk>> from_each(cluster.size());
  std::vector<u32> ranks;
  // All ranks take part in every round, until the one with the most to send has done.
  for (auto chunk = layer.chunks.begin(); cluster.most(layer.chunks.end() - chunk) > 0;) {
    std::vector<Cluster::Words> to_each(cluster.size());
    for (Index words = 0; chunk != layer.chunks.end() && words < round_words; ++chunk) {
      ranks.resize(chunk->size);
      owners(*chunk, ranks);
      std::vector<Chunk> hands =
          dealt(layer, *chunk, ranks, arrived, untag.moves[self].needs.match, cluster.size());
      for (int rank = 0; rank < cluster.size(); ++rank)
        if (hands[rank].size > 0 && rank != self) pack(arrived, hands[rank], to_each[rank]);
      if (hands[self].size > 0) from_each[self].push_back(std::move(hands[self]));
      words += chunk->size * (layer.words + arrived.limbs);
      chunk->data.reset();
    }
    for (const Cluster::Words& message : to_each) bytes_sent += sizeof(u64) * message.size();
    const std::vector<Cluster::Words> messages = cluster.exchange(to_each);
    for (int rank = 0; rank < cluster.size(); ++rank)
      unpack(arrived, messages[rank], from_each[rank]);
  }
  for (auto& chunks : from_each) std::ranges::move(chunks, std::back_inserter(arrived.chunks));
  return advance(arrived, untag, options, context);
}

}  // namespace gridtally::sweep
