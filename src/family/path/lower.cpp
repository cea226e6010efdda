// The frontier-based method, or "plug DP". A step tries each set of its edges. An edge joins two
// fragments, and so changes the mates of their far ends, or it closes a loop. A vertex whose edges
// are all decided then leaves the frontier, with none, with two, or as an end of the path with one.
// The answer is whole when its last two ends meet, and no other fragment may be left then.
//
// mates.hpp draws a state. On a plane, a frontier of w cells has about 3^w / w^1.5 of them.
#include "family/path/lower.hpp"

#include "arith/modular.hpp"
#include "family/path/mates.hpp"

#include <algorithm>
#include <map>

namespace gridtally::path {
namespace {

using State = Automaton::State;
using cover::kNone;

class Machine {
 public:
  Machine(std::shared_ptr<const Graph> graph, Schedule schedule)
      : graph(std::move(graph)), steps(std::move(schedule.steps)), mates(schedule.slots) {}

  // What a step needs beside its edges.
  struct Extra {
    u32 first_label = 0;   // a label has a bit for each leaving vertex, above one for each group
    u32 first_weight = 0;  // in `weights`, by the cells that it visits and the loops that it closes
    u32 is_end = 0, is_required = 0;  // a bit for each of its vertices
    int groups = 0;
  };

  void add_transitions(Index at, State state, std::vector<Automaton::Transition>& out) const {
    Place place{steps[at], extras[at], at + 1 == std::ssize(steps), out};
    if (place.step.lead) place.sizes = sizes_for(place, *place.step.lead, state);
    choose(place, 0, 0, {state});
  }

  void add_choices(u32 label, cover::Solution& choices) const {
    const auto extra = std::ranges::upper_bound(extras, label, {}, &Extra::first_label) - 1;
    const Step& step = steps[extra - extras.begin()];
    const u32 bits = label - extra->first_label;
    for (const Step::Edge& edge : step.edges)
      if ((bits >> edge.group & 1) != 0) choices.push_back(edge.choice);
    for (int i = 0; i < step.leaving; ++i)
      if ((bits >> (extra->groups + i) & 1) != 0) choices.push_back(step.vertices[i].number);
  }

  std::shared_ptr<const Graph> graph;
  std::vector<Step> steps;
  Mates mates;
  std::vector<Extra> extras;  // by step
  std::vector<u32> weights;   // places among the automaton's, or kNone for 0
  u32 most_loops = 0;         // that a step can close
  // By vertex: what it adds to the tally if it is left out, and if it is visited.
  std::vector<std::array<u32, 2>> tallies;
  bool tallies_loops = false;
  // The fields above the slots, each as its lowest bit, or 0 if there is no need of it.
  State is_whole = 0;       // for several loops: that there is an edge
  State one_free_end = 0;   // the ends that are placed, of those that are not given
  State one_of_length = 0;  // the cells so far
  State placed_ends = 0, all_free_ends = 0;  // the whole of that field, and its last value

 private:
  struct Place {
    const Step& step;
    const Extra& extra;
    bool is_last;
    std::vector<Automaton::Transition>& out;
    u32 sizes = ~0U;  // a bit for each number of groups that is worth trying
  };
  // A transition in the making.
  struct Draft {
    State state;
    u32 bits = 0;  // of its label
    u32 loops = 0;
  };

  // A given end has a fragment from the start, which leads nowhere.
  u32 value_at(const Place& place, u32 vertex, State state) const {
    const u32 value = mates.get(state, place.step.vertices[vertex].slot);
    return value == Mates::kBare && (place.extra.is_end >> vertex & 1) != 0 ? Mates::kLoose : value;
  }

  // Where each edge is a group, and all meet at this vertex, its degree says how many it may take.
  u32 sizes_for(const Place& place, u32 vertex, State state) const {
    constexpr u32 kNoEdge = 1, kOneEdge = 2, kTwoEdges = 4;
    const u32 value = value_at(place, vertex, state);
    const u32 unless_bare = value == Mates::kFull ? kNoEdge : kOneEdge;
    const u32 inner = value == Mates::kBare ? kTwoEdges : unless_bare;
    const bool may_be_left_out =
        value == Mates::kBare && (place.extra.is_required >> vertex & 1) == 0;
    return inner | (has_free_end(state) ? inner >> 1 : 0) | (may_be_left_out ? kNoEdge : 0);
  }

  // Each set of the groups from this edge on, beside the `taken` that the draft has.
  void choose(const Place& place, std::size_t first, int taken, const Draft& draft) const {
    const std::vector<Step::Edge>& edges = place.step.edges;
    if ((place.sizes >> taken & 1) != 0) finish(place, draft);
    const u32 larger = place.sizes >> (taken + 1);
    while (larger != 0 && first + std::countr_zero(larger) < edges.size()) {
      const u8 group = edges[first].group;
      Draft more{draft.state, draft.bits | 1U << group, draft.loops};
      bool fits = true;
      for (; first < edges.size() && edges[first].group == group; ++first)
        fits = fits && add_edge(place, edges[first], more);
      if (fits) choose(place, first, taken + 1, more);
    }
  }

