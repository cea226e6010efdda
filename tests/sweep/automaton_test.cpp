#include "any_tuning.hpp"
#include "engine/sweep/mapping.hpp"
#include "engine/sweep/paths.hpp"
#include "run/unit.hpp"
#include "support.hpp"
#include "sweep/thread_cluster.hpp"

namespace gridtally::test {
namespace {

// A few states, spread over all the bits, with transitions that mean nothing.
Automaton any_automaton() {
  Automaton automaton{.steps = any_in(0, 6),
                      .state_bits = static_cast<int>(one_of<Index>({1, 5, 33, 59, 64, 120})),
                      .most_tally = static_cast<u32>(one_of<Index>({0, 3, 20}))};
  if (any_in(0, 1) == 1) automaton.weights = {1, 3, mpz_class(1) << 70};
  const u64 seed = any_in(0, 1'000'000), kinds = any_in(1, 12);
  automaton.transitions = [=, bits = automaton.state_bits, weights = automaton.weights.size()](
                              Index step, Automaton::State state, auto& transitions) {
    Random random(scramble(seed + step) ^ static_cast<u64>(state));
    for (u32 label = 0, all = random.between(0, 4); label < all; ++label) {
      const u64 kind = random.between(0, 2) == 0 ? 0 : random.between(0, kinds);
      const u128 spread = u128{scramble(kind)} << 64 | scramble(kind + 99);
      transitions.push_back({kind == 0 ? 0 : spread >> (128 - bits), label,
                             static_cast<u32>(random.between(0, weights - 1)),
                             static_cast<u32>(random.between(0, 1))});
    }
  };
  return automaton;
}

struct Spelling {
  mpz_class weight = 1;
  u32 tally = 0;
};

void spell_all(const Automaton& automaton, Automaton::State state, sweep::Path& labels,
               const Spelling& so_far, std::map<sweep::Path, Spelling>& all) {
  if (std::ssize(labels) == automaton.steps) {
    if (state == 0 && so_far.tally <= automaton.most_tally) all[labels] = so_far;
    return;
  }
  std::vector<Automaton::Transition> transitions;
  automaton.transitions(std::ssize(labels), state, transitions);
  for (const Automaton::Transition& each : transitions) {
    labels.push_back(each.label);
    spell_all(automaton, each.next, labels,
              {so_far.weight * automaton.weights[each.weight], so_far.tally + each.tally}, all);
    labels.pop_back();
  }
}

std::map<sweep::Path, Spelling> every_spelling(const Automaton& automaton) {
  std::map<sweep::Path, Spelling> all;
  sweep::Path labels;
  spell_all(automaton, 0, labels, {}, all);
  return all;
}

Tally swept_tally(const Automaton& automaton, Modulus mod, Context& context) {
  const sweep::Rule rule = sweep::rule_of(automaton);
  sweep::Sweep sweep(rule, mod, context);
  sweep.finish();
  Tally tally;
  for (const sweep::Outcome& outcome : sweep.outcomes())
    tally[outcome.counters[0]] += outcome.count;
  return tally;
}

// Binary squares with no two 1s together, cell by cell. The state is the last `side` cells.
Automaton hard_squares(int side) {
  const auto transitions = [side](Index step, Automaton::State state, auto& out) {
    const bool is_free = (state & 1) == 0 && (step % side == 0 || (state >> (side - 1)) == 0);
    for (u32 value = 0; value <= (is_free ? 1U : 0U); ++value)
      out.push_back(
          {step + 1 == Index{side} * side ? 0 : state >> 1 | u128{value} << (side - 1), value});
  };
  return {.steps = Index{side} * side, .state_bits = side, .transitions = transitions};
}

}  // namespace

RC_GTEST_PROP(Automata, AreCountedByTallyOnAnyRanks, ()) {
  const ScopedTuning tuned(any_tuning());
  const Automaton automaton = any_automaton();
  const Modulus mod = any_modulus_or_none();
  Tally wanted;
  for (const auto& [labels, spelling] : every_spelling(automaton))
    wanted[spelling.tally] += spelling.weight;
  wanted = reduced(wanted, mod);
  Context context({});
  RC_ASSERT(swept_tally(automaton, mod, context) == wanted);
  std::array<Tally, 3> by_rank;
  ThreadCluster::run(3, [&](Cluster& cluster) {
    Context own({.threads = 1, .cluster = &cluster});
    by_rank.at(cluster.rank()) = swept_tally(automaton, mod, own);
  });
  for (const Tally& tally : by_rank) RC_ASSERT(tally == wanted);
}

RC_GTEST_PROP(Automata, AreListedSampledAndSharedOut, ()) {
  const ScopedTuning tuned(any_tuning());
  const Automaton automaton = any_automaton();
  const std::map<sweep::Path, Spelling> all = every_spelling(automaton);
  const sweep::Rule rule = sweep::rule_of(automaton);
  Context context({});
  sweep::Paths paths(
      rule, [](const sweep::Outcome&) { return true; }, context);
  std::set<sweep::Path> listed;
  while (const auto path = paths.next())
    RC_ASSERT(all.contains(*path) && listed.insert(*path).second);
  RC_ASSERT(listed.size() == all.size());
  std::vector<mpz_class> usage(4);
  for (const auto& [labels, spelling] : all)
    for (const u32 label : labels) usage[label] += spelling.weight;
  RC_ASSERT(paths.usage(4) == usage);
  Random random(1);
  if (!all.empty()) RC_ASSERT(all.contains(paths.sample(random)));
}

TEST(Automata, CountHardSquares) {
  Context context({});
  EXPECT_EQ(swept_tally(hard_squares(8), {}, context)[0], mpz_class("660647962955"));  // A006506
  const light::CountOptions apart{.apart = true, .partial = true};
  const light::Scene scene{.board = Board::rectangle(19, 19), .reach = {"neighbours"}};
  EXPECT_EQ(swept_tally(hard_squares(19), {}, context)[0], light::count(scene, apart).value);
}

}  // namespace gridtally::test
