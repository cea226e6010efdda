// Single solutions of an instance: find, list and sample. Each is checked before it is given.
#include "base/tuning.hpp"
#include "engine/search/enumerate/enumeration.hpp"
#include "engine/search/find/find.hpp"
#include "engine/sweep/cover/paths.hpp"
#include "family/cover/choice.hpp"
#include "run/ladder.hpp"
#include "solve/order/growth.hpp"

namespace gridtally::cover {
namespace {

// What find and list ask for has no seed, or one for find. Samples always have one.
struct SingleQuestion {
  const Posed* posed;
  std::optional<u64> seed;
  Cost sweep_cost{kUnknownTime};
  bool is_forced = false;
  bool detour = false;
};

using Solutions = Stream<Solution>;
using SingleLadder = Ladder<SingleQuestion, Solutions>;
using SingleWork = Solutions (*)(const SingleQuestion&, Context&);

Solutions no_solutions() {
  return [] { return std::nullopt; };
}

std::shared_ptr<Paths> paths_of(const SingleQuestion& question, Context& context) {
  const Posed& posed = *question.posed;
  try {
    return std::make_shared<Paths>(posed.cover, order_for_sweep(posed.cover, posed.order),
                                   Pruning(), context);
  } catch (const OverLimit&) {
    if (question.is_forced || !may_give_way(context)) throw;
    throw GiveWay(kBySearch);
  }
}

// With a seed they are random, and never end.
Solutions walk_back(const SingleQuestion& question, Context& context) {
  const std::shared_ptr<Paths> paths = paths_of(question, context);
  if (!question.seed || paths->total_weight() == 0) return [paths] { return paths->next(); };
  return [paths, random = Random(*question.seed)]() mutable {
    return std::optional(paths->sample(random));
  };
}

Solutions search_for_one(const SingleQuestion& question, Context& context) {
  return [found = find_one(question.posed->cover, question.posed->order, question.seed, context)] {
    return found;
  };
}

// A search that errs near its root may never get back there. So it begins again in other orders
// until it meets a solution, and then goes on in that order, which meets every solution once.
Solutions search_where_lucky(const Posed& posed, Context& context) {
  constexpr u64 kRunsToDouble = 8, kMostDoublings = 30;
  const auto search = std::make_shared<Search>(posed.cover, posed.order, context);
  const std::vector<u32>* first = nullptr;
  for (u64 run = 0; first == nullptr && !search->exhausted(); ++run) {
    search->restart(Search::Taste::kSnug, Random(run));
    first =
        search->next((search->items() + 1) << std::min(1 + run / kRunsToDouble, kMostDoublings));
  }
  return [search, first]() mutable {
    const std::vector<u32>* options =
        first != nullptr ? std::exchange(first, nullptr) : search->next();
    return options == nullptr ? std::nullopt : std::optional(*options);
  };
}

// Its stream is the later member, so it goes before the enumeration that it refers to.
struct Enumerated {
  Enumeration all;
  Solutions next = {};

  Enumerated(const Posed& posed, Context& context) : all(posed.cover, posed.order, context) {}
};

// An enumeration is tuned to get through all the solutions. Where nobody will see their end, the
// first ones matter, and a search that always takes the tightest item has those sooner.
Solutions search_for_many(const SingleQuestion& question, Context& context) {
  const Posed& posed = *question.posed;
  const auto found = std::make_shared<Enumerated>(posed, context);
  if (found->all.work_seconds() <= tuning().cover.hopeless_search_seconds) {
    found->next = found->all.solutions();
    return [found] { return found->next(); };
  }
  return search_where_lucky(posed, context);
}

// Nothing short of all the solutions tells a search how likely each branch should be.
Solutions draw_from_all(const SingleQuestion& question, Context& context) {
  const auto kept = std::make_shared<Adjacency>();
  Enumeration enumeration(question.posed->cover, question.posed->order, context);
  const Solutions all = enumeration.solutions();
  while (const std::optional<Solution> solution = all()) {
    kept->add_vertex(*solution);
    const auto entries = static_cast<double>(kept->targets.size() + kept->starts.size());
    context.require_memory(3.0 * sizeof(u32) * entries, "the list of all solutions",
                           "find with a seed gives a solution that is not uniformly random");
  }
  if (kept->size() == 0) return no_solutions();
  return [kept, &context, random = Random(question.seed.value_or(0))]() mutable {
    context.check();
    const std::span<const u32> options = (*kept)[random.between(0, kept->size() - 1)];
    return std::optional(Solution(options.begin(), options.end()));
  };
}

SingleLadder ladder_with(SingleWork search) {
  const auto price_sweep = [](const SingleQuestion& question, Context& /*context*/) {
    return std::optional(question.sweep_cost);
  };
  const auto price_search = [](const SingleQuestion& /*question*/, Context& /*context*/) {
    return std::optional(Cost{kUnknownTime});
  };
  return {.methods = {{{kBySweep, {}}, offering<SingleQuestion>(+price_sweep, walk_back)},
                      {{kBySearch, {}}, offering<SingleQuestion>(+price_search, search)}},
          .features_of = [](const SingleQuestion& /*question*/) { return Features(); }};
}

// All that the solutions of one question need, for as long as they come.
class SolutionSource {
 public:
  SolutionSource(const Instance& instance, const Options& options, SingleWork search,
                 const Run& run)
      : context(run),
        posed(instance, context),
        ladder_(ladder_with(search)),
        method_(options.method) {
    ladder_.require_known(method_);
  }

