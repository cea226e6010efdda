// Both aims as the cheapest solution of the cover: each gap costs 1, or else each piece does.
#include "arith/modular.hpp"
#include "family/tile/features.hpp"
#include "family/tile/find/portfolio.hpp"
#include "family/tile/optimum/aim.hpp"
#include "family/tile/solvers.hpp"
#include "family/tile/tileable/packing.hpp"
#include "family/tile/tilings.hpp"

#include <algorithm>
#include <numeric>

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

cover::Costs costs_of(const Aim& aim, const Lowered& lowered, Index open) {
  const Problem& problem = aim.problem;
  cover::Costs costs;
  for (const Placement& piece : lowered.placements)
    costs.of_option.push_back(problem.is_gap(piece) != aim.is_fewest ? 1 : 0);
  costs.of_option.resize(lowered.cover.options.size());
  const std::vector<Kind> kinds = usable_kinds(problem, lowered);
  if (aim.is_fewest) {
    costs.least = fewest_by_area(kinds, problem.has_gaps() ? 0 : open);
    return costs;
  }
  costs.least = open - most_area(kinds, open);
  Index unit = 0;
  for (const Kind& kind : kinds) unit = std::gcd(unit, kind.size());
  costs.unit = std::max<Index>(unit, 1);
  return costs;
}

// Asks the methods of `find` for a first tiling, or for a packing with as few gaps as the bound.
// They start afresh each time, so they join only once the turns are long.
class Finder final : public cover::Solver {
 public:
  Finder(const Aim& aim, const Lowered& lowered, cover::Minimisation& shared)
      : aim_(aim), lowered_(lowered), shared_(shared) {}

  bool work(double seconds) override {
    constexpr double kLeastSeconds = 0.1;
    const bool has_best = shared_.best().has_value();
    if (aim_.is_fewest && has_best) return false;
    if (seconds < kLeastSeconds || (has_best && shared_.bound() == hopeless_gaps_)) return true;
    const Problem problem = has_best ? with_gaps(shared_.bound()) : aim_.problem;
    const auto outcome = find_within(problem, seconds * cover::kWorkPerSecond, shared_.context);
    if (outcome.found) offer(*outcome.found);
    if (outcome.is_refuted && !has_best) report_no_tiling("search");
    if (outcome.is_refuted) hopeless_gaps_ = shared_.bound();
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
    cover::complete_greedily(shared_, options);  // by the options that lay nothing
  }

  const Aim& aim_;
  const Lowered& lowered_;
  cover::Minimisation& shared_;
  Index hopeless_gaps_ = -1;
};

// Each bare cell in turn takes the largest piece that fits, or else a gap.
std::optional<std::vector<Placement>> packed_in_order(const Problem& problem) {
  if (!problem.has_gaps() || !is_plain(problem)) return {};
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
  const Run& run = context.run();
  Context overtime({.threads = run.threads,
                    .max_memory = run.max_memory,
                    .max_vector_bits = run.max_vector_bits,
                    .deadline = Context::Clock::now() + kOvertime,
                    .cancel = run.cancel});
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

Attained by_cover(const Aim& aim, const cover::Attempt& attempt, Context& context) {
  const Index open = count_open(aim.problem.board).get_si();
  Lowered lowered = lower(aim.problem, {}, context);
  std::vector<cover::ValuedCover> whole(1);
  whole[0].values = costs_of(aim, lowered, open);
  whole[0].cover = std::move(lowered.cover);
  whole[0].add_solvers = [&](cover::Portfolio& all) {
    all.members.push_back({"find", std::make_unique<Finder>(aim, lowered, all.problem), 0.5});
  };
  const cover::Extremum found =
      cover::optimum(std::move(whole), cover::Wants::kLeast, attempt, context);
  if (!found.solutions && found.rests_on_rounding)
    fail<NoTiling>("no tiling: CBC finds none, in floating point, which is no proof");
  if (!found.solutions) report_no_tiling(found.prover == "sweep" ? "sweep" : "search");
  const auto value_at = [&](i64 cost) { return aim.is_fewest ? cost : open - cost; };
  return {.placements = lowered.tiling(found.solutions->front()),
          .value = value_at(found.value),
          .bound = value_at(found.bound),
          .rests_on_rounding = found.rests_on_rounding,
          .is_by_cbc = found.prover == "cbc"};
}

}  // namespace gridtally::tile
