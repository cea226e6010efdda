// Each dark cell has a price, and a site's excess is 1 less the prices of the dark cells that it
// lights. The lamps still needed are at least the sum of the prices and of the negative excesses,
// as in engine/solvers/relaxation.hpp. A node takes its parent's prices, and improves them by a few
// subgradient steps (Beasley, Naval Res. Logist. 37, 1990). All of it is in whole numbers.
//
// A site whose excess would take the bound past the limit is dropped. The node then branches on the
// dark cell that has the fewest sites left.
#include "family/light/optimum/branching.hpp"

#include "base/pace.hpp"

#include <deque>

namespace gridtally::light {
namespace {

constexpr i64 kOneLamp = 1 << 20;

// What is left to decide. Its dark cells are numbered afresh.
struct Node {
  std::vector<u32> sites;
  Adjacency lights;           // by place in `sites`
  std::vector<i64> prices;    // by dark cell
  std::vector<i64> excess;    // by place, under those prices
  std::vector<u8> is_barred;  // by place
};

class Brancher {
 public:
  Brancher(const Network& network, double seconds, Context& context)
      : clashes_(network.clashes), pace_(context), visits_left_(seconds / kSecondsPerVisit) {
    Node& root = nodes_.emplace_back();
    root.sites.resize(network.sites.size());
    std::iota(root.sites.begin(), root.sites.end(), 0);
    root.lights = network.lights;
    root.prices.resize(network.dark.size());
  }

  Branched seek(Index most_lamps) {
    if (visit(0, most_lamps)) return {.lamps = taken_};
    return {.is_exhausted = visits_left_ >= 0};
  }

 private:
  static constexpr double kSecondsPerVisit = 2e-9;

  // Sets the excesses, and by dark cell, 1 less the sites with a negative excess that light it.
  i64 evaluate(Node& node, std::span<const i64> prices) {
    i64 bound = std::reduce(prices.begin(), prices.end());
    slopes_.assign(prices.size(), 1);
    node.excess.resize(node.sites.size());
    for (Index place = 0; place < node.lights.size(); ++place) {
      i64 excess = kOneLamp;
      for (const u32 cell : node.lights[place]) excess -= prices[cell];
      node.excess[place] = excess;
      if (excess >= 0) continue;
      bound += excess;
      for (const u32 cell : node.lights[place]) --slopes_[cell];
    }
    visits_left_ -= node.lights.targets.size() + 4 * (node.sites.size() + prices.size());
    return bound;
  }

  // Leaves the node with the best prices that it met, and returns their bound.
  i64 improve_prices(Node& node, i64 limit, int steps) {
    // Each step keeps some of the last one's direction, so that they do not zigzag.
    constexpr double kKept = 0.7, kShrinking = 0.85;
    trial_ = node.prices;
    direction_.assign(trial_.size(), 0);
    i64 best = INT64_MIN;
    double boldness = 1;
    for (int step = 0; step < steps; ++step) {
      pace_.spend(std::ssize(node.lights.targets) + std::ssize(trial_));
      const i64 bound = evaluate(node, trial_);
      if (bound > limit) return bound;
      if (bound > best) node.prices = trial_;
      boldness *= bound > best ? 1 : kShrinking;
      best = std::max(best, bound);
      double length = 0;
      for (std::size_t cell = 0; cell < trial_.size(); ++cell) {
        const double way = kKept * direction_[cell] + slopes_[cell];
        direction_[cell] = trial_[cell] == 0 && way < 0 ? 0 : way;
        length += direction_[cell] * direction_[cell];
      }
      const double size = boldness * (limit + kOneLamp / 4.0 - bound) / std::max(length, 1.0);
      for (std::size_t cell = 0; cell < trial_.size(); ++cell)
        trial_[cell] = std::clamp<double>(trial_[cell] + size * direction_[cell], 0, kOneLamp);
    }
    return evaluate(node, node.prices);
  }

