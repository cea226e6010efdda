// The method for any field: with walls, with missing readings, or of a single line.
//
//     the equations, modulo a prime          linear_plans.cpp
//     a search of what they leave free       range_search.cpp
//     if that is too long, for one plan      polytope.cpp or program.cpp
//
// A count, and the strengths that all plans share, need the search to finish. If there is no plan,
// the readings are thinned to a few that still have none, and those are named.
//
// Time: n^1.5 for n cells, and then the search, which nothing bounds well. Memory: n log n, and the
// search's.
#include "base/tuning.hpp"
#include "family/spray/range_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace gridtally::spray {
namespace {

bool is_wide(const Options& options) {
  return options.highest - options.lowest >= tuning().spray.wide_range;
}

// The work that the search may do before it hands the field to a solver.
double patience(const Numbers& field, const Options& options) {
  constexpr double kNarrowWork = 2e7;   // a few seconds' worth
  constexpr double kWideWork = 2e6;     // far less, since the polytope is likely to win
  constexpr double kWorkPerCell = 300;  // so that size alone does not end an easy search
  const double work = (is_wide(options) ? kWideWork : kNarrowWork) + kWorkPerCell * field.size();
  return work * tuning().spray.patience;
}

// For a field that is too loose to search. Nothing if there is no plan.
std::optional<Numbers> any_plan(const Numbers& field, const Options& options, const Numbers& known,
                                Context& context) {
  std::array solvers{solve_by_program, solve_by_polytope};
  if (is_wide(options)) std::ranges::reverse(solvers);
  bool has_none_by_rounding = false;
  for (const auto solve : solvers) {
    Verdict verdict = solve(field, options, known, context);
    if (verdict.decided) return std::move(verdict.plan);
    has_none_by_rounding |= verdict.has_none_by_rounding;
  }
  if (has_none_by_rounding)
    throw NoSolution(
        "no plan gives this field: CBC finds none, in floating point, which is no proof");
  throw OverLimit(
      "whether a plan fits could not be decided within the limit of work; fewer missing readings "
      "or a narrower range of strengths would help");
}

Numbers with_only(const Numbers& field, std::span<const u32> readings) {
  Numbers part = field;
  for (i64& value : part.values()) value = value == kWall ? kWall : kUnknown;
  for (const u32 place : readings) part[place] = field[place];
  return part;
}

constexpr double kBriefWork = 1e5;  // for a search that only improves a message

bool surely_has_no_plan(const Numbers& field, const Options& options, Context& context) {
  LinearPlans plans = linear_plans(field, options, Prime::kUsual, context);
  if (!plans.contradiction.empty()) return true;
  PlanGraph graph({});
  try {
    return RangeSearch(plans.prime, options, {.most_work = kBriefWork}, graph, context)
               .solve(std::move(plans.forms)) == PlanGraph::kEmpty;
  } catch (const RangeSearch::OutOfWork&) {
    return false;
  }
}

// Drops readings, in ever smaller batches, for as long as the rest still have no plan.
std::vector<u32> fewer_readings(const Numbers& field, std::vector<u32> readings,
                                const Options& options, Context& context) {
  // A try is an elimination, so a small field gets thousands, and one of 160x160 none.
  constexpr double kWorkOfAllTries = 4e6;
  constexpr Index kOverheadInCells = 100;
  double tries = kWorkOfAllTries / std::pow(field.size() + kOverheadInCells, 1.5);
  for (Index batch = std::ssize(readings) / 2; batch >= 1; batch /= 2)
    for (Index at = 0; at < std::ssize(readings) && --tries > 0;) {
      std::vector<u32> rest = readings;
      rest.erase(rest.begin() + at, rest.begin() + std::min(at + batch, std::ssize(rest)));
      if (surely_has_no_plan(with_only(field, rest), options, context))
        readings = std::move(rest);
      else
        at += batch;
    }
  return readings;
}

// `readings` have no plan. If it is empty, it stands for all of them.
[[noreturn]] void report_contradiction(const Numbers& field, std::vector<u32> readings,
                                       const Options& options, Context& context) {
  constexpr std::size_t kMostNamed = 24;  // a few lines of a terminal
  if (readings.empty())
    for (u32 i = 0; i < field.size(); ++i)
      if (is_number(field[i])) readings.push_back(i);
  readings = fewer_readings(field, std::move(readings), options, context);
  std::vector<std::string> named;
  for (const u32 i : std::span(readings).first(std::min(readings.size(), kMostNamed)))
    named.push_back(fmt::format("{} at {}", field[i], describe(cell_at(field, i))));
  if (readings.size() > kMostNamed)
    named.push_back(fmt::format("and {} more", readings.size() - kMostNamed));
  fail<NoSolution>("no plan gives this field: with strengths {}..{}, {}: {}", options.lowest,
                   options.highest,
                   readings.size() == 1 ? "this reading is out of reach"
                                        : "these readings contradict each other",
                   fmt::join(named, "; "));
}

[[noreturn]] void report_sources(const Options& options) {
  fail<NoSolution>("no plan with {} sprayers gives this field", options.sources.value_or(0));
}

// The strengths that the equations alone fix, and kUnknown for the others.
Numbers fixed_strengths(const Numbers& field, const LinearPlans& plans) {
  Numbers known(field.rows(), field.columns(), kWall);
  for (const Form& form : plans.forms)
    known[form.cell] = form.terms.empty() ? centred(form.constant, plans.prime) : kUnknown;
  return known;
}

}  // namespace

