// Fewer lamps, by swaps under weights (Gao, Yao, Weise and Li, Eur. J. Oper. Res. 246, 2015).
//
// It holds one lamp less than the best placement. Each step takes out the lamp that is least
// missed, and puts one where it does most for some dark cell. Then every cell that is still dark
// gains weight, so that in the end it is lit at the expense of others. Once none is dark, that is
// the new best.
#include "arith/random.hpp"
#include "family/light/optimum/local_search.hpp"

namespace gridtally::light {
namespace {

constexpr u32 kNoSite = UINT32_MAX;
// A step adds 1. From a lower start, the first steps would tear up a good greedy placement.
constexpr i64 kFirstWeight = 100;

// Numbers below a bound, of which any can be put in or taken out at once.
class Subset {
 public:
  explicit Subset(Index bound) : place_of_(bound, kNoSite) {}

  const std::vector<u32>& members() const { return members_; }
  bool has(u32 number) const { return place_of_[number] != kNoSite; }
  u32 any(Random& random) const { return members_[random.below(members_.size())]; }
  void insert(u32 number) {
    place_of_[number] = members_.size();
    members_.push_back(number);
  }
  void erase(u32 number) {
    members_[place_of_[number]] = members_.back();
    place_of_[members_.back()] = place_of_[number];
    members_.pop_back();
    place_of_[number] = kNoSite;
  }

 private:
  std::vector<u32> members_, place_of_;
};

class WeightedSwaps final : public LocalSearch {
 public:
  explicit WeightedSwaps(const Network& network)
      : lights_(network.lights),
        clashes_(network.clashes),
        lighters_(lights_.reversed(std::ssize(network.dark))),
        lamps_(lights_.size()),
        dark_(lighters_.size()),
        cells_(lighters_.size()),
        score_(lights_.size()),
        changed_(lights_.size()),
        blockers_(lights_.size()),
        blocked_by_(lights_.size()) {
    for (u32 cell = 0; cell < cells_.size(); ++cell) dark_.insert(cell);
    for (u32 site = 0; site < score_.size(); ++site)
      score_[site] = kFirstWeight * std::ssize(lights_[site]);
    for (u32 cell = 0; cell < cells_.size(); ++cell)
      if (const u32 site = dark_.has(cell) ? best_for(cell, 0) : kNoSite; site != kNoSite)
        put(site);
    keep_if_lit();
  }

  void work(double seconds) override {
    constexpr double kSecondsPerVisit = 1.2e-9;
    const double end = static_cast<double>(visits_) + seconds / kSecondsPerVisit;
    while (static_cast<double>(visits_) < end && !(best_ && best_->size() <= 1)) step();
  }

 private:
  struct Light {
    i64 weight = kFirstWeight;
    u32 lamps = 0;
    u32 mixed = 0;  // the XOR of those lamps' sites, which names the lamp where there is one
  };

  void add_to_lighters(u32 cell, i64 weight) {
    for (const u32 site : lighters_[cell]) score_[site] += weight;
    visits_ += std::ssize(lighters_[cell]);
  }

  // A lamp's loss is what its site's gain was, and the other way round.
  void put(u32 site) {
    const i64 own = score_[site];
    for (const u32 cell : lights_[site]) {
      Light& light = cells_[cell];
      if (light.lamps == 0) {
        dark_.erase(cell);
        add_to_lighters(cell, -light.weight);
      }
      if (light.lamps == 1) score_[light.mixed] -= light.weight;
      ++light.lamps;
      light.mixed ^= site;
    }
    lamps_.insert(site);
    note_change(site, own, 1);
  }

  void take(u32 site) {
    const i64 own = score_[site];
    for (const u32 cell : lights_[site]) {
      Light& light = cells_[cell];
      --light.lamps;
      light.mixed ^= site;
      if (light.lamps == 1) score_[light.mixed] += light.weight;
      if (light.lamps == 0) {
        dark_.insert(cell);
        add_to_lighters(cell, light.weight);
      }
    }
    lamps_.erase(site);
    note_change(site, own, -1);
  }

