// Both aims as the cheapest solution of the cover: each gap costs 1, or else each piece does.
#include "arith/modular.hpp"
#include "family/tile/optimum/aim.hpp"
#include "family/tile/solvers.hpp"
#include "family/tile/tileable/packing.hpp"
#include "family/tile/tilings.hpp"
#include "solve/optimum/portfolio.hpp"

namespace gridtally::tile {
namespace {

// The kinds of piece that can lie somewhere, the largest first.
std::vector<Kind> usable_kinds(const Problem& problem, const Lowered& lowered) {
  std::vector<bool> is_usable(problem.kinds.size());
  for (const Placement& piece : lowered.placements) is_usable[problem.kind_of[piece.shape]] = true;
  std::vector<Kind> kinds;
  for (u32 k = 0; k < problem.kinds.size(); ++k)
    if (is_usable[k] && !problem.kinds[k].is_gap) kinds.push_back(problem.kinds[k]);
  std::ranges::sort(kinds, std::greater(), &Kind::size);
  return kinds;
}

// By the area alone: the most cells, up to `open`, that some choice of the pieces has.
Index most_area(const std::vector<Kind>& kinds, Index open) {
  const mpz_class within = (mpz_class(1) << (open + 1)) - 1;
  mpz_class areas = 1;  // a bit for each that can be made
  for (const Kind& kind : kinds) {
    // Lots of 1, 2, 4, ... copies make up every number of them.
    Index copies = std::min(kind.most.value_or(open), open / kind.size());
    for (Index lot = 1; copies > 0; lot *= 2) {
      areas = (areas | areas << std::min(lot, copies) * kind.size()) & within;
      copies -= lot;
    }
  }
  return bit_length(areas) - 1;
}

// By the area alone: the pieces that must be used, and then the largest.
Index fewest_by_area(const std::vector<Kind>& kinds, Index to_cover) {
  Index pieces = 0;
  for (const Kind& kind : kinds) {
    pieces += kind.least;
    to_cover -= kind.least * kind.size();
  }
  for (const Kind& kind : kinds) {
    const Index wanted = ceil_div(std::max<Index>(to_cover, 0), kind.size());
    const Index copies = kind.most ? std::min(wanted, *kind.most - kind.least) : wanted;
    pieces += copies;
    to_cover -= copies * kind.size();
  }
  return pieces;
}

cover::Goal goal_of(const Aim& aim, const Lowered& lowered, Index open) {
  const Problem& problem = aim.problem;
  cover::Goal goal;
  for (const Placement& piece : lowered.placements)
    goal.costs.push_back(problem.is_gap(piece) != aim.is_fewest ? 1 : 0);
  goal.costs.resize(lowered.cover.options.size());
  const std::vector<Kind> kinds = usable_kinds(problem, lowered);
  if (aim.is_fewest) {
    goal.least = fewest_by_area(kinds, problem.has_gaps() ? 0 : open);
    return goal;
  }
  goal.least = open - most_area(kinds, open);
  Index unit = 0;
  for (const Kind& kind : kinds) unit = std::gcd(unit, kind.size());
  goal.unit = std::max<Index>(unit, 1);
  return goal;
}

// A run that ends after so long, and tells nobody of its progress.
Run cut_short(const Run& whole, Context::Clock::duration time) {
  const Context::Clock::time_point end = Context::Clock::now() + time;
  return {.threads = whole.threads,
          .max_memory = whole.max_memory,
          .max_vector_bits = whole.max_vector_bits,
          .deadline = std::min(end, whole.deadline.value_or(end)),
          .cancel = whole.cancel};
}

// Asks the methods of `find` for a first tiling, or for a packing with as few gaps as the bound.
// They go by the clock, so they join only once the others have had a while.
class Finder final : public cover::Engine {
 public:
  Finder(const Aim& aim, const Lowered& lowered, cover::Quest& quest)
      : aim_(aim), lowered_(lowered), quest_(quest) {}

  bool work(double seconds) override {
    constexpr double kLeastSeconds = 0.1;
    if (aim_.is_fewest && quest_.best()) return false;
    if (seconds < kLeastSeconds || (quest_.best() && quest_.bound() == hopeless_gaps_)) return true;
    Problem problem = aim_.problem;
    if (quest_.best()) problem = with_gaps(quest_.bound());
    const std::chrono::duration<double> time(seconds);
    Context context(cut_short(quest_.context.run(),
                              std::chrono::duration_cast<Context::Clock::duration>(time)));
    try {
      offer(Climb(find_ladder(), Wanted{problem}, "", context).answer());
    } catch (const NoTiling&) {
      if (!quest_.best()) throw;
      hopeless_gaps_ = quest_.bound();
    } catch (const OverLimit&) {
      if (!context.out_of_time()) throw;
    }
    return true;
  }

 private:
  Problem with_gaps(Index gaps) const {
    Problem problem = aim_.problem;
    std::vector<Kind> kinds = problem.kinds;
    kinds.back().least = gaps;
    kinds.back().most = gaps;
    if (gaps == 0 && !problem.rules.maximal) kinds.pop_back();
    problem.set_kinds(std::move(kinds));
    return problem;
  }

