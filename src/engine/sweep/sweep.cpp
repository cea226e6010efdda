#include "engine/sweep/sweep.hpp"

#include "base/invariant.hpp"
#include "base/tuning.hpp"
#include "engine/sweep/checks.hpp"
#include "engine/sweep/extremes.hpp"
#include "engine/sweep/mapping.hpp"
#include "engine/sweep/ownership.hpp"
#include "run/unit.hpp"

namespace gridtally::sweep {
namespace {

// For estimates: what a kept stage takes besides its states and its moves.
constexpr double kBytesPerStage = 300;

// The step is compiled for keys of 1, 2, 4 and kMostWords words. Two bits are spare in each.
int words_for(int bits) {
  for (const int words : {1, 2, 4})
    if (bits <= 64 * words - 2 && words >= tuning().sweep.least_key_words) return words;
  return kMostWords;
}

const Rule& checked(const Rule& rule) {
  if (tuning().check_invariants) check_rule(rule);
  return rule;
}

// So that a run on more machines can be planned from a smaller one.
void note_traffic(u64 own_bytes, u64 own_states, const Context& context) {
  constexpr double kWorthTelling = 1e7;
  double bytes = 0, states = 0;
  for (const Cluster::Words& each : context.cluster()->gather({own_bytes, own_states})) {
    bytes += static_cast<double>(each[0]);
    states += static_cast<double>(each[1]);
  }
  if (states >= kWorthTelling)
    context.note(fmt::format("the ranks stepped {:.3g} states, and exchanged {:.2f} bytes for each",
                             states, bytes / states));
}

}  // namespace

Layer first_layer(int bits, u64 count) {
  Layer layer{.words = words_for(bits)};
  layer.chunks.push_back(layer.new_chunk(1));
  std::fill_n(layer.chunks[0].data.get(), layer.words, 0);
  layer.chunks[0].data[layer.words] = count;
  return layer;
}

std::vector<Outcome> outcomes_in(const Layer& layer, const Rule& rule,
                                 std::span<const Schedule::Slot> slots) {
  // The counters are the lowest bits, so these states come first.
  int bits = 0;
  for (Index c = 1; c <= rule.counters; ++c) bits += rule.item_bits.end()[-c];
  std::vector<Outcome> found;
  for (const Chunk& chunk : layer.chunks)
    for (Index i = 0; i < chunk.size; ++i) {
      Outcome outcome{{}, layer.count(chunk, i), layer.key(chunk, i)};
      if (!(outcome.key.shifted(-bits) == WideKey())) return found;
      for (Index c = rule.counters - 1; c >= 0; --c)
        outcome.counters.push_back(
            outcome.key.field(slots[c].place, rule.item_bits[slots[c].item]));
      found.push_back(std::move(outcome));
    }
  return found;
}

double share_of_a_rank(double bytes, const Context& context) {
  constexpr double kWithMessages = 1.5;  // states in transit are held by both ends
  return context.cluster() == nullptr ? bytes : bytes * kWithMessages / context.cluster()->size();
}

Sweep::Sweep(const Rule& rule, Modulus mod, Context& context, std::vector<Stage>* history)
    : rule_(checked(rule)),
      context_(context),
      history_(history),
      options_{.mod = mod, .frees_input = history == nullptr, .has_terms = rule.has_terms},
      schedule_(rule, context),
      slots_(schedule_.slots()) {
  const int bits =
      schedule_.widest() + (context.cluster() == nullptr ? 0 : rank_bits(*context.cluster()));
  if (bits > kMostBits) fail<OverLimit>("the sweep's frontier is limited to {} bits", kMostBits);
  layer_ = first_layer(bits, mod == 1 && !rule.has_terms ? 0 : 1);
  ensure(!rule.has_terms || (history == nullptr && context.cluster() == nullptr),
         "a sweep with terms keeps no history, and has one rank");
}

void Sweep::step() {
  // On a large frontier the rule is asked to prune, and compiles its next step beside this one.
  const bool large = states() >= tuning().sweep.large_frontier;
  if (tuning().check_invariants) check_step(rule_, *this, large || prepared_.has_value());
  Step step = prepared_ ? std::move(*prepared_) : schedule_.next(large);
  prepared_.reset();
  slots_ = schedule_.slots();
  Layer next;
  const auto work = [&] {
    next = rule_.automaton == nullptr
               ? advance(layer_, step, options_, context_)
               : advance_by_mapping(layer_, *rule_.automaton, position_, options_, context_,
                                    history_ == nullptr ? nullptr : &step);
  };
  if (large && position_ + 1 < rule_.steps)
    context_.both([&] { prepared_ = schedule_.next(true); }, work);
  else
    work();
  keep_extremes(rule_, next, context_);
  if (history_ != nullptr) {
    options_.other_bytes +=
        layer_.bytes() + kBytesPerStage + sizeof(MappedArc) * step.arcs.capacity();
    for (const auto& move : step.moves)
      options_.other_bytes += sizeof(move) + move.unless.size() * sizeof(move.needs);
    history_->push_back({std::move(layer_), std::move(step)});
  }
  layer_ = std::move(next);
  ++position_;
  check_invariants();
}

void Sweep::check_invariants() const {
  if (tuning().check_invariants)
    check_layer(layer_, schedule_.widths()[position_], options_.mod, rule_.has_terms);
}

void Sweep::run_to(Index end) {
  Cluster* const cluster = history_ == nullptr ? context_.cluster() : nullptr;
  // Rank 0 alone holds the start.
  if (cluster != nullptr && cluster->rank() > 0) layer_.chunks.clear();
  Resumable progress(context_, true);
  progress.restore([&](Reader& saved) { restore(saved); });
  context_.expect(end - position_);
  u64 bytes_sent = 0, states_stepped = 0;
  const auto deal = [&](const Owners& owners) {
    layer_ = exchange(std::move(layer_), schedule_.widths()[position_], owners, options_,
                      bytes_sent, context_);
    check_invariants();
  };
  for (Index dealt_until = 0; position_ < end;) {
    if (cluster != nullptr && position_ >= dealt_until) {
      const Ownership next = choose_owners(layer_, slots_, rule_, position_, *cluster);
      deal(next.owners);
      dealt_until = next.until;
    }
    states_stepped += states();
    step();
    context_.advance(1);
    progress.reached([&](Writer& out) { save(out); });
  }
  if (cluster == nullptr) return;
  deal(spread_by_key(layer_.words, cluster->size()));
  note_traffic(bytes_sent, states_stepped, context_);
}

void Sweep::finish() {
  run_to(rule_.steps);
  if (history_ == nullptr && context_.cluster() != nullptr) gather(*context_.cluster());
}

// The order of these words is part of the checkpoint format.
void Sweep::save(Writer& out) const {
  out.word(position_);
  out.list(slots_);
  for (const u64 word : {layer_.words, layer_.limbs, layer_.count_bits}) out.word(word);
  if (rule_.has_terms) out.word(layer_.terms);
  out.word(layer_.chunks.size());
  for (const Chunk& chunk : layer_.chunks) {
    out.word(chunk.size);
    out.array(std::span(chunk.data.get(), chunk.size * (layer_.words + layer_.limbs)));
  }
}

void Sweep::restore(Reader& saved) {
  position_ = saved.word();
  Reader::require(position_ >= 0 && position_ <= rule_.steps);
  while (schedule_.position() < position_) schedule_.skip();
  saved.list(slots_);
  Reader::require(slots_ == schedule_.slots() && saved.word() == static_cast<u64>(layer_.words));
  layer_.limbs = saved.word();
  layer_.count_bits = saved.word();
  if (rule_.has_terms) layer_.used_terms = layer_.terms = saved.word();
  Reader::require(layer_.terms > 0 && layer_.limbs % layer_.terms == 0);
  layer_.chunks.clear();
  double bytes = 0;
  for (u64 chunks = saved.word(); chunks > 0; --chunks) {
    const Index size = saved.word();
    const Index words = size * (layer_.words + layer_.limbs);
    Reader::require(size > 0 && size <= 1 << kChunkBits && layer_.limbs > 0);
    bytes += 8 * words;
    context_.require_memory(bytes, "the checkpoint");
    layer_.chunks.push_back(layer_.new_chunk(size));
    saved.array(std::span(layer_.chunks.back().data.get(), words));
  }
}

// Gives every rank all the states. Only counters are left by now, so they are few, and each can
// have a chunk to itself.
void Sweep::gather(Cluster& cluster) {
  const int limbs = cluster.most(layer_.limbs);
  const int each = layer_.words + limbs;
  Cluster::Words own;
  for (const Chunk& chunk : layer_.chunks)
    for (Index i = 0; i < chunk.size; ++i) {
      own.resize(own.size() + each);
      const auto count = std::copy_n(&chunk.data[i * layer_.words], layer_.words, own.end() - each);
      std::copy_n(layer_.count_at(chunk, i), layer_.limbs, count);
    }
  layer_.limbs = limbs;
  layer_.chunks.clear();
  for (const Cluster::Words& states : cluster.gather(own))
    for (auto state = states.begin(); state != states.end(); state += each)
      std::copy_n(state, each, layer_.chunks.emplace_back(layer_.new_chunk(1)).data.get());
  std::ranges::sort(layer_.chunks, [&](const Chunk& a, const Chunk& b) {
    return layer_.key(a, 0) < layer_.key(b, 0);
  });
}

void Sweep::for_each_state(const std::function<void(const Pattern&)>& visit) const {
  Pattern state;
  for (const Chunk& chunk : layer_.chunks)
    for (Index i = 0; i < chunk.size; ++i) {
      state.clear();
      const WideKey key = layer_.key(chunk, i);
      for (const Schedule::Slot& slot : slots_)
        if (const i32 value = key.field(slot.place, rule_.item_bits[slot.item]))
          state.push_back({slot.item, value});
      visit(state);
    }
}

}  // namespace gridtally::sweep