// Walls leave small choices that lie apart. Missing readings or a wide range leave a real search.
Cost elimination_cost(const Numbers& field, const Options& options) {
  constexpr double kSecondsPerCell = 2e-6;
  constexpr double kSecondsPerCellAndSide = 2e-9;  // the dense fronts
  constexpr double kBytesPerCell = 200;            // the segments, the matrix and the forms
  constexpr double kBytesPerCellAndLevel = 4;      // the records of one level of the tree
  constexpr double kGrowthByWalls = 3;  // of those, once most lines are cut into several segments
  const double cells = field.size();
  const double walls = std::ranges::count(field.values(), kWall);
  const double side = std::min(field.rows(), field.columns());
  const bool is_loose = side == 1 || std::ranges::count(field.values(), kUnknown) > 0 ||
                        (walls > 0 && is_wide(options));
  const double levels = std::log2(walls + 2) * (walls > side ? kGrowthByWalls : 1);
  return {is_loose ? kUnknownTime : cells * (kSecondsPerCell + kSecondsPerCellAndSide * side),
          cells * (kBytesPerCell + kBytesPerCellAndLevel * levels)};
}

Solution solve_by_elimination(const Numbers& field, const Options& options, Prime prime,
                              Context& context) {
  LinearPlans plans = linear_plans(field, options, prime, context);
  if (!plans.contradiction.empty())
    report_contradiction(field, plans.contradiction, options, context);
  Solution solution{fixed_strengths(field, plans), {}, {"eliminate", ""}};
  PlanGraph graph(options.sources);
  PlanGraph::Id all = PlanGraph::kEmpty;
  // The search does not look at the number of sources, so it must find all plans to choose from.
  const RangeSearch::Effort effort{
      .finds_all = options.forced || options.sources.has_value(),
      .most_work = options.forced ? HUGE_VAL : patience(field, options)};
  try {
    all = RangeSearch(plans.prime, options, effort, graph, context).solve(std::move(plans.forms));
    if (all == PlanGraph::kEmpty) report_contradiction(field, {}, options, context);
    if (graph.count(all) == 0) report_sources(options);
    graph.write_one(all, solution.plan);
    solution.unique = graph.count(all) == 1;
  } catch (const RangeSearch::OutOfWork&) {
    auto plan = any_plan(field, options, solution.plan, context);
    if (!plan && options.sources) report_sources(options);
    if (!plan) report_contradiction(field, {}, options, context);
    solution.plan = std::move(*plan);
  }
  if (!fits(solution.plan, field, options, context))
    throw VerifyFailed("the plan that was found does not give the field");
  if (options.forced) graph.blur(all, solution.plan);
  return solution;
}

bool surely_has_plan(const Numbers& field, const Options& options, Context& context) {
  LinearPlans plans = linear_plans(field, options, Prime::kUsual, context);
  if (!plans.contradiction.empty()) return false;
  Numbers plan = fixed_strengths(field, plans);
  PlanGraph graph(options.sources);
  const RangeSearch::Effort effort{.finds_all = options.sources.has_value(),
                                   .most_work = kBriefWork};
  try {
    const PlanGraph::Id all =
        RangeSearch(plans.prime, options, effort, graph, context).solve(std::move(plans.forms));
    if (graph.count(all) == 0) return false;
    graph.write_one(all, plan);
  } catch (const RangeSearch::OutOfWork&) {
    return false;
  }
  return fits(plan, field, options, context);
}

mpz_class count_by_elimination(const Numbers& field, const Options& options, Prime prime,
                               Context& context) {
  LinearPlans plans = linear_plans(field, options, prime, context);
  if (!plans.contradiction.empty()) return 0;
  PlanGraph graph(options.sources);
  return graph.count(RangeSearch(plans.prime, options, {.finds_all = true}, graph, context)
                         .solve(std::move(plans.forms)));
}

}  // namespace gridtally::spray
