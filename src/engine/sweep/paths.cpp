#include "engine/sweep/paths.hpp"

#include "engine/sweep/forgetting.hpp"

namespace gridtally::sweep {
namespace {

// From each state that is `left` once the move has forgotten.
void add_forgetting_arcs(const Layer& before, const KeyMove<WideKey>& move, const WideKey& left,
                         std::vector<Arc>& arcs) {
  const std::vector<Chunk>& chunks = before.chunks;
  const Sought<WideKey> sought{move, left, left + WideKey{{1}}};
  const auto search_chunk = [&](Index c) {
    const auto key_at = [&](Index i) { return before.key(chunks[c], i); };
    sought.in_stretches(0, chunks[c].size, 1, key_at, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i)
        if (move.applies(key_at(i))) arcs.push_back({key_at(i), &move, c, i});
    });
  };
  sought.in_chunks(
      0, std::ssize(chunks), [&](Index c) { return before.key(chunks[c], 0); },
      [&](Index c) { return before.key(chunks[c], chunks[c].size - 1); }, search_chunk);
}

}  // namespace

Paths::Paths(const Rule& rule, const std::function<bool(const Outcome&)>& accepts, Context& context)
    : context_(context) {
  Sweep sweep(rule, {}, context, &stages_);
  sweep.finish();
  ends_ = sweep.outcomes();
  std::erase_if(ends_, std::not_fn(accepts));
  for (const Outcome& end : ends_) total_ += end.count;
}

std::vector<Arc> arcs_into(const Layer& before, const Step& step, const WideKey& key) {
  std::vector<Arc> arcs;
  const u128 mapped = u128{key.words[1]} << 64 | key.words[0];
  for (auto arc = std::ranges::lower_bound(step.arcs, mapped, {}, &MappedArc::to);
       arc != step.arcs.end() && arc->to == mapped; ++arc)
    arcs.push_back({before.key(before.chunks[arc->chunk], arc->place), &step.moves[arc->move],
                    arc->chunk, arc->place});
  if (!step.arcs.empty()) return arcs;

  WideKey after;  // the key as the move left it, before its bits slid
  for (const auto& slide : step.slides) after = after + (key.shifted(-slide.shift) & slide.mask);
  for (const auto& move : step.moves) {
    const u64 low = after.words[0] - move.delta.words[0];  // most moves fail on one word
    if ((low & move.needs.mask.words[0]) != move.needs.match.words[0]) continue;
    const WideKey from = after - move.delta;
    if (from.negative()) continue;
    if (move.forgets()) add_forgetting_arcs(before, move, from, arcs);
    if (move.forgets() || !move.applies(from)) continue;
    if (const auto at = before.find(from)) arcs.push_back({from, &move, at->first, at->second});
  }
  return arcs;
}

mpz_class Paths::weight_through(Index step, const Arc& arc) const {
  const Layer& layer = stages_[step].before;
  mpz_class ways = layer.count(layer.chunks[arc.chunk], arc.place);
  if (arc.move->weight != nullptr) ways *= *arc.move->weight;
  return ways;
}

// A depth-first walk from each end. It drops the last arc that it took, backs up to where another
// is left, and goes from there down to the start.
std::optional<Path> Paths::next() {
  context_.check();
  while (!trail_.empty()) {
    trail_.back().pop_back();
    if (!trail_.back().empty()) break;
    trail_.pop_back();
  }
  if (trail_.empty()) {
    if (next_end_ == ends_.size()) return {};
    ++next_end_;
  }
  while (trail_.size() < stages_.size()) {
    const WideKey& key = trail_.empty() ? ends_[next_end_ - 1].key : trail_.back().back().from;
    trail_.push_back(arcs_into(stages_.size() - 1 - trail_.size(), key));
  }
  Path path(trail_.size());
  std::ranges::transform(trail_, path.rbegin(),
                         [](const std::vector<Arc>& arcs) { return arcs.back().move->tag; });
  return path;
}

// One draw picks a rank among all paths, and each step narrows it down. The arcs into a state share
// out its ranks by their weights. Within an arc the rank is still uniform, and so is its quotient
// by the move's weight, which is a rank for the state before.
Path Paths::sample(Random& random) const {
  context_.check();
  mpz_class rank = random.below(total_);
  auto end = ends_.begin();
  for (; rank >= end->count; ++end) rank -= end->count;
  WideKey key = end->key;
  Path path(stages_.size());
  for (Index step = std::ssize(stages_) - 1; step >= 0; --step)
    for (const Arc& arc : arcs_into(step, key)) {
      if (const mpz_class ways = weight_through(step, arc); rank >= ways) {
        rank -= ways;
        continue;
      }
      if (arc.move->weight != nullptr) rank /= *arc.move->weight;
      path[step] = arc.move->tag;
      key = arc.from;
      break;
    }
  return path;
}

// The weight through an arc is the ways to its start, which the layers hold, times its own weight,
// times the ways onward from its end, which one backward pass finds.
std::vector<mpz_class> Paths::usage(Index tags) const {
  std::vector<mpz_class> used(tags);
  std::vector<std::vector<mpz_class>> onward;  // the ways from each state after the step to an end
  context_.expect(stages_.size());
  for (Index step = std::ssize(stages_) - 1; step >= 0; --step) {
    const Layer& layer = stages_[step].before;
    std::vector<std::vector<mpz_class>> earlier;
    for (const Chunk& chunk : layer.chunks) earlier.emplace_back(chunk.size);
    const auto pass_back = [&](const WideKey& key, const mpz_class& ways) {
      for (const Arc& arc : arcs_into(step, key)) {
        if (arc.move->tag < tags) used[arc.move->tag] += weight_through(step, arc) * ways;
        earlier[arc.chunk][arc.place] +=
            arc.move->weight == nullptr ? ways : ways * *arc.move->weight;
      }
    };
    if (step + 1 == std::ssize(stages_))
      for (const Outcome& end : ends_) pass_back(end.key, 1);
    for (std::size_t c = 0; c < onward.size(); ++c) {
      context_.check();
      const Layer& after = stages_[step + 1].before;
      for (Index i = 0; i < after.chunks[c].size; ++i)
        if (onward[c][i] != 0) pass_back(after.key(after.chunks[c], i), onward[c][i]);
    }
    onward = std::move(earlier);
    context_.advance(1);
  }
  return used;
}

}  // namespace gridtally::sweep
