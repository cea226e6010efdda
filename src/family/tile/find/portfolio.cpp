// The methods come in by what they cost to start. A patchwork ends at once. A fill and a skyline
// need no list of the placements, so on a large board they have a head start. Then the searches of
// the whole cover join them, and make the race exhaustive. The sweep is far better than those at
// showing that there is no tiling, and takes over when they have used a fair part of its time.
#include "family/tile/find/portfolio.hpp"

#include "engine/search/find.hpp"
#include "family/tile/features.hpp"
#include "family/tile/find/blocks.hpp"
#include "family/tile/find/fill.hpp"
#include "family/tile/find/skyline_search.hpp"
#include "family/tile/pairs.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

using Found = std::optional<std::vector<Placement>>;
using Ending = cover::Outcome<std::vector<Placement>>;
using TilingRace = cover::Race<std::vector<Placement>>;

void enter_searches(TilingRace& race, const Problem& problem, Context& context) {
  const auto lowered = std::make_shared<const Lowered>(lower(problem, {}, context));
  const cover::Order order = cover::narrowest_order(lowered->cover, false, context);
  for (auto& racer : cover::racers_for(lowered->cover, order, problem.seed, context))
    race.enter([lowered, racer = std::move(racer)](i64 work) {
      const cover::Outcome<cover::Solution> outcome = racer(work);
      return Ending{outcome.found ? Found(lowered->tiling(*outcome.found)) : Found(),
                    outcome.is_refuted};
    });
}

class TilingFinder {
 public:
  TilingFinder(const Problem& problem, const SweepTest& is_sweep_within, Context& context)
      : problem_(problem),
        is_sweep_within_(is_sweep_within),
        context_(context),
        race_(context),
        cells_(count_open(problem.board).get_d()),
        largest_piece_(std::ranges::max(problem.kinds, {}, &Kind::size).size()) {}

  Ending find(double most_work) {
    const bool is_large = cells_ >= tuning().find.large_board_cells;
    if (Found patchwork = find_by_blocks(problem_, context_)) return {std::move(patchwork)};
    if (is_large && has_only_pairs(problem_)) {
      Found pairing = find_by_pairing(problem_, context_);
      const bool is_refuted = !pairing;
      return {std::move(pairing), is_refuted};
    }

    const bool has_skyline = enter_skyline();
    const bool fills_first = is_large || problem_.has_gaps();
    if (fills_first) enter_fill(0);
    // The pricing of a sweep is itself slow on a large board, and of use only on a narrow one.
    constexpr Index kNarrow = 16;
    const bool is_narrow = std::min(problem_.board.rows(), problem_.board.columns()) <= kNarrow;
    if (!race_.is_empty()) run_until(std::min(head_start(has_skyline), most_work), is_narrow);
    if (outcome_.is_settled() || race_.work() >= most_work) return std::move(outcome_);

    // A skyline sees all that they would on a rectangle, but not a pocket that lies ahead.
    const bool is_clear = problem_.board.is_rectangle() && !problem_.laid;
    if (!has_skyline || (!is_clear && context_.affords(search_cost(problem_)))) {
      context_.require("search", search_cost(problem_));
      enter_searches(race_, problem_, context_);
    }
    if (!fills_first) enter_fill(cover::lead_of_plain_search());
    run_until(most_work, true);
    return std::move(outcome_);
  }

 private:
  // It is for supplies of large rectangles. Without a supply the other methods do better.
  bool enter_skyline() {
    if (!problem_.limited() || largest_piece_ < tuning().find.skyline_piece_cells) return false;
    for (auto& racer : skyline_racers(problem_, context_)) race_.enter(std::move(racer));
    return !race_.is_empty();
  }

  // With a few dozen pieces that are all limited, the whole board would be its last window.
  void enter_fill(i64 wait) {
    if (std::ranges::all_of(problem_.kinds, &Kind::limited) &&
        cells_ < static_cast<double>(tuning().find.filled_pieces * largest_piece_))
      return;
    if (auto racer = filling(problem_, context_))
      race_.enter(cover::starting_late(std::move(*racer), wait));
  }

  // Several attempts at a fill, or a few times what it would take to list the placements.
  // A skyline is exhaustive by itself, and may take seconds.
  double head_start(bool has_skyline) const {
    constexpr double kShapesWorthOfWindows = 20, kWorthOfSkyline = 1e6;
    const double placements = cells_ * (problem_.shapes.size() + kShapesWorthOfWindows);
    return tuning().find.head_start * (placements + (has_skyline ? kWorthOfSkyline : 0));
  }

  void run_until(double work, bool may_sweep) {
    while (!outcome_.is_settled() && race_.work() < work) {
      if (may_sweep) consider_sweep();
      outcome_ = race_.run_round();
    }
  }

  // The sweep may take several times as long as the race has so far.
  void consider_sweep() {
    constexpr double kGrowth = 4, kSweepPerRace = 8, kLongestSweep = 600;
    const double work = race_.work();
    if (work < next_pricing_) return;
    const double patience = std::min(kSweepPerRace * work / cover::kWorkPerSecond, kLongestSweep);
    if (is_sweep_within_(patience)) throw GiveWay("sweep");
    next_pricing_ = patience < kLongestSweep ? kGrowth * work : HUGE_VAL;
  }

  const Problem& problem_;
  const SweepTest& is_sweep_within_;
  Context& context_;
  TilingRace race_;
  Ending outcome_;
  double cells_;
  Index largest_piece_;
  double next_pricing_ = tuning().find.work_before_sweep;
};

}  // namespace

Found find_by_portfolio(const Problem& problem, const SweepTest& is_sweep_within,
                        Context& context) {
  return TilingFinder(problem, is_sweep_within, context).find(HUGE_VAL).found;
}

Ending find_within(const Problem& problem, double work, Context& context) {
  const SweepTest never = [](double /*seconds*/) { return false; };
  return TilingFinder(problem, never, context).find(work);
}

}  // namespace gridtally::tile
