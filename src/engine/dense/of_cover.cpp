// An item keeps the same bits of the state from its first step to its last, and they then go to
// another. The places are part of the checkpoint format.
#include "engine/dense/of_cover.hpp"

#include "base/pace.hpp"
#include "engine/sweep/cover/rule.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

namespace gridtally::dense {
namespace {

using State = Automaton::State;

struct BitTest {
  State mask = 0, match = 0;
  bool holds(State state) const { return (state & mask) == match; }
};

struct BitMove {
  BitTest needs;
  State forgotten = 0, delta = 0;
  std::vector<BitTest> unless;
  u32 tag = 0, weight = 0, tally = 0;
};

// A supply whose drawing is part of the state.
struct Counter {
  int place;
  State mask;
  Index least;
  bool is_tallied;
};

struct BitRule {
  std::vector<std::vector<BitMove>> steps;
  std::vector<Counter> counters;

  void add_transitions(Index step, State state, std::vector<Automaton::Transition>& out) const {
    if (step == std::ssize(steps)) return add_ending(state, out);
    const auto holds = [&](const BitTest& test) { return test.holds(state); };
    for (const BitMove& move : steps[step])
      if (holds(move.needs) && std::ranges::none_of(move.unless, holds))
        out.push_back({(state & ~move.forgotten) + move.delta, move.tag, move.weight, move.tally});
  }

  void add_ending(State state, std::vector<Automaton::Transition>& out) const {
    Automaton::Transition ending{.next = state};
    for (const Counter& counter : counters) {
      const auto drawn = static_cast<Index>((state & counter.mask) >> counter.place);
      if (drawn < counter.least) return;
      ending.next &= ~counter.mask;
      if (counter.is_tallied) ending.tally = drawn;
    }
    out.push_back(ending);
  }
};

class Translator {
 public:
  Translator(const cover::Rule& rule, Context& context)
      : rule_(rule),
        steps_(rule.for_sweep()),
        pace_(context),
        last_(steps_.item_bits.size(), -1),
        places_(last_.size(), -1) {}

  Automaton run() {
    for (Index step = 0; step < steps_.steps; ++step)
      for (const sweep::Move& move : steps_.moves(step, false))
        for_each_item(move, [&](u32 item) { last_[item] = step; });
    const State counted = add_counters();
    for (Index step = 0; step < steps_.steps; ++step) add_step(step);
    automaton_.footprints.push_back({.touched = counted});
    automaton_.steps = steps_.steps + 1;
    automaton_.transitions = [bits = bits_, can_end = !rule_.has_unreachable_item()](
                                 Index step, State state, auto& out) {
      if (can_end) bits->add_transitions(step, state, out);
    };
    return std::move(automaton_);
  }

 private:
  template <class Visit>
  void for_each_item(const sweep::Move& move, Visit visit) {
    pace_.spend(1 + std::ssize(move.needs) + std::ssize(move.adds) + std::ssize(move.forgets));
    std::ranges::for_each(move.needs, visit, &sweep::Term::item);
    std::ranges::for_each(move.adds, visit, &sweep::Term::item);
    std::ranges::for_each(move.forgets, visit);
  }

  State mask_of(u32 item) const {
    return ((State{1} << steps_.item_bits[item]) - 1) << places_[item];
  }

  void admit(u32 item) {
    constexpr int kBits = 8 * sizeof(State) - 1;
    if (places_[item] >= 0) return;
    for (places_[item] = 0; (alive_ & mask_of(item)) != 0;)
      if (++places_[item] + steps_.item_bits[item] > kBits)
        fail<OverLimit>("the dense sweep's frontier is limited to {} bits", kBits);
    alive_ |= mask_of(item);
    automaton_.state_bits = std::max(automaton_.state_bits, places_[item] + steps_.item_bits[item]);
  }

  // Returns their bits.
  State add_counters() {
    const cover::Cover& cover = rule_.cover();
    for (u32 supply = 0; supply < cover.supplies.size(); ++supply) {
      if (supply == cover.tallied)
        automaton_.most_tally = std::min<Index>(cover.supplies[supply].ceiling, UINT32_MAX);
      const u32 item = rule_.counter(supply);
      if (item == cover::kNone) continue;
      admit(item);
      last_[item] = steps_.steps;
      bits_->counters.push_back({places_[item], mask_of(item), cover.supplies[supply].range.least,
                                 supply == cover.tallied});
    }
    return alive_;
  }

  // Nothing if it cannot hold. An item that is off the frontier is 0.
  std::optional<BitTest> test_of(const sweep::Pattern& pattern) const {
    BitTest test;
    for (const auto [item, value] : pattern) {
      if (places_[item] < 0 && value == 0) continue;
      if (places_[item] < 0 || value < 0 || u64(value) >> steps_.item_bits[item] != 0) return {};
      test.mask |= mask_of(item);
      test.match |= State(value) << places_[item];
    }
    return test;
  }

  u32 place_of(const mpz_class* weight) {
    if (weight == nullptr) return 0;
    const auto [known, is_new] = weights_.try_emplace(*weight, weights_.size());
    if (is_new) automaton_.weights.push_back(*weight);
    return known->second;
  }

  void add_step(Index step) {
    const std::vector<sweep::Move> moves = steps_.moves(step, false);
    std::vector<u32> named;
    for (const sweep::Move& move : moves)
      for_each_item(move, [&](u32 item) { named.push_back(item); });
    State touched = 0;
    for (const u32 item : named) {
      admit(item);
      touched |= mask_of(item);
    }
    std::vector<BitMove>& made = bits_->steps.emplace_back();
    for (const sweep::Move& move : moves) {
      const std::optional<BitTest> needs = test_of(move.needs);
      if (!needs) continue;
      BitMove& own = made.emplace_back(BitMove{
          .needs = *needs, .tag = move.tag, .weight = place_of(move.weight), .tally = move.tally});
      for (const u32 item : move.forgets) own.forgotten |= mask_of(item);
      for (const auto [item, value] : move.adds) own.delta += State(i128{value}) << places_[item];
      for (const sweep::Pattern& pattern : move.unless)
        if (const std::optional<BitTest> test = test_of(pattern)) {
          own.unless.push_back(*test);
          touched |= test->mask;
        }
    }
    for (const u32 item : named)
      if (last_[item] == step && places_[item] >= 0) {
        alive_ &= ~mask_of(item);
        places_[item] = -1;
      }
    automaton_.footprints.push_back({touched, alive_});
  }

  const cover::Rule& rule_;
  const sweep::Rule& steps_;
  Pace pace_;
  std::vector<Index> last_;  // by item: the last step that names it
  std::vector<int> places_;  // by item: its lowest bit, or -1 off the frontier
  State alive_ = 0;
  std::map<mpz_class, u32> weights_{{1, 0}};
  std::shared_ptr<BitRule> bits_ = std::make_shared<BitRule>();
  Automaton automaton_;
};

}  // namespace

Automaton automaton_of(const cover::Cover& cover, const cover::Order& order, Context& context) {
  const cover::Rule rule(cover, order, {.is_on = false, .has_terms = true});
  return Translator(rule, context).run();
}

}  // namespace gridtally::dense
