#include "engine/sweep/paths.hpp"

#include "support.hpp"
#include "sweep/map_sweep.hpp"
#include "sweep/random_rule.hpp"

namespace gridtally::test {
namespace {

using WeightedPaths = std::map<sweep::Path, mpz_class>;

bool accepts_counters(const std::vector<u32>& counters) {
  return counters.empty() || counters[0] != 1;
}

// Every path to an accepted end, one move at a time. Nothing if there are too many on the way.
std::optional<WeightedPaths> every_path(const sweep::Rule& rule) {
  constexpr std::size_t kMostWalks = 1000;
  struct Walk {
    sweep::Path tags;
    ItemValues state;
    mpz_class weight;
  };
  std::vector<Walk> walks{{{}, ItemValues(rule.item_bits.size()), 1}};
  for (Index step = 0; step < rule.steps; ++step) {
    std::vector<Walk> longer;
    for (const sweep::Move& move : rule.moves(step, false))
      for (const Walk& walk : walks) {
        const auto after = moved(walk.state, move);
        if (!after) continue;
        longer.push_back({walk.tags, *after, walk.weight * weight_of(move)});
        longer.back().tags.push_back(move.tag);
      }
    if (longer.size() > kMostWalks) return {};
    walks = std::move(longer);
  }
  WeightedPaths paths;
  for (const Walk& walk : walks)
    if (accepts_counters({walk.state.end() - rule.counters, walk.state.end()}))
      paths[walk.tags] = walk.weight;
  return paths;
}

}  // namespace

RC_GTEST_PROP(SweepPaths, MatchEveryWalk, ()) {
  const ScopedTuning tuned(any_tuning());
  const RandomRule random(any_seed());
  const std::optional<WeightedPaths> walked = every_path(random.rule());
  RC_PRE(walked.has_value());
  const WeightedPaths expected = walked.value_or(WeightedPaths());
  mpz_class total = 0;
  std::vector<mpz_class> usage(random.tags());
  std::vector<sweep::Path> in_order;
  for (const auto& [path, weight] : expected) {
    total += weight;
    for (const u32 tag : path) usage[tag] += weight;
    in_order.push_back(path);
  }

  Context context(any_run());
  const auto accepts = [](const sweep::Outcome& end) { return accepts_counters(end.counters); };
  sweep::Paths paths(random.rule(), accepts, context);
  RC_ASSERT(paths.total() == total);
  RC_ASSERT(paths.usage(random.tags()) == usage);
  std::vector<sweep::Path> found;
  while (const auto path = paths.next()) found.push_back(*path);
  std::ranges::sort(found);
  RC_ASSERT(found == in_order);
  Random draws(any_seed());
  for (int i = 0; i < 10 && total != 0; ++i) RC_ASSERT(expected.at(paths.sample(draws)) > 0);
}

}  // namespace gridtally::test
