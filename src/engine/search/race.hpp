// Several ways of looking for one thing, run side by side.
//
// Nothing tells beforehand which way suits a problem, so each gets the same share of work in each
// round. Work is counted and never timed, and of those that end in one round the first in the list
// wins. So the result is the same on any machine, and with any number of threads.
#pragma once

#include "arith/random.hpp"
#include "base/tuning.hpp"
#include "run/context.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <optional>
#include <vector>

namespace gridtally::cover {

template <class Result>
struct Outcome {
  std::optional<Result> found;
  bool is_refuted = false;  // an exhaustive method has ended, so there is nothing to find

  bool is_settled() const { return found || is_refuted; }
};

inline constexpr double kWorkPerSecond = 2e8;

// Goes on from where it stopped, for about so much work.
template <class Result>
using Racer = std::function<Outcome<Result>(i64 work)>;

// The same racer, sitting out its first so much work.
template <class Result>
Racer<Result> starting_late(Racer<Result> racer, i64 wait) {
  return [racer = std::move(racer), wait](i64 work) mutable {
    if (wait <= 0) return racer(work);
    wait -= work;
    return Outcome<Result>();
  };
}

// The work of each racer in a round.
struct Rounds {
  // They begin short, so that an easy problem starts no thread and waits for no loser.
  i64 first = tuning().find.first_share;
  i64 growth = 2;
  i64 longest = 1 << 22;
  // In shorter rounds the racers go one after another, and so may share what they learn.
  i64 threaded_from = 1 << 18;
};

template <class Result>
class Race {
 public:
  explicit Race(Context& context, Rounds rounds = {}) : context_(context), rounds_(rounds) {}

  void enter(Racer<Result> racer) { racers_.push_back(std::move(racer)); }
  bool is_empty() const { return racers_.empty(); }
  // The work that has been handed out, to all the racers together.
  double work() const { return work_; }

  Outcome<Result> run_round() {
    std::vector<Outcome<Result>> outcomes(racers_.size());
    std::atomic<Index> winner = std::ssize(racers_);  // or a later one that has also ended
    const auto run = [&](Index place) {
      if (winner < place) return;
      outcomes[place] = racers_[place](share_);
      if (outcomes[place].is_settled()) winner = place;
    };
    const Index most_at_once = share_ < rounds_.threaded_from ? 1 : INT64_MAX;
    context_.for_each_in_order(std::ssize(racers_), run, most_at_once);
    work_ += static_cast<double>(share_) * static_cast<double>(racers_.size());
    share_ = std::min(rounds_.growth * share_, rounds_.longest);
    for (Outcome<Result>& outcome : outcomes)
      if (outcome.is_settled()) return std::move(outcome);
    return {};
  }

 private:
  Context& context_;
  Rounds rounds_;
  std::vector<Racer<Result>> racers_;
  i64 share_ = rounds_.first;
  double work_ = 0;
};

// What a plain search may do by itself, before others join it. Most small problems need no more.
inline i64 lead_of_plain_search() {
  constexpr i64 kFirstShares = 63;  // six rounds
  return kFirstShares * tuning().find.first_share;
}

// No seed is one more seed.
inline Random random_for(std::optional<u64> seed, u64 stream) {
  return Random(seed.value_or(0), 2 * stream + (seed ? 1 : 0));
}

// The term of 1, 1, 2, 1, 1, 2, 4, 1, ... at this place from 0. Restarts of these lengths lose only
// a logarithm against the best fixed length, whatever that is (Luby, Sinclair and Zuckerman, 1993).
inline i64 restart_length(u64 place) {
  for (u64 n = place + 1;; n -= std::bit_floor(n) - 1)
    if (std::has_single_bit(n + 1)) return static_cast<i64>((n + 1) / 2);
}

}  // namespace gridtally::cover
