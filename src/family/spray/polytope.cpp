// The plans that fit are the integer points of a polytope, with a coordinate for each strength that
// the equations leave open. Finding one takes time that grows with the number of those strengths,
// and hardly with their range, which is just where trying values one by one is hopeless.
//
// "Exactly K sources" is not convex, so it is searched for: while the point in hand has the wrong
// number, one more cell is told to be 0, positive or negative.
//
// Time: exponential in the open strengths at worst, so both they and the work are limited. Memory:
// a dense tableau over those strengths for each cell that has been told.
#include "engine/solvers/polytope.hpp"

#include "family/spray/field.hpp"
#include "lattice/segments.hpp"

namespace gridtally::spray {
namespace {

constexpr Index kMostOpenStrengths = 150;     // isl's tableau is dense, and holds large numbers
constexpr u64 kMostPolytopeWork = 4'000'000;  // a few seconds

using Point = std::vector<i64>;

class SourceSearch {
 public:
  SourceSearch(Index cells, Index sources, const Options& options)
      : options_(options), told_(cells), sources_left_(sources), zeros_left_(cells - sources) {}

  std::optional<Point> find(const Polytope& plans) {
    if (sources_left_ < 0 || zeros_left_ < 0) return {};
    auto point = narrowed(plans).point();
    if (!point) return {};
    Index sources = 0;
    for (u32 cell = 0; cell < told_.size(); ++cell)
      sources += !told_[cell] && (*point)[cell] != 0 ? 1 : 0;
    if (sources == sources_left_) return point;

    // Some cell must change from what it is at this point, so that is tried first.
    const bool too_many = sources > sources_left_;
    u32 cell = 0;
    while (told_[cell] || ((*point)[cell] != 0) != too_many) ++cell;
    told_[cell] = true;
    for (const int sign : too_many ? std::array{0, 1, -1} : std::array{1, -1, 0})
      if (auto found = find_with(plans, cell, sign)) return found;
    told_[cell] = false;
    return {};
  }

 private:
  std::optional<Point> find_with(Polytope plans, u32 cell, int sign) {
    plans.cut(cell, sign < 0 ? options_.lowest : sign, sign > 0 ? options_.highest : sign);
    Index& left = sign == 0 ? zeros_left_ : sources_left_;
    --left;
    auto found = find(plans);
    ++left;
    return found;
  }

  // Once the sources are used up, all the other cells are 0.
  Polytope narrowed(Polytope plans) const {
    for (u32 cell = 0; cell < told_.size() && sources_left_ == 0; ++cell)
      if (!told_[cell]) plans.cut(cell, 0, 0);
    return plans;
  }

  const Options& options_;
  std::vector<bool> told_;
  // Among the cells not yet told.
  Index sources_left_;
  Index zeros_left_;
};

// `open` has the places of the coordinates, ascending.
Polytope plans_for(const Numbers& field, const Options& options, const Numbers& known,
                   std::span<const u32> open, Context& context) {
  const Segments segments(open_cells(field));
  std::vector<i64> known_sums(segments.size());
  std::vector<std::vector<u32>> open_in(segments.size());
  for (Index s = 0; s < segments.size(); ++s)
    for (const u32 place : segments.members[s]) {
      if (known[place] == kUnknown)
        open_in[s].push_back(std::ranges::lower_bound(open, place) - open.begin());
      else
        known_sums[s] += known[place];
    }

  Polytope plans(std::ssize(open), kMostPolytopeWork, context);
  for (u32 i = 0; i < open.size(); ++i) plans.cut(i, options.lowest, options.highest);
  for (Index place = 0; place < field.size(); ++place) {
    if (!is_number(field[place])) continue;
    const u32 across = segments.across[place];
    const u32 down = segments.down[place];
    std::vector<u32> cross;
    std::ranges::set_union(open_in[across], open_in[down], std::back_inserter(cross));
    const i64 own = known[place] == kUnknown ? 0 : known[place];
    const i64 rest = field[place] - options.base - (known_sums[across] + known_sums[down] - own);
    if (!cross.empty() || rest != 0) plans.cut(cross, rest, rest);
  }
  return plans;
}

}  // namespace

Verdict solve_by_polytope(const Numbers& field, const Options& options, const Numbers& known,
                          Context& context) {
  std::vector<u32> open;
  Index known_sources = 0;
  for (u32 place = 0; place < known.size(); ++place) {
    if (known[place] == kUnknown) open.push_back(place);
    if (!is_number(known[place])) continue;
    if (known[place] < options.lowest || known[place] > options.highest) return {.decided = true};
    known_sources += known[place] != 0 ? 1 : 0;
  }
  if (std::ssize(open) > kMostOpenStrengths) return {};

  try {
    const Polytope plans = plans_for(field, options, known, open, context);
    const std::optional<Point> point =
        options.sources
            ? SourceSearch(std::ssize(open), *options.sources - known_sources, options).find(plans)
            : plans.point();
    if (!point) return {.decided = true};
    Numbers plan = known;
    for (std::size_t i = 0; i < open.size(); ++i) plan[open[i]] = (*point)[i];
    return {.decided = true, .plan = std::move(plan)};
  } catch (const Polytope::OutOfWork&) {
    return {};
  }
}

}  // namespace gridtally::spray
