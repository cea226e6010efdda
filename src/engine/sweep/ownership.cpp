// The lowest bits of some items sort the states into buckets. A sample shows how full each is, and
// they are dealt to the ranks, fullest first. More items give an evener deal that lasts less long.
#include "engine/sweep/ownership.hpp"

#include "base/tuning.hpp"

#include <numeric>

namespace gridtally::sweep {
namespace {

constexpr Index kFarthestLook = 64, kMostOwningItems = 14, kSampledForOwners = 4096;

struct Idle {
  int place;
  Index until;  // the step that next changes it
};

// The longest idle first. Those that the next step changes are left out.
std::vector<Idle> idle_items(std::span<const Schedule::Slot> slots, const Rule& rule, Index step) {
  const Index end = std::min(rule.steps, step + kFarthestLook);
  std::map<u32, Index> changed;
  for (Index later = step; later < end; ++later)
    for (const Move& move : rule.moves(later, false)) {
      for (const Term& term : move.adds) changed.emplace(term.item, later);
      for (const u32 item : move.forgets) changed.emplace(item, later);
    }
  std::vector<Idle> idle;
  for (const Schedule::Slot& slot : slots)
    if (const Index until = changed.emplace(slot.item, end).first->second; until > step)
      idle.push_back({slot.place, until});
  std::ranges::stable_sort(idle, std::greater(), &Idle::until);
  idle.resize(std::min(std::ssize(idle), kMostOwningItems));
  return idle;
}

void find_buckets(const u64* keys, int words, std::span<const Idle> items, std::span<u32> buckets) {
  std::ranges::fill(buckets, 0);
  for (std::size_t bit = 0; bit < items.size(); ++bit) {
    const u64* const word = keys + items[bit].place / 64;
    const int shift = items[bit].place % 64;
    for (std::size_t i = 0; i < buckets.size(); ++i)
      buckets[i] |= (word[i * words] >> shift & 1) << bit;
  }
}

// Of all ranks' states, one in about `gap`.
std::vector<u64> sampled_buckets(const Layer& layer, std::span<const Idle> items, Index gap,
                                 Cluster& cluster) {
  Cluster::Words own(u64{1} << items.size());
  Random random(0);  // an even gap would keep time with the keys' low bits
  Index next = 0;
  for (const Chunk& chunk : layer.chunks) {
    for (u32 bucket = 0; next < chunk.size; next += 1 + static_cast<Index>(random.below(2 * gap))) {
      find_buckets(&chunk.data[next * layer.words], layer.words, items, {&bucket, 1});
      ++own[bucket];
    }
    next -= chunk.size;
  }
  std::vector<u64> sizes(own.size());
  for (const Cluster::Words& each : cluster.gather(own))
    std::ranges::transform(sizes, each, sizes.begin(), std::plus());
  return sizes;
}

// By bucket of the first so many items: its rank. Nothing if one rank would have too much.
std::optional<std::vector<u32>> deal_buckets(std::span<const u64> finest, Index items, int ranks) {
  constexpr double kMostOverMean = 1.06;
  std::vector<u64> sizes(u64{1} << items), loads(ranks);
  for (std::size_t bucket = 0; bucket < finest.size(); ++bucket)
    sizes[bucket % sizes.size()] += finest[bucket];
  std::vector<u32> order(sizes.size()), owners(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](u32 bucket) { return sizes[bucket]; });
  for (const u32 bucket : order) {
    owners[bucket] = std::ranges::min_element(loads) - loads.begin();
    loads[owners[bucket]] += sizes[bucket];
  }
  const double total = std::reduce(loads.begin(), loads.end());
  if (static_cast<double>(std::ranges::max(loads)) * ranks > kMostOverMean * total) return {};
  return owners;
}

}  // namespace

Ownership choose_owners(const Layer& layer, std::span<const Schedule::Slot> slots, const Rule& rule,
                        Index step, Cluster& cluster) {
  if (const auto states = static_cast<Index>(cluster.most(layer.states()));
      states >= tuning().sweep.owned_states) {
    std::vector<Idle> items = idle_items(slots, rule, step);
    const auto sizes = sampled_buckets(layer, items, 1 + states / kSampledForOwners, cluster);
    for (Index count = 1; count <= std::ssize(items); ++count) {
      auto owners = deal_buckets(sizes, count, cluster.size());
      if (!owners) continue;
      items.resize(count);
      return {[items, of_bucket = *owners, words = layer.words](const Chunk& chunk,
                                                                std::span<u32> ranks) {
                find_buckets(chunk.data.get(), words, items, ranks);
                for (u32& rank : ranks) rank = of_bucket[rank];
              },
              items.back().until};
    }
  }
  return {spread_by_key(layer.words, cluster.size()), step + 1};
}

}  // namespace gridtally::sweep
