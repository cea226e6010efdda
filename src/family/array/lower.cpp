// A step gives one cell its value. A state does not remember the values so far, but only what they
// still ask of the cells to come. Once some cells of a window have values, the rest of the rule is
// a function of the others, and the functions of the same cells are made into one. Each such set of
// cells has a slot in the state, which names its function. These are kings that keep apart:
//
//     0 1 0 0 0      the slots for a, b and c all say "must be 0"
//     a b c d e      those for d and e say "anything"
//
// So the rows 01000 and 10100 give different states, but 10101 and 01010 give one. This is bucket
// elimination (Dechter, 1999), with the buckets' tables as the states. What a slot becomes is
// worked out once for each kind of step, so a transition takes a few lookups.
#include "family/array/lower.hpp"

#include "arith/modular.hpp"
#include "family/array/order.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>

namespace gridtally::array {
namespace {

using State = Automaton::State;
using Alphabet = std::vector<u32>;  // the nodes that a slot may name
using cover::kNone;

// What a slot becomes: by its own function, that of the slot which has the step's cell too, and the
// cell's value. An entry's node is a place in the new alphabet, or kNone.
struct Table {
  Alphabet alphabet;
  std::vector<Edge> entries;
  i64 least = 0, most = 0;  // score. The first is taken off the entries, and off the second
};

struct Field {
  int place = 0, bits = 0;

  State mask() const { return ((State{1} << bits) - 1) << place; }
  u32 in(State state) const { return static_cast<u32>(state >> place) & ((1U << bits) - 1); }
};

struct Step {
  struct Update {
    Field own, source;
    int place;  // of the result
    u32 sources;
    const Table* table;
  };
  std::vector<Update> updates;
  State cleared = 0;
  u32 first_value = 0, end_value = 0;
  u32 first_weight = 0;  // in `weights`, by the step's score
  // At the end of a slice: where each slot goes, so that every slice begins alike.
  std::optional<std::vector<std::pair<Field, int>>> packing;
};

struct Machine {
  void add_transitions(Index place, State state, std::vector<Automaton::Transition>& out) const {
    const Step& step = steps[place];
    const u32 used = names_used.in(state);
    const u32 end = names_used.bits == 0 ? step.end_value : std::min(step.end_value, used + 1);
    for (u32 value = step.first_value; value < end; ++value) {
      State next = state & ~step.cleared;
      i64 score = 0;
      const auto apply = [&](const Step::Update& update) {
        const u32 row = update.own.in(state)*update.sources + update.source.in(state);
        const Edge entry = update.table->entries[row * values + value];
        next |= State{entry.node} << update.place;
        score += entry.score;
        return entry.node != kNone;
      };
      if (!std::ranges::all_of(step.updates, apply)) continue;
      if (names_used.bits != 0 && value == used) ++next;
      if (step.packing) next = packed(next, *step.packing);
      out.push_back({place + 1 == std::ssize(steps) ? 0 : next,
                     static_cast<u32>(place * values + value),
                     weights.empty() ? 0 : weights[step.first_weight + score],
                     tallies ? static_cast<u32>(score) : 0});
    }
  }

  State packed(State state, const std::vector<std::pair<Field, int>>& packing) const {
    State result = names_used.in(state);
    for (const auto& [field, place] : packing) result |= State{field.in(state)} << place;
    return result;
  }

  u32 values = 0;
  std::vector<Step> steps;
  std::deque<Table> tables;
  // Under a renaming, a value may come only once all before it have. This counts those that have.
  Field names_used;
  std::vector<u32> weights;  // places among the automaton's
  bool tallies = false;
};

class Lowerer {
 public:
  Lowerer(const Problem& problem, const automata::Lowering& lowering, Context& context)
      : problem_(problem),
        options_(problem.options),
        context_(context),
        diagrams_(problem.values(), context) {
    machine_->values = problem.values();
    machine_->tallies = lowering.tallied != automata::Lowering::kAny || options_.score_is;
    if (options_.up_to_renaming)
      machine_->names_used = {0, static_cast<int>(std::bit_width(machine_->values))};
    alive_ = machine_->names_used.mask();
    lowered_.automaton.state_bits = std::max(machine_->names_used.bits, 1);
  }

