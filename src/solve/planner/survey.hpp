// Sweeps of the same question on smaller boards.
//
// A further bit of the frontier multiplies the states by a steady factor, which depends on the
// question and on the order: 1.57 for lamps that light their neighbours, and far less for a long
// reach. Two small boards tell the factor, and the widths of the whole then give its states.
#pragma once

#include "solve/planner.hpp"
#include "solve/planner/forecast.hpp"

#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace gridtally::cover {

// The smaller covers, each made when it is first wanted.
class SmallerCovers {
 public:
  SmallerCovers(Stream<Cover> stream, bool drops_supplies)
      : stream_(std::move(stream)), drops_supplies_(drops_supplies) {}

  // Null past the last.
  const Cover* at(std::size_t place);

 private:
  Stream<Cover> stream_;
  bool drops_supplies_;
  std::deque<Cover> made_;
};

// One order, on as many of those as it has been tried on.
class Survey {
 public:
  // `candidate` is a place among the covers' orders. Without one, each takes its narrowest.
  Survey(SmallerCovers& covers, std::optional<std::size_t> candidate, Pruning pruning,
         double usual_growth)
      : covers_(&covers), candidate_(candidate), pruning_(pruning), usual_growth_(usual_growth) {}

  // Goes on to larger boards, while the next is likely to take no more states than this.
  void widen(double most_states, Context& context);

  bool is_empty() const { return trials_.empty() || trials_.back().size.states == 0; }
  // What a bit multiplies the states by.
  double growth() const { return growth_at(std::ssize(trials_) - 1); }
  // Of a sweep whose frontier has so many items at each place.
  Forecast forecast(std::span<const Index> widths) const;
  // The factor by which the states of that sweep's largest layer may be too high.
  double doubt(const SweepSize& size) const;
  SweepSize size_for(std::span<const Index> widths) const {
    return size_from(std::ssize(trials_) - 1, widths);
  }

 private:
  struct Trial {
    std::vector<Index> widths;
    Index widest = 0;
    SweepSize size = {};
    double count_bits = 0;
    bool has_solution = false;
  };

  std::optional<Trial> try_cover(const Cover& cover, double most_states, Context& context) const;
  double next_states() const;
  std::optional<Survey> without_dead_boards() const;
  // These two use only the trials up to this one.
  double growth_at(Index last) const;
  SweepSize size_from(Index last, std::span<const Index> widths) const;

  SmallerCovers* covers_;
  std::optional<std::size_t> candidate_;
  Pruning pruning_;
  double usual_growth_;
  std::vector<Trial> trials_;
  double too_few_states_ = 0;  // for the next board, as a trial has shown
};

// Finds the best of a cover's orders by surveys, which grow in rounds until they have taken a small
// share of what that order will. The choice is part of the checkpoint format.
class OrderContest {
 public:
  OrderContest(const Cover& cover, Stream<Cover> smaller);
  OrderContest(const OrderContest&) = delete;

  bool is_over() const { return is_over_; }
  // What the next round may take.
  double next_states() const;
  void run_round(Context& context);

  // So far.
  std::size_t best() const { return best_; }
  const Survey& survey() const { return entries_[best_].survey; }

 private:
  struct Entry {
    Survey survey;
    std::vector<Index> widths;
    SweepSize size{HUGE_VAL, 0};
  };

  SmallerCovers covers_;
  std::vector<Entry> entries_;
  std::size_t best_ = 0;
  double states_;  // that a board may take in the next round
  bool is_over_ = false;
};

}  // namespace gridtally::cover