  bool add_edge(const Place& place, const Step::Edge& edge, Draft& draft) const {
    State& state = draft.state;
    const bool has_several = graph->kind == Kind::kLoops;
    const u32 a = place.step.vertices[edge.a].slot, b = place.step.vertices[edge.b].slot;
    u32 far_a = value_at(place, edge.a, state), far_b = value_at(place, edge.b, state);
    if (far_a == Mates::kFull || far_b == Mates::kFull) return false;
    if (has_several) state |= is_whole;
    if (!has_several && (state & is_whole) != 0) return false;
    // A bare vertex is the far end of its own fragment.
    far_a == Mates::kBare ? void(far_a = Mates::kMate + a) : mates.set(state, a, Mates::kFull);
    far_b == Mates::kBare ? void(far_b = Mates::kMate + b) : mates.set(state, b, Mates::kFull);
    if (far_a != Mates::kMate + b) return tie(far_a, far_b, state);
    ++draft.loops;
    return has_several || (graph->kind == Kind::kLoop && end_all(state));
  }

  // Makes mates of two far ends.
  bool tie(u32 first, u32 second, State& state) const {
    if (first >= Mates::kMate) mates.set(state, first - Mates::kMate, second);
    if (second >= Mates::kMate) mates.set(state, second - Mates::kMate, first);
    return first >= Mates::kMate || second >= Mates::kMate || end_all(state);
  }

  bool end_all(State& state) const {
    state |= is_whole;
    return !mates.has_fragments(state);
  }

  bool has_free_end(State state) const { return (state & placed_ends) < all_free_ends; }

  // Takes the leaving vertices off the frontier.
  void finish(const Place& place, Draft draft) const {
    const auto& [step, extra, is_last, out, sizes] = place;
    State& state = draft.state;
    u32 visited = 0, tally = tallies_loops ? draft.loops : 0;
    for (u32 i = 0; i < step.leaving; ++i) {
      const Step::Vertex& vertex = step.vertices[i];
      const u32 value = mates.get(state, vertex.slot);
      if (value == Mates::kBare ? (extra.is_required >> i & 1) != 0
                                : value != Mates::kFull && !has_free_end(state))
        return;
      mates.set(state, vertex.slot, Mates::kBare);
      if (value > Mates::kFull && !tie(value, Mates::kLoose, state += one_free_end)) return;
      const u32 is_visited = value == Mates::kBare ? 0 : 1;
      visited += is_visited;
      draft.bits |= is_visited << (extra.groups + i);
      if (!tallies.empty()) tally += tallies[vertex.number][is_visited];
    }
    for (u32 i = step.leaving; i < step.vertices.size(); ++i)
      if (step.vertices[i].edges_left < 2 && (extra.is_required >> i & 1) != 0 &&
          value_at(place, i, state) == Mates::kBare && !has_free_end(state))
        return;
    if (!count_cells(visited, is_last, state)) return;
    if (is_last && (state & is_whole) != is_whole) return;
    if (step.packs) state = mates.packed(state, step.alive);
    const u32 weight = weights.empty()
                           ? 0
                           : weights[extra.first_weight + visited * (most_loops + 1) + draft.loops];
    if (weight != kNone)
      out.push_back({is_last ? 0 : state, extra.first_label + draft.bits, weight, tally});
  }

  // The length is the highest field.
  bool count_cells(u32 visited, bool is_last, State& state) const {
    if (one_of_length == 0) return true;
    state += visited * one_of_length;
    const State wanted = *graph->length * one_of_length;
    return state < wanted + one_of_length && (!is_last || state >= wanted);
  }
};

class Lowerer {
 public:
  Lowerer(const std::shared_ptr<const Graph>& graph, const Options& options, Schedule schedule)
      : graph_(*graph),
        options_(options),
        machine_(std::make_shared<Machine>(graph, std::move(schedule))) {}

  automata::Lowered run(Tallied tallied, Index symmetry) && {
    add_extras();
    if (options_.length_weight != 1 || options_.loop_weight != 1) add_weights(symmetry);
    if (tallied == Tallied::kNothing && graph_.length) tallied = Tallied::kLength;
    add_tally(tallied);
    add_fields(tallied);
    Automaton& automaton = lowered_.automaton;
    automaton.steps = std::ssize(machine_->steps);
    automaton.transitions = [machine = machine_](Index step, State state, auto& out) {
      machine->add_transitions(step, state, out);
    };
    automaton.handover = [machine = machine_](const Automaton::Turn& turn) {
      return machine->mates.handover(turn, machine->steps[turn.step - 1].alive);
    };
    lowered_.add_choices = [machine = machine_](u32 label, cover::Solution& choices) {
      machine->add_choices(label, choices);
    };
    return std::move(lowered_);
  }

