// The solutions of an instance, and the share of them that has each option.
#include "solve/solutions.hpp"
#include "family/cover/posed.hpp"
#include "model/restate.hpp"

#include <memory>

namespace gridtally::cover {
namespace {

// All that the solutions of one instance need, for as long as they come.
struct Asked {
  Asked(const Instance& instance, const Options& options, const Run& run)
      : context(run), posed(instance, context), seed(options.seed) {}

  Part whole(double wanted = HUGE_VAL) const {
    return {
        {.cover = posed.cover, .seed = seed, .wanted = wanted, .hints = {.spreads_endings = true}},
        first_choices(posed.cover.options.size())};
  }

  Part weighed(const Options& options) const {
    Part part = whole();
    weigh_options(part.task.cover, std::ssize(part.choices),
                  weight_of_an_option({.weight = options.weight}));
    return part;
  }

  Selection checked(const Solution& solution, const Route& route) const {
    return posed.checked(solution, route.method, context.run());
  }

  Context context;
  const Posed posed;
  std::optional<u64> seed;
};

[[noreturn]] void report_no_solution(const Route& route) {
  fail<NoSolution>("no solution: the {} has tried every way to choose the options", route.method);
}

Probabilities probabilities(const Instance& instance, const Options& options, bool exact,
                            const Run& run) {
  Asked asked(instance, options, run);
  const auto offer = [&](const Asking& asking) {
    Part whole = asked.weighed(options);
    whole.choices = asked.posed.origins();
    return offer_shares({std::move(whole)}, std::ssize(instance.options), exact, asking,
                        asked.context);
  };
  auto [shares, route] = by_engines<std::optional<Shares>>(offer, options.method, asked.context);
  if (!shares) report_no_solution(route);
  return {std::move(shares->values), std::move(shares->fractions), std::move(route)};
}

}  // namespace

Selection find(const Instance& instance, const Options& options, const Run& run) {
  Asked asked(instance, options, run);
  const auto offer = [&](const Asking& asking) {
    return offer_find(asked.whole(), asking, asked.context);
  };
  const auto [found, route] =
      by_engines<std::optional<Solution>>(offer, options.method, asked.context);
  if (!found) report_no_solution(route);
  return asked.checked(*found, route);
}

Stream<Selection> list(const Instance& instance, const Options& options, const Run& run,
                       std::optional<Index> wanted) {
  return checked_list(std::make_shared<Asked>(instance, options, run), options.method, wanted);
}

Stream<Selection> sample(const Instance& instance, u64 seed, const Options& options, const Run& run,
                         Index wanted) {
  const auto asked = std::make_shared<Asked>(instance, options, run);
  const auto offer = [&](const Asking& asking) {
    return offer_sample({asked->weighed(options)}, wanted, asking, asked->context);
  };
  const Routed<Sampler> sampler = by_engines<Sampler>(offer, options.method, asked->context);
  if (!sampler.result) report_no_solution(sampler.route);
  return [asked, sampler, random = Random(seed)]() mutable {
    return asked->checked(sampler.result(random), sampler.route);
  };
}

Probabilities prob(const Instance& instance, const Options& options, const Run& run) {
  return probabilities(instance, options, false, run);
}

Probabilities prob_exact(const Instance& instance, const Options& options, const Run& run) {
  return probabilities(instance, options, true, run);
}

}  // namespace gridtally::cover
