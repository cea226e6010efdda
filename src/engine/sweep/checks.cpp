#include "engine/sweep/checks.hpp"

#include "arith/modular.hpp"
#include "base/invariant.hpp"

#include <map>

namespace gridtally::sweep {
namespace {

// Trying every move on every state would take far longer than the step itself.
constexpr Index kStatesTried = 32;

// The items on the frontier, with their values.
using Values = std::map<u32, i64>;

bool in_range(const Rule& rule, u32 item, i64 value) {
  return value >= 0 && value >> rule.item_bits[item] == 0;
}

void check_pattern(const Rule& rule, const Pattern& pattern) {
  for (const Term& term : pattern) {
    ensure(term.item < rule.item_bits.size(), "a move names only the rule's items");
    ensure(in_range(rule, term.item, term.value), "a pattern's values fit their items");
    ensure(std::ranges::count(pattern, term.item, &Term::item) == 1,
           "a pattern names an item only once");
  }
}

void check_move(const Rule& rule, const Move& move) {
  check_pattern(rule, move.needs);
  for (const Pattern& pattern : move.unless) check_pattern(rule, pattern);
  for (const Term& term : move.adds)
    ensure(term.item < rule.item_bits.size(), "a move names only the rule's items");
  for (const u32 item : move.forgets) {
    ensure(item < rule.item_bits.size(), "a move names only the rule's items");
    ensure(std::ranges::count(move.forgets, item) +
                   std::ranges::count(move.needs, item, &Term::item) ==
               1,
           "a move forgets an item once, and does not need it");
  }
  ensure(move.weight == nullptr || *move.weight >= 0, "no weight is negative");
}

bool pattern_holds(const Pattern& pattern, const Values& state) {
  return std::ranges::all_of(pattern, [&](const Term& term) {
    const auto found = state.find(term.item);
    return term.value == (found == state.end() ? 0 : found->second);
  });
}

void try_move(const Rule& rule, const Sweep& sweep, const Move& move, const Values& state) {
  const auto holds = [&](const Pattern& pattern) { return pattern_holds(pattern, state); };
  if (!holds(move.needs) || std::ranges::any_of(move.unless, holds)) return;
  Values after = state;
  for (const u32 item : move.forgets) after[item] = 0;
  for (const Term& term : move.adds) after[term.item] += term.value;
  for (const auto& [item, value] : after) {
    ensure(in_range(rule, item, value), "a move keeps each item within its bits");
    ensure(value == 0 || sweep.schedule().last_step(item) > sweep.position(),
           "an item's last step brings it back to 0");
  }
}

void check_on_frontier(const std::vector<Term>& terms, const Sweep& sweep) {
  for (const Term& term : terms)
    ensure(std::ranges::count(sweep.slots(), term.item, &Schedule::Slot::item) == 1,
           "pruning puts no new item on the frontier");
}

Values values_of(const Rule& rule, const Sweep& sweep, const WideKey& key) {
  Values state;
  for (const Schedule::Slot& slot : sweep.slots())
    if (const u32 value = key.field(slot.place, rule.item_bits[slot.item]))
      state[slot.item] = value;
  return state;
}

}  // namespace

void check_rule(const Rule& rule) {
  ensure(rule.counters >= 0 && rule.counters <= std::ssize(rule.item_bits),
         "the counters are among the items");
  for (const u8 bits : rule.item_bits) ensure(bits >= 1 && bits <= 32, "an item has 1 to 32 bits");
  for (Index step = 0; step < rule.steps; ++step)
    for (const Move& move : rule.moves(step, false)) check_move(rule, move);
}

void check_step(const Rule& rule, const Sweep& sweep, bool prune) {
  const std::vector<Move> moves = rule.moves(sweep.position(), prune);
  for (const Move& move : moves) {
    check_move(rule, move);
    check_on_frontier(move.needs, sweep);
    check_on_frontier(move.adds, sweep);
  }
  const Layer& layer = sweep.layer();
  const Index gap = 1 + layer.states() / kStatesTried;
  Index place = 0;
  for (const Chunk& chunk : layer.chunks) {
    for (; place < chunk.size; place += gap) {
      const Values state = values_of(rule, sweep, layer.key(chunk, place));
      for (const Move& move : moves) try_move(rule, sweep, move, state);
    }
    place -= chunk.size;
  }
}

void check_layer(const Layer& layer, int bits, Modulus mod, bool has_terms) {
  const int limbs = layer.term_limbs();
  ensure(layer.count_bits <= 64 * limbs, "the limbs hold the bound on the counts");
  const int top_limb = layer.count_bits / 64;
  const u64* before = nullptr;
  for (const Chunk& chunk : layer.chunks) {
    ensure(chunk.size >= 1 && chunk.size <= 1 << kChunkBits,
           "a chunk is neither empty nor overfull");
    for (Index i = 0; i < chunk.size; ++i) {
      const u64* const key = &chunk.data[i * layer.words];
      ensure(before == nullptr || mpn_cmp(before, key, layer.words) < 0, "the keys ascend");
      before = key;
      for (int term = 0; term < layer.terms; ++term) {
        const u64* const count = layer.count_at(chunk, i) + term * limbs;
        ensure(!mod || *count < *mod + (has_terms ? 1 : 0), "a count is reduced");
        for (int limb = top_limb; limb < limbs; ++limb)
          ensure(count[limb] >> (limb == top_limb ? layer.count_bits % 64 : 0) == 0,
                 "a count is within its bound");
      }
    }
  }
  if (before != nullptr)
    ensure(WideKey::load(before, layer.words).shifted(-bits) == WideKey(),
           "a key has only the frontier's bits");
}

}  // namespace gridtally::sweep