 private:
  void add_extras() {
    constexpr Index kMostLabels = 1 << 28;
    if (machine_->steps.empty()) machine_->steps.emplace_back();  // at which nothing is whole
    for (const Step& step : machine_->steps) {
      Machine::Extra extra{.first_label = static_cast<u32>(lowered_.labels),
                           .groups = step.edges.empty() ? 0 : step.edges.back().group + 1};
      Automaton::Footprint footprint;
      for (u32 i = 0; i < step.vertices.size(); ++i) {
        extra.is_end |= (graph_.is_end(step.vertices[i].number) ? 1U : 0U) << i;
        extra.is_required |= u32{graph_.is_required[step.vertices[i].number]} << i;
        footprint.touched |= machine_->mates.footprint_of(step.vertices[i].slot);
      }
      for (const u8 slot : step.alive) footprint.alive |= machine_->mates.footprint_of(slot);
      lowered_.labels += Index{1} << (extra.groups + step.leaving);
      if (lowered_.labels > kMostLabels)
        throw OverLimit("the board has too many moves for a sweep");
      machine_->extras.push_back(extra);
      lowered_.automaton.footprints.push_back(footprint);
    }
  }

  // A weight p/q is p for each cell or loop, and q for each that there could have been.
  void add_weights(Index symmetry) {
    const auto power = [](const mpq_class& weight, u32 taken, u32 of) -> mpz_class {
      return power_of(weight.get_num(), taken, {}) * power_of(weight.get_den(), of - taken, {});
    };
    const u32 loops = machine_->most_loops = graph_.kind == Kind::kPath ? 0
                                             : symmetry == 0            ? 1
                                                                        : graph_.symmetries.size();
    std::vector<mpz_class>& weights = lowered_.automaton.weights;
    std::map<u32, u32> firsts;  // by the vertices that leave
    for (std::size_t place = 0; place < machine_->steps.size(); ++place) {
      const u32 leaving = machine_->steps[place].leaving;
      const auto [first, is_new] = firsts.try_emplace(leaving, machine_->weights.size());
      machine_->extras[place].first_weight = first->second;
      for (u32 i = 0; is_new && i < (leaving + 1) * (loops + 1); ++i) {
        const mpz_class weight = power(options_.length_weight, i / (loops + 1), leaving) *
                                 power(options_.loop_weight, i % (loops + 1), loops);
        machine_->weights.push_back(weight == 0 ? kNone : weight == 1 ? 0 : weights.size());
        if (weight > 1) weights.push_back(weight);
      }
    }
    lowered_.scale /= power_of(options_.length_weight.get_den(), graph_.size(), {}) *
                      power_of(options_.loop_weight.get_den(), loops * machine_->steps.size(), {});
  }

  // A tally cannot fall, so a negative score is counted where its cell is left out.
  void add_tally(Tallied tallied) {
    Automaton& automaton = lowered_.automaton;
    machine_->tallies_loops = tallied == Tallied::kLoops;
    if (tallied == Tallied::kLoops) automaton.most_tally = graph_.size() / 3;
    if (tallied != Tallied::kLength && tallied != Tallied::kScores) return;
    u64 most = 0;
    for (const Cell cell : graph_.cells) {
      const i64 score = options_.scores && tallied == Tallied::kScores
                            ? (*options_.scores)(cell.row, cell.column)
                            : 1;
      if (most += std::abs(score); most > UINT32_MAX)
        throw OverLimit("the sizes of the scores are limited to 2^32-1 in all");
      machine_->tallies.push_back(
          {static_cast<u32>(std::max<i64>(-score, 0)), static_cast<u32>(std::max<i64>(score, 0))});
      lowered_.offset += std::min<i64>(score, 0);
    }
    automaton.most_tally = most;
    if (tallied == Tallied::kLength && graph_.length)
      automaton.least_tally = automaton.most_tally = std::min<Index>(*graph_.length, UINT32_MAX);
  }

  void add_fields(Tallied tallied) {
    constexpr int kMostBits = 127;
    int& bits = lowered_.automaton.state_bits = machine_->mates.bits();
    const auto field = [&](u64 most) {
      if (bits + std::bit_width(most) > kMostBits)
        throw OverLimit(
            "the frontier is too wide for a sweep of paths; a narrower board would help");
      return State{1} << std::exchange(bits, bits + static_cast<int>(std::bit_width(most)));
    };
    machine_->is_whole = field(1);
    if (graph_.kind == Kind::kPath && graph_.ends.size() < 2) {
      machine_->one_free_end = field(3);
      machine_->placed_ends = 3 * machine_->one_free_end;
      machine_->all_free_ends = (2 - graph_.ends.size()) * machine_->one_free_end;
    }
    // A step may overshoot the length by a frontier.
    if (graph_.length && tallied != Tallied::kLength)
      machine_->one_of_length = field(*graph_.length + u64{32});
  }

  const Graph& graph_;
  const Options& options_;
  std::shared_ptr<Machine> machine_;
  automata::Lowered lowered_;
};

}  // namespace

automata::Lowered lower(const std::shared_ptr<const Graph>& graph, const Options& options,
                        Tallied tallied, const Course& course, Context& context) {
  return Lowerer(graph, options, schedule_of(*graph, course, context))
      .run(tallied, course.symmetry);
}

}  // namespace gridtally::path