  // The places of the sites that light the dark cell which has fewest, the likeliest first.
  std::vector<u32> branches_of(const Node& node) {
    slopes_.assign(node.prices.size(), 0);
    for (Index place = 0; place < node.lights.size(); ++place)
      for (const u32 cell : node.lights[place]) slopes_[cell] += node.is_barred[place] != 0 ? 0 : 1;
    u32 tightest = 0;
    const auto rank = [&](u32 cell) { return std::pair(slopes_[cell], -node.prices[cell]); };
    for (u32 cell = 1; cell < slopes_.size(); ++cell)
      if (rank(cell) < rank(tightest)) tightest = cell;
    std::vector<u32> places;
    for (u32 place = 0; place < node.sites.size(); ++place)
      if (node.is_barred[place] == 0 && std::ranges::binary_search(node.lights[place], tightest))
        places.push_back(place);
    std::ranges::stable_sort(places, {}, [&](u32 place) { return node.excess[place]; });
    return places;
  }

  void make_child(const Node& node, u32 taken, Node& child) {
    constexpr u32 kLit = UINT32_MAX;
    numbers_.assign(node.prices.size(), 0);
    for (const u32 cell : node.lights[taken]) numbers_[cell] = kLit;
    child.prices.clear();
    for (std::size_t cell = 0; cell < numbers_.size(); ++cell) {
      if (numbers_[cell] == kLit) continue;
      numbers_[cell] = child.prices.size();
      child.prices.push_back(node.prices[cell]);
    }
    child.sites.clear();
    child.lights.starts.resize(1);
    child.lights.targets.clear();
    const std::span<const u32> clashing = clashes_[node.sites[taken]];
    for (u32 place = 0; place < node.sites.size(); ++place) {
      if (node.is_barred[place] != 0 || std::ranges::binary_search(clashing, node.sites[place]))
        continue;
      for (const u32 cell : node.lights[place])
        if (numbers_[cell] != kLit) child.lights.targets.push_back(numbers_[cell]);
      if (child.lights.targets.size() == child.lights.starts.back()) continue;
      child.lights.end_vertex();
      child.sites.push_back(node.sites[place]);
    }
    visits_left_ -= 3.0 * node.lights.targets.size();
  }

  // Whether a placement was found. Otherwise the node is exhausted, unless the visits have run out.
  bool visit(std::size_t depth, Index lamps_left) {
    constexpr int kStepsAtTheRoot = 300, kSteps = 25;
    Node& node = nodes_[depth];
    if (node.prices.empty()) return lamps_left >= 0;
    if (lamps_left <= 0 || visits_left_ < 0) return false;
    const i64 limit = lamps_left * kOneLamp;
    i64 bound = improve_prices(node, limit, depth == 0 ? kStepsAtTheRoot : kSteps);
    if (bound > limit) return false;
    node.is_barred.clear();
    for (const i64 excess : node.excess) node.is_barred.push_back(bound + excess > limit ? 1 : 0);
    if (nodes_.size() == depth + 1) nodes_.emplace_back();
    for (const u32 place : branches_of(node)) {
      if (bound + std::max<i64>(node.excess[place], 0) > limit) break;
      make_child(node, place, nodes_[depth + 1]);
      taken_.push_back(node.sites[place]);
      if (visit(depth + 1, lamps_left - 1)) return true;
      taken_.pop_back();
      // The later branches do without this site, and so without what it took off the bound.
      node.is_barred[place] = 1;
      bound -= std::min<i64>(node.excess[place], 0);
    }
    return false;
  }

  const Adjacency& clashes_;
  Pace pace_;
  double visits_left_;
  std::deque<Node> nodes_;  // by depth
  std::vector<u32> taken_;
  // By dark cell, of the node in hand.
  std::vector<i64> trial_;
  std::vector<i32> slopes_;
  std::vector<double> direction_;
  std::vector<u32> numbers_;
};

}  // namespace

Branched seek_by_branching(const Network& network, Index most_lamps, double seconds,
                           Context& context) {
  return Brancher(network, seconds, context).seek(most_lamps);
}

}  // namespace gridtally::light
