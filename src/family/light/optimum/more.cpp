// More lamps that keep apart, by letting them wander.
//
// A lamp may move to a site that it alone blocks. That loses nothing, and now and then it frees a
// site, which gets a new lamp. Seldom, two lamps give way to one, so that a jam can come loose.
#include "arith/random.hpp"
#include "family/light/optimum/local_search.hpp"

namespace gridtally::light {
namespace {

class Wandering final : public LocalSearch {
 public:
  explicit Wandering(const Network& network)
      : clashes_(network.clashes), has_lamp_(clashes_.size()), blockers_(clashes_.size()) {
    for (u32 site = 0; site < clashes_.size(); ++site) put_if_free(site);
    keep_if_best();
  }

  void work(double seconds) override {
    constexpr double kSecondsPerVisit = 1.5e-9;
    constexpr Index kVisitsPerTry = 8;
    // About one loss at a time, however large the network is.
    const u64 tries_per_loss = 50 + clashes_.size() / 4;
    const double end = static_cast<double>(visits_) + seconds / kSecondsPerVisit;
    for (; static_cast<double>(visits_) < end; visits_ += kVisitsPerTry) {
      const u32 site = random_.below(clashes_.size());
      const bool loses = blockers_[site] == 2 && random_.below(tries_per_loss) == 0;
      if (loses) keep_if_best();
      if (loses || blockers_[site] == 1) move_to(site);
    }
    keep_if_best();
  }

 private:
  void set(u32 site, bool has_lamp) {
    const i32 change = has_lamp ? 1 : -1;
    has_lamp_[site] = has_lamp ? 1 : 0;
    lamps_ += change;
    for (const u32 other : clashes_[site]) blockers_[other] += change;
    visits_ += 2 * std::ssize(clashes_[site]);
  }

  void put_if_free(u32 site) {
    if (blockers_[site] == 0 && has_lamp_[site] == 0) set(site, true);
  }

  void move_to(u32 site) {
    left_.clear();
    for (const u32 other : clashes_[site])
      if (has_lamp_[other] != 0) left_.push_back(other);
    for (const u32 other : left_) set(other, false);
    set(site, true);
    for (const u32 other : left_)
      for (const u32 near : clashes_[other]) put_if_free(near);
  }

  void keep_if_best() {
    if (best_ && std::ssize(*best_) >= lamps_) return;
    std::vector<u32>& sites = best_.emplace();
    for (u32 site = 0; site < clashes_.size(); ++site)
      if (has_lamp_[site] != 0) sites.push_back(site);
    visits_ += clashes_.size();
  }

  const Adjacency& clashes_;
  std::vector<u8> has_lamp_;
  std::vector<i32> blockers_;  // by site: the lamps that clash with it
  std::vector<u32> left_;      // by the move in hand
  Index lamps_ = 0;
  i64 visits_ = 0;
  Random random_{1};
};

}  // namespace

std::unique_ptr<LocalSearch> search_for_most(const Network& network) {
  return std::make_unique<Wandering>(network);
}

}  // namespace gridtally::light