  void note_change(u32 site, i64 score, i32 lamps) {
    constexpr Index kVisitsPerCell = 6, kVisitsPerChange = 40;
    score_[site] = score;
    changed_[site] = ++changes_;
    for (const u32 other : clashes_[site]) {
      blockers_[other] += lamps;
      blocked_by_[other] ^= site;
    }
    visits_ +=
        kVisitsPerChange + kVisitsPerCell * std::ssize(lights_[site]) + std::ssize(clashes_[site]);
  }

  // Among the sites that light the cell and that at most so many lamps clash with: the one that
  // gains most, and of those the one that has been left alone longest.
  u32 best_for(u32 cell, i32 most_blockers) {
    u32 best = kNoSite;
    std::pair<i64, i64> highest{INT64_MIN, 0};
    for (const u32 site : lighters_[cell]) {
      if (blockers_[site] > most_blockers || site == last_taken_) continue;
      const i64 lost = blockers_[site] == 0 ? 0 : score_[blocked_by_[site]];
      if (const std::pair merit(score_[site] - lost, -changed_[site]); merit > highest) {
        highest = merit;
        best = site;
      }
    }
    visits_ += 3 * std::ssize(lighters_[cell]);
    return best;
  }

  // Of many lamps it looks at a sample.
  u32 least_missed(u32 spared) {
    constexpr Index kSampled = 500;
    const std::vector<u32>& lamps = lamps_.members();
    const bool samples = std::ssize(lamps) > 4 * kSampled;
    const Index looks = samples ? kSampled : std::ssize(lamps);
    u32 best = lamps[0];
    std::pair<i64, i64> lowest{INT64_MAX, 0};
    for (Index i = 0; i < looks; ++i) {
      const u32 site = samples ? lamps_.any(random_) : lamps[i];
      if (const std::pair loss(score_[site], changed_[site]); site != spared && loss < lowest) {
        lowest = loss;
        best = site;
      }
    }
    visits_ += (samples ? 6 : 2) * looks;
    return best;
  }

  void keep_if_lit() {
    if (!dark_.members().empty()) return;
    for (const u32 site : std::vector(lamps_.members()))
      if (score_[site] == 0) take(site);
    best_ = lamps_.members();
    visits_ += 4 * std::ssize(lamps_.members());
  }

  void step() {
    last_taken_ = kNoSite;
    // One is put back below.
    while (best_ && lamps_.members().size() + 2 > best_->size()) {
      last_taken_ = least_missed(last_put_);
      take(last_taken_);
    }
    if (!dark_.members().empty()) light_up(dark_.any(random_));
    for (const u32 cell : dark_.members()) {
      ++cells_[cell].weight;
      add_to_lighters(cell, 1);
    }
    keep_if_lit();
  }

  // The lamps that clash with the new one go.
  void light_up(u32 cell) {
    last_put_ = best_for(cell, 1);
    if (last_put_ == kNoSite) last_put_ = lighters_[cell][random_.below(lighters_[cell].size())];
    for (const u32 other : clashes_[last_put_])
      if (blockers_[last_put_] > 0 && lamps_.has(other)) take(other);
    put(last_put_);
  }

  const Adjacency &lights_, &clashes_;
  const Adjacency lighters_;  // by dark cell: the sites that light it
  Subset lamps_, dark_;
  std::vector<Light> cells_;
  // By site.
  std::vector<i64> score_;       // the weight that a lamp there would light, or alone lights
  std::vector<i64> changed_;     // when it last did
  std::vector<i32> blockers_;    // the lamps that clash with it
  std::vector<u32> blocked_by_;  // the XOR of their sites
  u32 last_put_ = kNoSite, last_taken_ = kNoSite;
  i64 changes_ = 0, visits_ = 0;
  Random random_{1};
};

}  // namespace

std::unique_ptr<LocalSearch> search_for_fewest(const Network& network) {
  return std::make_unique<WeightedSwaps>(network);
}

}  // namespace gridtally::light