  automata::Lowered run(const std::vector<u32>& steps, std::optional<int> side) && {
    const Factors factors = problem_.factors(
        steps, machine_->tallies || options_.weight != 1,
        side || options_.score_is ? Split::kIfLeastIsKept : Split::kAlways, diagrams_);
    Adjacency step_of;
    for (const u32 step : steps) step_of.add_vertex({&step, 1});
    const Adjacency cells = step_of.reversed(steps.empty() ? 0 : std::ranges::max(steps) + 1);
    const auto geometry = geometry_of(problem_.sheet.board);
    const auto slice_of = [&](Index step) {
      return geometry->key_along(problem_.cells[cells[step][0]], side.value_or(0))[0];
    };
    least_score_ = factors.constant.score;
    for (Index step = 0; step < cells.size(); ++step) {
      diagrams_.spend(200);
      add_step(factors, problem_.fixed[cells[step][0]]);
      if (side && step + 1 < cells.size() && slice_of(step + 1) != slice_of(step)) pack();
    }
    // A board of no cells has one array, whose score is 0.
    if (steps.empty()) add_step({}, 0);
    lowered_.automaton.footprints.back().alive = 0;
    divide_scores();
    if (options_.weight != 1) add_weights();
    const bool is_possible = add_tally() && factors.constant.is_allowed();

    lowered_.automaton.steps = std::ssize(machine_->steps);
    lowered_.automaton.transitions = [machine = machine_, is_possible](Index step, State state,
                                                                       auto& out) {
      if (is_possible) machine->add_transitions(step, state, out);
    };
    lowered_.labels = std::ssize(machine_->steps) * problem_.values();
    lowered_.add_choices = [cells, values = machine_->values](u32 label, cover::Solution& choices) {
      if (cells.size() == 0) return;
      for (const u32 cell : cells[label / values])
        choices.push_back(cell * values + label % values);
    };
    return std::move(lowered_);
  }

 private:
  struct Slot {
    const Table* table = nullptr;  // that made it
    Field field = {};
  };

  Alphabet alphabet_of(const Slot& slot, Index variables) {
    return slot.table == nullptr ? Alphabet{diagrams_.nothing(variables).node}
                                 : slot.table->alphabet;
  }

  // `factor` is of the step's cell and then the slot's cells, as the source is.
  const Table& table_for(const Slot& own, const Slot& source, u32 factor, Index variables) {
    constexpr double kMostEntries = 1 << 22;
    const Table*& known = known_[{own.table, source.table, factor}];
    if (known != nullptr) return *known;
    const Alphabet olds = alphabet_of(own, variables), sources = alphabet_of(source, variables + 1);
    if (1.0 * olds.size() * sources.size() * problem_.values() > kMostEntries)
      throw OverLimit(
          "the rules leave too many cases open for a sweep; smaller windows or fewer values would "
          "help");
    context_.require_memory(
        table_bytes_ += sizeof(Edge) * olds.size() * sources.size() * problem_.values(),
        "the rules' tables");
    Table& table = machine_->tables.emplace_back(Table{.least = INT64_MAX});
    std::map<u32, u32> places;
    for (const u32 old : olds)
      for (const u32 from : sources)
        for (Index value = 0; value < problem_.values(); ++value) {
          diagrams_.spend(16);
          const Edge left =
              diagrams_.both(diagrams_.after({from}, value), diagrams_.after({factor}, value));
          const Edge all = diagrams_.both({old}, left);
          if (all.is_allowed() && places.try_emplace(all.node, places.size()).second)
            table.alphabet.push_back(all.node);
          table.entries.push_back({all.is_allowed() ? places[all.node] : kNone, all.score});
          if (all.is_allowed()) table.least = std::min(table.least, all.score);
        }
    if (table.alphabet.empty())
      table = {{diagrams_.nothing(variables).node}, std::move(table.entries)};
    for (Edge& entry : table.entries)
      if (entry.node != kNone) table.most = std::max(table.most, entry.score -= table.least);
    return *(known = &table);
  }

  Field field_for(const Table& table) {
    constexpr int kMostBits = 126;
    Field field{0, static_cast<int>(std::bit_width(table.alphabet.size() - 1))};
    while ((alive_ & field.mask()) != 0)
      if (++field.place + field.bits > kMostBits)
        fail<OverLimit>("a state of these arrays takes over {} bits; a narrower board would help",
                        kMostBits);
    alive_ |= field.mask();
    lowered_.automaton.state_bits =
        std::max(lowered_.automaton.state_bits, field.place + field.bits);
    return field;
  }

  // The slots and the factors whose first variable is the step's hand on to the slots of the rest.
  void add_step(const Factors& factors, u32 fixed) {
    struct Inputs {
      Slot own, source;
      u32 factor = kNone;
    };
    const u32 variable = machine_->steps.size();
    Step& step = machine_->steps.emplace_back();
    step.first_value = fixed == kNone ? 0 : fixed;
    step.end_value = fixed == kNone ? machine_->values : fixed + 1;
    std::map<Scope, Inputs> targets;
    const auto rest_of = [](const Scope& scope) { return Scope(scope.begin() + 1, scope.end()); };
    for (; !slots_.empty() && slots_.begin()->first[0] == variable; slots_.erase(slots_.begin()))
      targets[rest_of(slots_.begin()->first)].source = slots_.begin()->second;
    for (auto factor = factors.nodes.lower_bound({variable});
         factor != factors.nodes.end() && factor->first[0] == variable; ++factor)
      targets[rest_of(factor->first)].factor = factor->second;
    for (auto& [scope, inputs] : targets) {
      if (const auto own = slots_.find(scope); own != slots_.end()) inputs.own = own->second;
      step.cleared |= inputs.own.field.mask() | inputs.source.field.mask();
    }
    alive_ &= ~step.cleared;
    State touched = step.cleared | machine_->names_used.mask();
    for (const auto& [scope, inputs] : targets) {
      const auto& [own, source, factor] = inputs;
      const Index variables = std::ssize(scope);
      const Table& table = table_for(
          own, source, factor == kNone ? diagrams_.nothing(variables + 1).node : factor, variables);
      const Field field = field_for(table);
      if (!scope.empty()) slots_[scope] = {&table, field};
      touched |= field.mask();
      const u32 sources = source.table == nullptr ? 1 : source.table->alphabet.size();
      step.updates.push_back({own.field, source.field, field.place, sources, &table});
      least_score_ += table.least;
    }
    lowered_.automaton.footprints.push_back({touched, alive_});
  }

