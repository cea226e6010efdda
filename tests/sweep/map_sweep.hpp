// A sweep by the definition: a map from the values of all items to the number of ways.
#pragma once

#include "arith/modular.hpp"
#include "engine/sweep/sweep.hpp"

#include <map>

namespace gridtally::test {

using ItemValues = std::vector<i32>;
using Ways = std::map<ItemValues, mpz_class>;

// The state after the move, if it applies.
inline std::optional<ItemValues> moved(const ItemValues& state, const sweep::Move& move) {
  const auto holds = [&](const sweep::Pattern& pattern) {
    for (const sweep::Term& term : pattern)
      if (state[term.item] != term.value) return false;
    return true;
  };
  if (!holds(move.needs) || std::ranges::any_of(move.unless, holds)) return {};
  ItemValues after = state;
  for (const u32 item : move.forgets) after[item] = 0;
  for (const sweep::Term& term : move.adds) after[term.item] += term.value;
  return after;
}

inline mpz_class weight_of(const sweep::Move& move) {
  return move.weight == nullptr ? mpz_class(1) : *move.weight;
}

inline Ways first_ways(const sweep::Rule& rule, Modulus mod) {
  return {{ItemValues(rule.item_bits.size()), reduced(1, mod)}};
}

// A state that is reached stays, even if its count is 0.
inline Ways next_ways(const Ways& ways, const std::vector<sweep::Move>& moves, Modulus mod) {
  Ways next;
  for (const auto& [state, count] : ways)
    for (const sweep::Move& move : moves)
      if (const auto after = moved(state, move)) next[*after] += count * weight_of(move);
  for (auto& entry : next) entry.second = reduced(entry.second, mod);
  return next;
}

// By the values of the counters.
using Ends = std::map<std::vector<u32>, mpz_class>;

inline Ends ends_by_map(const sweep::Rule& rule, Modulus mod) {
  Ways ways = first_ways(rule, mod);
  for (Index step = 0; step < rule.steps; ++step)
    ways = next_ways(ways, rule.moves(step, false), mod);
  Ends ends;
  for (const auto& [state, count] : ways) ends[{state.end() - rule.counters, state.end()}] = count;
  return ends;
}

inline Ends ends_of(const sweep::Sweep& sweep) {
  Ends ends;
  for (const sweep::Outcome& outcome : sweep.outcomes()) ends[outcome.counters] += outcome.count;
  return ends;
}

}  // namespace gridtally::test
