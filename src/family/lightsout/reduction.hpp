// Lights Out as a small square system. Its unknowns fix every press, and its residuals must be 0.
#pragma once

#include <gridtally/lightsout.hpp>

#include "family/lightsout/chase.hpp"
#include "family/lightsout/wide_chase.hpp"
#include "lattice/segment_equations.hpp"

namespace gridtally::lightsout {

// By place: the places that its press changes. For neighbours and lines it shares no code with the
// reductions.
Adjacency reached_from_each(const Lights& lights, const Options& options, Context& context);

// The lights must outlive it.
class Reduction {
 public:
  // Called with an unknown, and the residuals of a dark board when that one is 1 and the others 0.
  using EmitColumn = std::function<void(Index, std::span<const u32>)>;

  // For neighbours, the chase, which goes down the rows, so the caller makes the board tall. For
  // lines, the segment equations.
  Reduction(const Lights& lights, Reach reach, bool wraps_across, bool wraps_down);

  Reduction(const Lights& lights, WideChase chase);

  // No reduction at all: the unknowns are the presses, and the residuals the cells. Without
  // `reached`, by place, it gives only the presses.
  Reduction(const Lights& lights, Adjacency reached);

  Index size() const { return size_; }
  // With `lit`, from the board's states; otherwise from all 0. Fills `presses` if it is given.
  std::vector<u32> residuals(std::span<const u32> unknowns, int states, bool lit,
                             Lights* presses) const;
  // The system's matrix. Emits from any thread.
  void for_each_column(int states, Context& context, const EmitColumn& emit) const;
  double seconds_for_columns(int states) const;
  // Of a pass, on one thread.
  double bytes() const;

 private:
  template <class Lanes, class Unknown, class PlusLight, class Press>
  std::vector<typename Lanes::Value> evaluate(const Lanes& lanes, Unknown unknown,
                                              PlusLight plus_light, Press press) const;
  template <class Lanes>
  void columns_in_batches(const Lanes& lanes, Context& context, const EmitColumn& emit) const;
  void columns_from_the_first(const Chase& chase, int states, Context& context,
                              const EmitColumn& emit) const;

  const Lights& lights_;
  // One of these four is in use.
  std::optional<Chase> chase_;
  std::optional<WideChase> wide_chase_;
  std::optional<SegmentEquations> segments_;
  Adjacency reached_;  // by place
  Index size_ = 0;
};

}  // namespace gridtally::lightsout