  void pack() {
    auto& packing = machine_->steps.back().packing.emplace();
    int place = machine_->names_used.bits;
    for (auto& [scope, slot] : slots_) {
      packing.emplace_back(slot.field, place);
      slot.field.place = std::exchange(place, place + slot.field.bits);
    }
    alive_ = (State{1} << place) - 1;
  }

  static i64 most_of(const Step& step) {
    i64 most = 0;
    for (const Step::Update& update : step.updates) most += update.table->most;
    return most;
  }

  // By their greatest common divisor.
  void divide_scores() {
    i64 unit = 0;
    for (const Table& table : machine_->tables)
      for (const Edge& entry : table.entries) unit = std::gcd(unit, entry.score);
    lowered_.unit = std::max<i64>(unit, 1);
    for (Table& table : machine_->tables) {
      table.most /= lowered_.unit;
      for (Edge& entry : table.entries) entry.score /= lowered_.unit;
    }
  }

  // A weight p/q is p for each point that a step scores, and q for each that it could have.
  void add_weights() {
    constexpr i64 kMostPoints = 1000, kMostInAll = 100'000'000;
    const auto [p, q] = std::pair(options_.weight.get_num(), options_.weight.get_den());
    std::vector<mpz_class>& weights = lowered_.automaton.weights;
    std::map<i64, u32> firsts;  // by the most that a step scores
    i64 points = 0;
    for (Step& step : machine_->steps) {
      const i64 most = most_of(step), unit = lowered_.unit;
      if (most * unit > kMostPoints || std::abs(least_score_) > kMostInAll)
        fail<OverLimit>(
            "under a weight, a cell may change the score by at most {}, and the least score is "
            "limited to 10^8 in size",
            kMostPoints);
      points += most * unit;
      const auto [first, is_new] = firsts.try_emplace(most, machine_->weights.size());
      step.first_weight = first->second;
      for (i64 score = 0; is_new && score <= most; ++score) {
        const mpz_class weight =
            power_of(p, score * unit, {}) * power_of(q, (most - score) * unit, {});
        machine_->weights.push_back(weight == 1 ? 0 : weights.size());
        if (weight != 1) weights.push_back(weight);
      }
    }
    const mpq_class base = least_score_ < 0 ? mpq_class(1 / options_.weight) : options_.weight;
    lowered_.scale = power_of(base.get_num(), std::abs(least_score_), {});
    lowered_.scale /=
        power_of(base.get_den(), std::abs(least_score_), {}) * power_of(q, points, {});
  }

  // False if the score that is asked for cannot be.
  bool add_tally() {
    if (!machine_->tallies) return true;
    Automaton& automaton = lowered_.automaton;
    lowered_.offset = least_score_;
    i64 most = 0;
    for (const Step& step : machine_->steps) most += most_of(step);
    if (most > UINT32_MAX) throw OverLimit("the scores are limited to a range of 2^32-1 steps");
    automaton.most_tally = most;
    if (!options_.score_is) return true;
    const i128 above = i128{*options_.score_is} - least_score_, tally = above / lowered_.unit;
    const bool can_be = above >= 0 && above % lowered_.unit == 0 && tally <= UINT32_MAX;
    automaton.least_tally = automaton.most_tally = can_be ? static_cast<u32>(tally) : 0;
    return can_be;
  }

  const Problem& problem_;
  const Options& options_;
  Context& context_;
  Diagrams diagrams_;
  std::shared_ptr<Machine> machine_ = std::make_shared<Machine>();
  automata::Lowered lowered_;
  std::map<Scope, Slot> slots_;
  std::map<std::tuple<const Table*, const Table*, u32>, const Table*> known_;
  double table_bytes_ = 0;
  State alive_ = 0;
  i64 least_score_ = 0;
};

}  // namespace

automata::Lowered lower(const Problem& problem, const automata::Lowering& lowering,
                        std::optional<int> side, Context& context) {
  return Lowerer(problem, lowering, context)
      .run(steps_of_cells(problem, lowering, side, context), side);
}

}  // namespace gridtally::array
