#include "solve/optimum/portfolio.hpp"

#include "base/tuning.hpp"
#include "engine/search/race.hpp"

#include <algorithm>
#include <variant>

namespace gridtally::cover {

Portfolio::Portfolio(Cover cover, Costs costs, bool detour, Context& context)
    : problem(std::move(cover), std::move(costs), detour, context) {
  // Without prices that account for the cost, a sweep prunes little, and the trees matter more.
  const bool is_covering = problem.flat.is_covering();
  members.push_back({"prices", price_fitter(problem), 0.5});
  members.push_back({"relaxation", relaxation_solver(problem), 0.5});
  members.push_back({.name = "repair", .solver = repair_solver(problem), .is_local_search = true});
  members.push_back({"sweep", sweep_solver(problem)});
  members.push_back({"search", search_solver(problem), is_covering ? 1.5 : 1});
  members.push_back({"cbc", program_solver(problem), is_covering ? 1 : 0.5});
}

void Portfolio::give_turn(Member& member, double seconds) {
  constexpr double kLeastBackoff = 0.25;
  if (!member.solver || problem.is_settled()) return;
  const i64 bound = problem.bound(), ceiling = problem.ceiling();
  try {
    if (!member.solver->work(seconds * member.share * member.backoff)) member.solver.reset();
  } catch (const OverLimit&) {
    refusal_ = std::current_exception();
    member.solver.reset();
  }
  if (problem.bound() > bound) prover = member.name;
  if (member.is_local_search && problem.best())
    member.backoff = problem.ceiling() < ceiling ? 1 : std::max(member.backoff / 2, kLeastBackoff);
  const auto goes_on = [](const Member& each) { return each.solver != nullptr; };
  if (problem.is_settled() || std::ranges::any_of(members, goes_on)) return;
  if (refusal_) std::rethrow_exception(refusal_);
  throw OverLimit("no method that is left can prove the optimum");
}

double take_turns(std::deque<Portfolio>& parts, double most_seconds, Context& context) {
  // So many rounds would take years, unless the members that are left do nothing with their turns.
  constexpr int kMostRounds = 40;
  const auto size_of = [](const Portfolio& part) {
    return static_cast<double>(part.problem.cover.options.targets.size() + 1);
  };
  double whole = 0, handed_out = 0;
  for (const Portfolio& part : parts) whole += size_of(part);

  const double first_seconds = 1e-6 * tuning().optimum.first_round_microseconds;
  Race<std::monostate> race(context, {.first = static_cast<i64>(first_seconds * kWorkPerSecond),
                                      .growth = 3,
                                      .longest = i64{1} << 56,
                                      .threaded_from = INT64_MAX});
  for (Portfolio& part : parts)
    for (Portfolio::Member& member : part.members)
      race.enter([&, share = size_of(part) / whole](i64 work) {
        const double seconds = share * static_cast<double>(work) / kWorkPerSecond;
        if (member.solver && !part.problem.is_settled()) handed_out += seconds * member.share;
        if (handed_out <= most_seconds) part.give_turn(member, seconds);
        return Outcome<std::monostate>{.is_refuted =
                                           part.problem.is_settled() && !part.problem.best()};
      });

  const auto has_best = [](const Portfolio& part) { return part.problem.best().has_value(); };
  const auto is_settled = [](const Portfolio& part) { return part.problem.is_settled(); };
  try {
    for (int round = 0; !std::ranges::all_of(parts, is_settled); ++round) {
      if (round == kMostRounds) throw OverLimit("no method that is left can prove the optimum");
      if (race.run_round().is_settled() || handed_out > most_seconds) break;
    }
  } catch (const OverLimit&) {
    if (!context.out_of_time() || !std::ranges::all_of(parts, has_best)) throw;
  }
  return handed_out;
}

}  // namespace gridtally::cover
