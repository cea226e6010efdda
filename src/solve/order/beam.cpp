// A beam search over sets of finished items. Finishing an item takes all its remaining steps, which
// brings their other items onto the frontier. Each level finishes one more item in every way, and
// keeps the `breadth` sets whose frontiers have been narrowest so far.
//
// For n items it takes time in breadth n^2, and memory in breadth n.
#include "solve/order/beam.hpp"

#include "arith/random.hpp"

#include <bit>
#include <unordered_map>
#include <unordered_set>

namespace gridtally::cover {
namespace {

using Bits = std::vector<u64>;

bool has(const Bits& bits, u32 i) { return (bits[i / 64] >> i % 64 & 1) != 0; }
void put(Bits& bits, u32 i) { bits[i / 64] |= u64{1} << i % 64; }

class Beam {
 public:
  // `around` has each item's neighbours, and the item itself.
  Beam(std::vector<std::vector<u32>> around, double base)
      : around_(std::move(around)), size_(std::ssize(around_)) {
    for (Index width = 0; width <= size_; ++width)
      powers_.push_back(std::min(std::pow(base, width), 1e200));
  }

  std::vector<u32> run(std::size_t breadth, Context& context) {
    std::vector<State> states{{Bits(size_ / 64 + 1), Bits(size_ / 64 + 1)}};
    std::vector<std::vector<std::pair<u32, u32>>> history;  // each state's parent and item
    std::vector<Offer> offers;
    for (Index level = 0; level < size_; ++level) {
      context.check();
      offers.clear();
      for (u32 s = 0; s < states.size(); ++s) make_offers(states[s], s, offers);
      const auto last = offers.begin() + std::min(offers.size(), 4 * breadth);
      std::nth_element(offers.begin(), last - 1, offers.end());
      std::sort(offers.begin(), last);
      std::vector<State> next;
      std::unordered_set<u64> taken;
      history.emplace_back();
      for (auto offer = offers.begin(); offer != last && next.size() < breadth; ++offer) {
        if (!taken.insert(offer->hash).second) continue;
        State& state = next.emplace_back(states[offer->parent]);
        put(state.done, offer->item);
        for (const u32 other : around_[offer->item]) put(state.seen, other);
        state.width = offer->width;
        state.cost = offer->cost;
        state.hash = offer->hash;
        history.back().emplace_back(offer->parent, offer->item);
      }
      states = std::move(next);
    }
    std::vector<u32> order(size_);
    for (Index level = size_ - 1, at = 0; level >= 0; at = history[level--][at].first)
      order[level] = history[level][at].second;
    return order;
  }

 private:
  struct State {
    Bits done, seen;
    Index width = 0;
    double cost = 0;
    u64 hash = 0;
  };
  struct Offer {
    double score, cost;
    u64 hash;
    u32 parent, item, width;
    bool operator<(const Offer& other) const {
      return std::tie(score, hash, parent) < std::tie(other.score, other.hash, other.parent);
    }
  };

  void make_offers(const State& state, u32 index, std::vector<Offer>& offers) const {
    constexpr double kStepsAhead = 12;  // a wide frontier stays wide for a while
    const std::size_t first = offers.size();
    Bits near = state.seen;
    for (std::size_t word = 0; word < near.size(); ++word)
      for (u64 open = state.seen[word] & ~state.done[word]; open != 0; open &= open - 1)
        for (const u32 other : around_[64 * word + std::countr_zero(open)]) put(near, other);
    // From an empty frontier, any item may be the next.
    for (u32 item = 0; item < size_ && state.width == 0; ++item) put(near, item);
    for (std::size_t word = 0; word < near.size(); ++word)
      for (u64 open = near[word] & ~state.done[word]; open != 0; open &= open - 1) {
        const u32 item = 64 * word + std::countr_zero(open);
        const u32 fresh = std::ranges::count_if(around_[item],
                                                [&](u32 other) { return !has(state.seen, other); });
        const u32 width = state.width + fresh - 1;
        const double cost = state.cost + powers_[width + 1];
        // An item that widens nothing is always worth finishing now.
        if (fresh <= 1 && has(state.seen, item)) offers.resize(first);
        offers.push_back({cost + kStepsAhead * powers_[width + 1], cost,
                          state.hash ^ scramble(item + 1), index, item, width});
        if (fresh <= 1 && has(state.seen, item)) return;
      }
  }

  std::vector<std::vector<u32>> around_;
  Index size_;
  std::vector<double> powers_;
};

}  // namespace

std::vector<u32> beam_order(const Adjacency& steps, double base, std::size_t breadth,
                            Context& context) {
  std::unordered_map<u32, u32> local;  // the items, numbered from 0
  std::vector<std::vector<u32>> around;
  for (u32 step = 0; step < steps.size(); ++step) {
    for (const u32 item : steps[step]) local.emplace(item, local.size());
    around.resize(local.size());
    for (const u32 item : steps[step])
      for (const u32 other : steps[step]) around[local[item]].push_back(local[other]);
  }
  for (auto& list : around) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  const std::vector<u32> items = Beam(std::move(around), base).run(breadth, context);
  std::vector<u32> rank(items.size());
  for (u32 i = 0; i < items.size(); ++i) rank[items[i]] = i;

  // A step is taken when the first of its items is finished.
  std::vector<u32> order(steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](u32 step) {
    std::pair<u32, u32> ends{UINT32_MAX, 0};
    for (const u32 item : steps[step])
      ends = {std::min(ends.first, rank[local[item]]), std::max(ends.second, rank[local[item]])};
    return ends;
  });
  return order;
}

}  // namespace gridtally::cover
