// Pruning for the sweep. An item that must be met, beside an option that is being taken, needs one
// of its later options. If a few items that are met already would block them all, the move is
// barred wherever those are met. With dominoes, `?` is lost if `*` is laid while both `1` are met:
//
//     # # * *
//     # 1 ? 1          and the cell below `?` is a wall
#pragma once

#include "engine/sweep/cover/marks.hpp"
#include "engine/sweep/rule.hpp"

namespace gridtally::cover {

class DeadEnds {
 public:
  // All three must outlive this. `read_every` is that of Pruning.
  DeadEnds(const Cover& cover, const Steps& steps, const Marks& marks, Index read_every);

  // Adds to the patterns that bar a move which takes this option at this step. With kNone it takes
  // none, and the neighbours of the step's own item are at risk.
  void bar(u32 step, u32 option, sweep::Move& move) const;

 private:
  std::vector<u32> items_at_risk(u32 step, std::span<const u32> taken) const;
  // For each later option of `bare` that fits beside `taken`: the items that could block it, as
  // bits that stand for places in `named`.
  void find_risks(u32 step, u32 bare, std::span<const u32> taken, std::vector<u32>& named,
                  std::vector<u64>& risks) const;

  const Cover& cover_;
  const Steps& steps_;
  const Marks& marks_;
  Index read_every_;
  Adjacency meeting_;  // by item: its options, as places among all the steps' options
};

}  // namespace gridtally::cover
