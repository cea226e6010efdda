#include "sweep/sweep.hpp"

namespace gridtally::sweep {
namespace {

// From this many states, the rule is asked to prune, and compiles its next step beside this one.
constexpr Index kLargeFrontier = 2000;

int words_for(int bits) {
  for (const int words : {1, 2, 4})
    if (bits <= 64 * words - 2) return words;
  return kMostWords;
}

}  // namespace

Sweep::Sweep(const Rule& rule, Modulus mod, Context& context, std::vector<Stage>* history)
    : rule_(rule),
      context_(context),
      history_(history),
      options_{mod, history == nullptr},
      schedule_(rule, context),
      slots_(schedule_.slots()) {
  layer_.words = words_for(schedule_.widest());
  layer_.chunks.push_back(layer_.new_chunk(1));
  std::fill_n(layer_.chunks[0].data.get(), layer_.words, 0);
  layer_.chunks[0].data[layer_.words] = mod == 1 ? 0 : 1;
}

void Sweep::step() {
  const bool large = states() >= kLargeFrontier;
  Step step = prepared_ ? std::move(*prepared_) : schedule_.next(large);
  prepared_.reset();
  slots_ = schedule_.slots();
  Layer next;
  const auto work = [&] { next = advance(layer_, step, options_, context_); };
  if (large && position_ + 1 < rule_.steps)
    context_.both([&] { prepared_ = schedule_.next(true); }, work);
  else
    work();
  if (history_ != nullptr) {
    options_.other_bytes += layer_.bytes() + 300;
    for (const auto& move : step.moves)
      options_.other_bytes += sizeof(move) + move.unless.size() * sizeof(move.needs);
    history_->push_back({std::move(layer_), std::move(step)});
  }
  layer_ = std::move(next);
  ++position_;
}

void Sweep::finish() {
  context_.expect(rule_.steps - position_);
  while (position_ < rule_.steps) {
    step();
    context_.advance(1);
  }
}

std::vector<Outcome> Sweep::outcomes() const {
  // The counters are the lowest bits, so these states come first.
  int bits = 0;
  for (Index c = 1; c <= rule_.counters; ++c) bits += rule_.item_bits.end()[-c];
  std::vector<Outcome> found;
  for (const Chunk& chunk : layer_.chunks)
    for (Index i = 0; i < chunk.size; ++i) {
      Outcome outcome{{}, layer_.count(chunk, i), layer_.key(chunk, i)};
      if (!(outcome.key.shifted(-bits) == WideKey())) return found;
      for (Index c = rule_.counters - 1; c >= 0; --c)
        outcome.counters.push_back(
            outcome.key.field(slots_[c].place, rule_.item_bits[slots_[c].item]));
      found.push_back(std::move(outcome));
    }
  return found;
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
