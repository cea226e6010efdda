#include "engine/sweep/cheapest.hpp"

#include "base/invariant.hpp"
#include "base/tuning.hpp"

namespace gridtally::sweep {
namespace {

// States of one cost are ranked by a hash, which favours no part of the frontier.
using Rank = std::pair<u64, u64>;

u64 hash_of(const Layer& layer, const Chunk& chunk, Index i) {
  u64 hash = 0;
  for (int word = 0; word < layer.words; ++word)
    hash = scramble(hash + chunk.data[i * layer.words + word]);
  return hash;
}

// The rank that about so many states do not exceed, from an even sample of them.
Rank rank_of_last(const Layer& layer, Index wanted) {
  constexpr Index kSampledOfWanted = 256;
  const Index gap = wanted / kSampledOfWanted | 1;
  std::vector<Rank> sample;
  Index skip = 0;
  for (const Chunk& chunk : layer.chunks) {
    for (; skip < chunk.size; skip += gap)
      sample.emplace_back(*layer.count_at(chunk, skip), hash_of(layer, chunk, skip));
    skip -= chunk.size;
  }
  const auto last = sample.begin() + (wanted - 1) / gap;
  std::nth_element(sample.begin(), last, sample.end());
  return *last;
}

// Leaves the chunk with its states up to this rank.
void keep_up_to(Rank last, const Layer& layer, Chunk& chunk) {
  static thread_local std::vector<Index> places;
  places.resize(chunk.size);
  Index size = 0;
  for (Index i = 0; i < chunk.size; ++i) {
    const u64 cost = *layer.count_at(chunk, i);
    const bool loses_tie =
        last.second != UINT64_MAX && cost == last.first && hash_of(layer, chunk, i) > last.second;
    places[size] = i;
    size += cost <= last.first && !loses_tie ? 1 : 0;
  }
  layer.keep_only(std::span(places).first(size), chunk);
}

double seconds_to_step_a_state(const Step& step, int words) {
  return (8e-9 + 1e-9 * step.moves.size()) * (words == 1 ? 1 : 2 + words);
}

}  // namespace

Cheapest::Cheapest(const Rule& rule, bool prune, std::function<bool(const Outcome&)> accepts,
                   Context& context)
    : rule_(rule), accepts_(std::move(accepts)), context_(context) {
  Schedule schedule(rule, context);
  widest_ = schedule.widest();
  for (Index step = 0; step < rule.steps; ++step) {
    context.check();
    for (const auto& move : steps_.emplace_back(schedule.next(prune)).moves)
      step_bytes_ += 2 * (sizeof(move) + move.unless.size() * sizeof(move.needs));
    context.require_memory(2 * step_bytes_, "the sweep, so far,");
  }
  last_slots_ = schedule.slots();
}

double Cheapest::seconds_per_breadth() const {
  const int words = first_layer(widest_, 0).words;
  double seconds = 0;
  for (const Step& step : steps_) seconds += seconds_to_step_a_state(step, words);
  return seconds;
}

void Cheapest::thin(Layer& layer) {
  constexpr Index kChunksPerTask = 4;
  Rank last{limits_.ceiling, UINT64_MAX};
  if (layer.states() > limits_.breadth) last = std::min(last, rank_of_last(layer, limits_.breadth));
  if (last.second != UINT64_MAX) result_.bound = std::min<i64>(result_.bound, last.first);
  context_.for_ranges(std::ssize(layer.chunks), kChunksPerTask, [&](Index begin, Index end) {
    for (Index c = begin; c < end; ++c) keep_up_to(last, layer, layer.chunks[c]);
  });
  std::erase_if(layer.chunks, [](const Chunk& chunk) { return chunk.size == 0; });
}

Layer Cheapest::after_step(Index step, Layer& before, bool frees_input) {
  constexpr double kSecondsPerStep = 3e-6, kSecondsPerMove = 3e-7;
  // Thinning leaves the heap in holes, and the best so far must outlive a sweep that is too large.
  constexpr double kRoomForHoles = 1.5;
  result_.seconds += kSecondsPerStep + kSecondsPerMove * steps_[step].moves.size() +
                     before.states() * seconds_to_step_a_state(steps_[step], before.words);
  const StepOptions options{
      .frees_input = frees_input,
      .other_bytes = step_bytes_ + kRoomForHoles * (kept_bytes_ + before.bytes()),
      .keeps_least = true};
  Layer after = advance(before, steps_[step], options, context_);
  thin(after);
  return after;
}

void Cheapest::keep(Index step, Layer layer) {
  kept_bytes_ += layer.bytes();
  kept_[step] = std::move(layer);
}

Path Cheapest::path_to(WideKey key, u64 cost) {
  Path path(steps_.size());
  for (Index step = std::ssize(steps_) - 1; step >= 0; --step) {
    Index known = step;
    while (!kept_[known]) --known;
    for (; known < step; ++known) keep(known + 1, after_step(known, *kept_[known], false));
    const Layer& before = *kept_[step];
    const auto cost_before = [&](const Arc& arc) {
      return *before.count_at(before.chunks[arc.chunk], arc.place);
    };
    const std::vector<Arc> arcs = arcs_into(before, steps_[step], key);
    const auto taken = std::ranges::find(arcs, cost, [&](const Arc& arc) {
      return cost_before(arc) + (arc.move->weight == nullptr ? 0 : arc.move->weight->get_ui());
    });
    ensure(taken != arcs.end(), "a state's cost comes from a move into it");
    path[step] = taken->move->tag;
    key = taken->from;
    cost = cost_before(*taken);
    kept_bytes_ -= before.bytes();
    kept_[step].reset();
  }
  return path;
}

Cheapest::Result Cheapest::run(std::span<const i64> costs, Limits limits) {
  result_ = {.bound = limits.ceiling + 1};
  if (limits.ceiling < 0) return result_;
  limits_ = limits;
  costs_.assign(costs.begin(), costs.end());
  for (Step& step : steps_)
    for (auto& move : step.moves)
      move.weight = move.tag < costs_.size() ? &costs_[move.tag] : nullptr;
  kept_ = std::vector<std::optional<Layer>>(steps_.size());
  kept_bytes_ = 0;

  const Index stride = std::lround(std::sqrt(steps_.size()));
  const double always_kept = tuning().optimum.kept_layer_bytes;
  Layer layer = first_layer(widest_, 0);
  for (Index step = 0; step < std::ssize(steps_) && !layer.chunks.empty(); ++step) {
    const bool is_kept = step % stride == 0 || kept_bytes_ + layer.bytes() < always_kept;
    Layer next = after_step(step, layer, !is_kept);
    if (is_kept) keep(step, std::move(layer));
    layer = std::move(next);
  }
  std::vector<Outcome> ends = outcomes_in(layer, rule_, last_slots_);
  std::erase_if(ends, std::not_fn(accepts_));
  if (!ends.empty()) {
    const Outcome& end = *std::ranges::min_element(ends, {}, &Outcome::count);
    result_.bound = std::min(result_.bound, end.count.get_si());
    result_.path = path_to(end.key, end.count.get_ui());
  }
  kept_.clear();
  return std::move(result_);
}

}  // namespace gridtally::sweep
