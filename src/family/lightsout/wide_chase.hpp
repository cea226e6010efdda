// Chasing the lights, for any reach.
//
// The cells are taken in turn. Of the presses that change a cell and are not settled yet, the last
// is forced by that cell's light, and the others become unknowns. A cell that has no such press
// left is a residual. For a king, the unknowns are the first row and the first column:
//
//     ? ? ? ?      . . . !      ? is unknown, and v is forced by the cell above it to the left
//     ? v v v      . . . !      ! is a residual
//     ? v v v      ! ! ! !
//
// There are as many cells as presses, so the system is square. Time: one pass over the reaches.
// Memory: a value for each cell.
#pragma once

#include "base/adjacency.hpp"

#include <algorithm>

namespace gridtally::lightsout {

class WideChase {
 public:
  // `reaching` is as from presses_reaching, and `order` has every place once.
  WideChase(const Adjacency& reaching, std::span<const u32> order) : places_(reaching.size()) {
    std::vector<u32> turn_of(places_);
    for (u32 turn = 0; turn < order.size(); ++turn) turn_of[order[turn]] = turn;
    std::vector<bool> is_settled(places_);
    std::vector<u32> presses;
    for (const u32 cell : order) {
      if (reaching[cell].empty()) continue;
      presses.assign(reaching[cell].begin(), reaching[cell].end());
      const auto is_done = [&](u32 press) -> bool { return is_settled[press]; };
      const std::span<u32> open(std::partition(presses.begin(), presses.end(), is_done),
                                presses.end());
      std::ranges::sort(open, {}, [&](u32 press) { return turn_of[press]; });
      for (const u32 press : open) is_settled[press] = true;
      const bool forces = !open.empty();
      if (forces) unknowns_.insert(unknowns_.end(), open.begin(), open.end() - 1);
      steps_.push_back({cell, forces ? presses.back() : kResidual});
      others_.add_vertex(std::span(presses).first(presses.size() - (forces ? 1 : 0)));
    }
  }

  Index size() const { return std::ssize(unknowns_); }
  Index links() const { return std::ssize(others_.targets); }

  // As Chase::residuals.
  template <class Lanes, class Unknown, class PlusLight, class Press>
  std::vector<typename Lanes::Value> residuals(const Lanes& lanes, Unknown unknown,
                                               PlusLight plus_light, Press press) const {
    using Value = typename Lanes::Value;
    std::vector<Value> times(places_), found;
    for (Index i = 0; i < size(); ++i) times[unknowns_[i]] = unknown(i);
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      Value light = plus_light(Value{}, steps_[s].cell);
      for (const u32 other : others_[s]) light = lanes.add(light, times[other]);
      if (steps_[s].forced == kResidual)
        found.push_back(light);
      else
        times[steps_[s].forced] = lanes.negate(light);
    }
    for (const Step& step : steps_) press(step.cell, times[step.cell]);
    return found;
  }

 private:
  static constexpr u32 kResidual = UINT32_MAX;
  struct Step {
    u32 cell;
    u32 forced;  // the press that it forces
  };

  Index places_;
  std::vector<u32> unknowns_;
  std::vector<Step> steps_;
  Adjacency others_;  // by step: the presses that change its cell, but for the forced one
};

}  // namespace gridtally::lightsout