  bool is_forced() const { return !method_.empty(); }

  // The choice counts only if no method is forced.
  void start(std::optional<u64> seed, const MethodChoice& choice) {
    Cost cost = choice.trial.kept;
    cost.seconds = kUnknownTime;  // it depends on how many solutions are taken
    const SingleQuestion question{&posed, seed, cost, is_forced()};
    const bool fits = context.affords(cost);
    if (!is_forced()) method_ = fits ? choice.method : kBySearch;
    auto [solutions, route] = climb_.emplace(ladder_, question, method_, context).run();
    solutions_ = std::move(solutions);
    method_ = route.method;
  }

  std::optional<Selection> next() {
    const std::optional<Solution> solution = solutions_();
    if (!solution) return {};
    return posed.checked(*solution, method_, context.run());
  }

  Selection next_or_fail() {
    std::optional<Selection> selection = next();
    if (!selection) report_no_solution(method_);
    return std::move(*selection);
  }

  // A fraction of a second's search. It usually finds one, where the sweep is far better at showing
  // that there is none.
  Outcome<Solution> search_briefly(std::optional<u64> seed) {
    Race<Solution> race(context);
    for (Racer<Solution>& racer : racers_for(posed.cover, posed.order, seed, context))
      race.enter(std::move(racer));
    Outcome<Solution> outcome;
    while (!outcome.is_settled() && race.work() < tuning().cover.brief_search_work)
      outcome = race.run_round();
    return outcome;
  }

  [[noreturn]] static void report_no_solution(std::string_view method) {
    fail<NoSolution>("no solution: the {} has tried every way to choose the options", method);
  }

  Context context;
  const Posed posed;

 private:
  SingleLadder ladder_;
  std::string method_;
  std::optional<Climb<SingleQuestion, Solutions>> climb_;
  Solutions solutions_;
};

// A sweep meets no dead ends, but gives nothing until it has ended. So it is taken if that is at
// once, or if the search is lost.
MethodChoice choose_for_list(SolutionSource& source) {
  constexpr double kShareOfTrial = 0.1;
  SweepStart trial =
      try_sweep(source.posed, kShareOfTrial * tuning().cover.trial_seconds, source.context);
  if (trial.count) return {kBySweep, std::move(trial)};
  if (source.search_briefly({}).is_settled()) return {kBySearch};
  return choose_method(source.posed, source.context);
}

}  // namespace

Selection find(const Instance& instance, const Options& options, const Run& run) {
  SolutionSource source(instance, options, search_for_one, run);
  MethodChoice choice;
  if (!source.is_forced()) {
    source.context.report(kBySearch, {kUnknownTime});
    const Outcome<Solution> outcome = source.search_briefly(options.seed);
    if (outcome.found) return source.posed.checked(*outcome.found, kBySearch, run);
    if (outcome.is_refuted) SolutionSource::report_no_solution(kBySearch);
    choice = choose_method(source.posed, source.context);
  }
  source.start(options.seed, choice);
  return source.next_or_fail();
}

Stream<Selection> list(const Instance& instance, const Options& options, const Run& run) {
  const auto source = std::make_shared<SolutionSource>(instance, options, search_for_many, run);
  source->start({}, source->is_forced() ? MethodChoice() : choose_for_list(*source));
  return [source] { return source->next(); };
}

Stream<Selection> sample(const Instance& instance, u64 seed, const Options& options,
                         const Run& run) {
  const auto source = std::make_shared<SolutionSource>(instance, options, draw_from_all, run);
  source->start(
      seed, source->is_forced() ? MethodChoice() : choose_method(source->posed, source->context));
  return [source, first = std::optional(source->next_or_fail())]() mutable {
    return first ? std::exchange(first, std::nullopt) : source->next();
  };
}

}  // namespace gridtally::cover