  void offer(const std::vector<Placement>& tiling) {
    const std::vector<Placement>& all = lowered_.placements;
    cover::Solution options;
    for (const Placement& piece : tiling)
      options.push_back(std::ranges::lower_bound(all, piece) - all.begin());
    cover::complete_greedily(quest_, options);  // by the options that lay nothing
  }

  const Aim& aim_;
  const Lowered& lowered_;
  cover::Quest& quest_;
  Index hopeless_gaps_ = -1;
};

Attained attain(const Aim& aim, std::string_view only, Context& context) {
  const Index open = count_open(aim.problem.board).get_si();
  const Lowered lowered = lower(aim.problem, {}, context);
  cover::Quest quest(lowered.cover, goal_of(aim, lowered, open), aim.detour, context);
  std::vector<cover::Player> players = cover::all_players(quest);
  players.push_back({"find", std::make_unique<Finder>(aim, lowered, quest), 0.5});
  std::erase_if(players, [&](const cover::Player& player) {
    if (only.empty()) return aim.detour && player.name == aim.proof->player;
    return player.name != only && (player.name != "prices" || only == "cbc" || aim.detour);
  });
  const std::string_view prover = cover::play(quest, std::move(players));
  if (!aim.detour) aim.proof->player = prover;
  if (!quest.best() && prover == "cbc")
    fail<NoTiling>("no tiling: CBC finds none, in floating point, which is no proof");
  if (!quest.best()) report_no_tiling(prover == "sweep" ? "sweep" : "search");
  const auto value_at = [&](i64 cost) { return aim.is_fewest ? cost : open - cost; };
  return {.placements = lowered.tiling(*quest.best()),
          .value = value_at(quest.cost_of(*quest.best())),
          .bound = value_at(quest.bound())};
}

// Each bare cell in turn takes the largest piece that fits, or else a gap.
std::optional<std::vector<Placement>> packed_in_order(const Problem& problem) {
  if (!problem.has_gaps() || !problem.is_plain()) return {};
  std::vector<u32> shapes(problem.shapes.size());
  std::iota(shapes.begin(), shapes.end(), 0);
  std::ranges::stable_sort(shapes, std::greater(),
                           [&](u32 shape) { return problem.shapes[shape].cells.size(); });
  Packing packing(problem, problem.board.rows(), problem.board.columns());
  std::vector<Placement> pieces;
  for (Index place = 0; place < packing.size(); ++place) {
    if (!packing.is_bare(place)) continue;
    const auto shape = std::ranges::find_if(shapes, [&](u32 tried) {
      return packing.can_lay({place, tried}, INT64_MAX);
    });
    if (shape == shapes.end()) return {};
    packing.lay({place, *shape});
    pieces.push_back(
        problem.placement_from({place / packing.columns(), place % packing.columns()}, *shape));
  }
  if (packing.missing() > 0) return {};
  return pieces;
}

std::optional<std::vector<Placement>> found_in_overtime(const Problem& problem,
                                                        const Context& context) {
  constexpr std::chrono::seconds kOvertime{1};
  Run run = context.run();
  run.deadline.reset();
  Context overtime(cut_short(run, kOvertime));
  try {
    return Climb(find_ladder(), Wanted{problem}, "", overtime).answer();
  } catch (const OverLimit&) {
    return {};
  }
}

}  // namespace

std::optional<Attained> in_overtime(const Aim& aim, const Context& context) {
  constexpr double kCellsFoundInTime = 2e5;  // `find` packs better, but more slowly
  const Problem& problem = aim.problem;
  const bool is_large = area(problem.board) > kCellsFoundInTime;
  auto pieces = is_large ? packed_in_order(problem) : found_in_overtime(problem, context);
  if (!pieces) pieces = is_large ? found_in_overtime(problem, context) : packed_in_order(problem);
  if (!pieces) return {};
  Attained found{.placements = std::move(*pieces)};
  for (const Placement& piece : found.placements)
    if (!problem.is_gap(piece))
      found.value += aim.is_fewest ? 1 : std::ssize(problem.shapes[piece.shape].cells);
  const Index open = count_open(problem.board).get_si();
  const Index largest = std::ranges::max(problem.kinds, {}, &Kind::size).size();
  found.bound = aim.is_fewest ? ceil_div(problem.has_gaps() ? 0 : open, largest) : open;
  return found;
}

// Nothing predicts a check's time, so it is given what the ladder would allow if something did.
Attained by_cover(const Aim& aim, std::string_view only, Context& context) {
  constexpr int kCheckFactor = 10;
  constexpr Context::Clock::duration kLeastPatience = std::chrono::seconds(10);
  if (aim.detour) {
    Context limited(
        cut_short(context.run(), std::max(kLeastPatience, kCheckFactor * aim.proof->time)));
    Attained second = attain(aim, only, limited);
    if (second.value != second.bound) throw OverLimit(kOutOfTime);
    return second;
  }
  const Context::Clock::time_point start = Context::Clock::now();
  Attained first = attain(aim, only, context);
  aim.proof->time = Context::Clock::now() - start;
  return first;
}

}  // namespace gridtally::tile
