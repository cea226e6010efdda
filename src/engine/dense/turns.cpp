// Any turns give the right count. Good ones make two passes in a row touch different halves of the
// frontier, as the ends and the middles of the rows do on a plain board. Each live bit multiplies
// the cost of the counts by some factor. One that both passes touch counts twice, since it is in
// the tables of both halves, and one that neither touches may be. A difference between the halves'
// sizes counts too. The tables of a pass cost far more for each word, but have only its own bits.
//
// A turn's cost thus depends on the turns before and after it, and the cheapest row of turns is a
// shortest path whose vertices are passes. That takes the steps times the square of a pass's
// length.
#include "engine/dense/turns.hpp"

#include "base/pace.hpp"
#include "base/tuning.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gridtally::dense {
namespace {

// The live bits that a pass touches, on one side of a turn.
struct Side {
  Automaton::State bits = 0;
  int size = 0;
  int widest = 0;  // the most bits that are live after one of its steps
};

class TurnFinder {
 public:
  explicit TurnFinder(const Automaton& automaton)
      : footprints_(automaton.footprints), steps_(automaton.steps) {
    constexpr double kFactorOfABit = 1.4;
    int widest = 0;
    for (const auto& footprint : footprints_)
      widest = std::max(widest, widths_.emplace_back(bits_in(footprint.alive)));
    longest_ = std::min<Index>(widest + 2, tuning().dense.longest_pass);
    for (int halves = 0; halves <= 5 * widest; ++halves)
      factors_.push_back(std::pow(kFactorOfABit, halves / 2.0));
    costs_.assign((longest_ + 1) * longest_, 0);
    previous_.resize((steps_ + 1) * longest_);
  }

  std::vector<Index> run(const Context& context) {
    Pace pace(context);
    for (Index turn = 1; turn < steps_; ++turn) {
      pace.spend(longest_ * longest_);
      extend(turn);
    }
    Index length = 1;
    for (Index other = 2; other <= std::min(longest_, steps_); ++other)
      if (cost(steps_, other) < cost(steps_, length)) length = other;
    std::vector<Index> turns{steps_};
    for (Index end = steps_; end > 0;) {
      turns.push_back(end - length);
      length = previous(end, length);
      end = turns.back();
    }
    std::ranges::reverse(turns);
    return turns;
  }

 private:
  // Of the best turns whose last pass has this end and length, and the length of the pass before.
  double& cost(Index end, Index length) {
    return costs_[end % (longest_ + 1) * longest_ + length - 1];
  }
  u8& previous(Index end, Index length) { return previous_[end * longest_ + length - 1]; }

  // By length from 1, of the passes that have this step as their first, or as their last.
  std::vector<Side> sides(Index step, int direction, Automaton::State alive) const {
    std::vector<Side> all;
    int widest = 0;
    for (Automaton::State bits = 0; std::ssize(all) < longest_ && step >= 0 && step < steps_;
         step += direction) {
      bits |= footprints_[step].touched & alive;
      widest = std::max(widest, widths_[step]);
      all.push_back({bits, bits_in(bits), widest});
    }
    return all;
  }

  // Settles the passes that begin at this turn.
  void extend(Index turn) {
    constexpr double kStepsLikeATurn = 8, kCountsLikeAWord = 100;
    const Automaton::State alive = footprints_[turn - 1].alive;
    const int width = widths_[turn - 1];
    const std::vector<Side> past = sides(turn - 1, -1, alive), future = sides(turn, 1, alive);
    const double* const so_far = &cost(turn, 1);
    for (Index ahead = 1; ahead <= std::ssize(future); ++ahead) {
      double& best = cost(turn + ahead, ahead) = HUGE_VAL;
      for (Index behind = 1; behind <= std::ssize(past); ++behind) {
        const Side &first = past[behind - 1], &second = future[ahead - 1];
        const Automaton::State shared = first.bits & second.bits;
        const int both = shared == 0 ? 0 : bits_in(shared);
        const int neither = width - first.size - second.size + both;
        const int counts = 2 * (width + both) + neither + std::abs(first.size - second.size);
        const int words = 2 * (std::max(width, second.widest) - first.size + both) - neither;
        const double own = so_far[behind - 1] +
                           (behind + ahead + kStepsLikeATurn) * factors_[counts] +
                           ahead * kCountsLikeAWord * factors_[words];
        if (own >= best) continue;
        best = own;
        previous(turn + ahead, ahead) = behind;
      }
    }
  }

  const std::vector<Automaton::Footprint>& footprints_;
  Index steps_;
  Index longest_ = 0;
  std::vector<int> widths_;      // after each step
  std::vector<double> factors_;  // by half a bit
  std::vector<double> costs_;    // only for the ends within a pass of the turn in hand
  std::vector<u8> previous_;
};

}  // namespace

int bits_in(Automaton::State mask) {
  const u64 high = mask >> 64;
  return std::popcount(static_cast<u64>(mask)) + (high == 0 ? 0 : std::popcount(high));
}

std::vector<Index> choose_turns(const Automaton& automaton, const Context& context) {
  return TurnFinder(automaton).run(context);
}

}  // namespace gridtally::dense
