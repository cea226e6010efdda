// The verbs, for a family that lowers to an automaton. It supplies a Question, and reads its answer
// off a solution.
#pragma once

#include "engine/sweep/periodic.hpp"
#include "model/automaton.hpp"
#include "run/ladder.hpp"
#include "solve/solutions/by_search.hpp"

#include <functional>
#include <optional>
#include <string>

namespace gridtally::automata {

using cover::Solution;  // the family's choices, ascending

// Which automaton is wanted.
struct Lowering {
  // The number that is tallied: any or none, that of a split count, or that of an optimum.
  enum Tallied { kAny, kSplit, kValue } tallied = kAny;
  bool detour = false;  // for a check, in another order
  Index symmetry = 0;   // only the solutions that this one keeps
};

struct Lowered {
  Automaton automaton;
  i64 offset = 0, unit = 1;  // the tallied number is offset + unit * tally
  mpq_class scale = 1;       // by which the weight of each solution is to be multiplied
  // Labels are below this, or are cover::kNone and choose nothing.
  Index labels = 0;
  std::function<void(u32 label, Solution& choices)> add_choices;
};

// The same question at any length.
struct Strip {
  // Farther than `margin` from both ends, each slice has the same steps. It needs no footprints.
  std::function<Lowered(Index length)> of_length;
  Index margin = 0;
  double states = 0;  // about how many there are between two slices
};

struct Question {
  std::function<Lowered(const Lowering&)> lower;
  std::string method = {};
  Modulus mod = {};
  // Why there is no solution, if that can be told at once. Otherwise empty.
  std::function<std::string()> obstacle = [] { return std::string(); };
  // How many tell solutions apart, and whether a solution is the one that stands for its class.
  Index symmetries = 1;
  std::function<bool(const Solution&)> is_least = {};
  // A search for one solution, which gives up after about so many seconds' work.
  std::function<std::optional<Solution>(double seconds)> guess = {};
  // If the question is that strip's, at this length.
  std::optional<Strip> strip = {};
  Index length = 0;
};

// Throws BadInput unless the strip's counts are whole, and its tally is kept alike at all lengths.
sweep::Periodic periodic_of(const Strip& strip);

// The caller opens the checkpoint.
Count count(const Question& question, Context& context);
Distribution split_count(const Question& question, Context& context);

// The context must outlive these results. All but `list` throw NoSolution if there is none.

Routed<cover::Solutions> list(const Question& question, std::optional<Index> wanted,
                              Context& context);
Routed<Solution> find(const Question& question, std::optional<u64> seed, Context& context);
Routed<cover::Solutions> sample(const Question& question, u64 seed, Index wanted, Context& context);
// Of the first so many choices.
Routed<std::vector<mpq_class>> shares(const Question& question, Index choices, Context& context);
// `value` gives the tallied number of a solution by its definition.
Routed<Solution> optimum(const Question& question, sweep::Keep keep,
                         const std::function<i64(const Solution&)>& value, Context& context);

}  // namespace gridtally::automata
