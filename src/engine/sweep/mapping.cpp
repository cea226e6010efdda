// A transition of an automaton can send a key anywhere, so the new keys come in no order, and
// cannot be merged as those of engine/sweep/step.cpp are. They are sorted instead, by sample sort
// (Frazer and McKellar, 1970): a sample of the new keys cuts their range into buckets of about
// equal size.
//
//     old chunks      3:1  5:2  |  6:1  9:4        key:count
//     mapped          8 2  2    |  7    2 8        each remembers where its count is
//     buckets         2 2 2     |  8 7 8           cut at 5
//     sorted, summed  2:7       |  7:1  8:5
//
// Threads map the old chunks, and then take the buckets. A key is the state above the tally.
//
// Time: a call for each state, and log(bucket) comparisons for each transition.
// Memory: the two layers, and 16 or 24 bytes for each transition.
#include "engine/sweep/mapping.hpp"

#include "base/invariant.hpp"
#include "engine/sweep/candidates.hpp"
#include "engine/sweep/sum.hpp"

#include <map>

namespace gridtally::sweep {
namespace {

constexpr int kBitsOfAnItem = 32, kMostMappedBits = 126;

int tally_bits_of(const Automaton& automaton) {
  return std::max<int>(std::bit_width(automaton.most_tally), 1);
}

template <int kWords>
class Mapper {
  using K = Key<kWords>;
  using Candidate = Spelled<K>;

 public:
  Mapper(const Layer& layer, const Automaton& automaton, Index step, const StepOptions& options,
         Context& context)
      : in_(layer), automaton_(automaton), step_(step), options_(options), context_(context) {
    for (const Chunk& chunk : in_.chunks)
      for (const mpz_class& weight : automaton.weights)
        sources_.push_back({in_.count_at(chunk, 0), weight == 1 ? nullptr : &weight});
    if (sources_.size() >> (32 - kChunkBits) != 0)
      throw OverLimit("a step of the sweep has too many states and weights");
  }

  Layer run() {
    const std::vector<K> cuts = choose_cuts();
    const Index buckets = std::ssize(cuts) + 1, chunks = std::ssize(in_.chunks);
    const Index parts = std::min<Index>(chunks, kPartsPerThread * context_.threads());
    // By part of the old layer, and then by bucket.
    std::vector<std::vector<std::vector<Candidate>>> dealt(parts);
    context_.for_each(parts, [&](Index part) {
      dealt[part].resize(buckets);
      for (Index c = chunks * part / parts; c < chunks * (part + 1) / parts; ++c) {
        context_.check();
        i64 made = 0;
        map_chunk(c, 1, [&](const Candidate& next, u32 /*label*/) {
          dealt[part][std::upper_bound(cuts.begin(), cuts.end(), next.key()) - cuts.begin()]
              .push_back(next);
          ++made;
        });
        take_room(kSpareRoom * sizeof(Candidate) * made);
        candidates_ += made;
      }
    });

    const mpz_class growth = std::ranges::max(automaton_.weights) * mpz_class(candidates_.load());
    const int limbs = ceil_div(in_.count_bits + bit_length(growth), 64);
    out_ = {.words = in_.words,
            .limbs = options_.mod ? 1 : std::max(limbs, tuning().sweep.least_limbs)};
    std::vector<std::vector<Chunk>> made(buckets);
    context_.for_each(buckets, [&](Index bucket) {
      context_.check();
      std::vector<Candidate> all;
      for (auto& part : dealt) {
        const std::vector<Candidate> own = std::exchange(part[bucket], {});
        all.insert(all.end(), own.begin(), own.end());
      }
      std::sort(all.begin(), all.end());
      sum_into(all, made[bucket]);
    });
    for (auto& own : made) std::ranges::move(own, std::back_inserter(out_.chunks));
    out_.count_bits =
        std::max(1, 64 * (out_.limbs - 1) + static_cast<int>(std::bit_width(top_.load())));
    return std::move(out_);
  }

  // Each label and weight that occurs becomes a move, for the arcs to name.
  void keep_arcs(Step& kept) {
    std::map<std::pair<u32, const mpz_class*>, u32> places;
    kept.moves.clear();
    for (Index c = 0; c < std::ssize(in_.chunks); ++c) {
      const std::size_t before = kept.arcs.size();
      map_chunk(c, 1, [&](const Candidate& next, u32 label) {
        const mpz_class* const weight = sources_[next.source() >> kChunkBits].weight;
        const auto [place, is_new] = places.try_emplace({label, weight}, kept.moves.size());
        if (is_new) kept.moves.push_back({.weight = weight, .tag = label});
        kept.arcs.push_back({as_number(next.key()), static_cast<u32>(c),
                             next.source() % (1 << kChunkBits), place->second});
      });
      take_room(kSpareRoom * sizeof(MappedArc) * (kept.arcs.size() - before));
    }
    std::ranges::stable_sort(kept.arcs, {}, &MappedArc::to);
  }

 private:
  static constexpr Index kPartsPerThread = 4;
  static constexpr i64 kSpareRoom = 2;  // a vector that grows may hold twice what it needs

  static u128 as_number(const K& key) {
    return kWords == 1 ? key.words[0] : u128{key.words[kWords - 1]} << 64 | key.words[0];
  }
  static K as_key(u128 number) {
    const std::array words{static_cast<u64>(number), static_cast<u64>(number >> 64)};
    return K::load(words.data());
  }

  void take_room(i64 bytes) {
    context_.require_memory(static_cast<double>(held_ += bytes) + options_.other_bytes,
                            "the sweep, so far,", "a narrower board or more memory would help");
  }

  // Calls visit(candidate, label) for the transitions of every `gap`-th state of the chunk.
  template <class Visit>
  void map_chunk(Index c, Index gap, Visit visit) const {
    const Chunk& chunk = in_.chunks[c];
    const int tally_bits = tally_bits_of(automaton_);
    const bool is_last = step_ + 1 == automaton_.steps;
    const bool checks = tuning().check_invariants;
    std::vector<Automaton::Transition> transitions;
    for (Index i = 0; i < chunk.size; i += gap) {
      const u128 key = as_number(K::load(&chunk.data[i * in_.words]));
      const u64 tally = key & ((u64{1} << tally_bits) - 1);
      transitions.clear();
      automaton_.transitions(step_, key >> tally_bits, transitions);
      for (const Automaton::Transition& each : transitions) {
        if (checks) {
          ensure(each.next >> automaton_.state_bits == 0, "a state fits its bits");
          ensure(each.weight < automaton_.weights.size(), "a transition has one of the weights");
        }
        if (tally + each.tally > automaton_.most_tally || (is_last && each.next != 0)) continue;
        const u32 source = (c * automaton_.weights.size() + each.weight) << kChunkBits | i;
        visit(Candidate{as_key(each.next << tally_bits | (tally + each.tally)), source},
              each.label);
      }
    }
  }

  std::vector<K> choose_cuts() const {
    constexpr Index kSamplesPerBucket = 16;
    if (in_.states() < tuning().sweep.cut_states) return {};
    // An odd gap does not keep time with the patterns in the keys' low bits.
    const Index gap = (tuning().sweep.most_task_keys / kSamplesPerBucket) | 1;
    std::vector<K> sample, cuts;
    for (Index c = 0; c < std::ssize(in_.chunks); ++c)
      map_chunk(c, gap,
                [&](const Candidate& next, u32 /*label*/) { sample.push_back(next.key()); });
    std::sort(sample.begin(), sample.end());
    for (Index i = kSamplesPerBucket; i < std::ssize(sample); i += kSamplesPerBucket)
      if (cuts.empty() || cuts.back() < sample[i]) cuts.push_back(sample[i]);
    return cuts;
  }

  // Each chunk takes all the candidates of its last key.
  void sum_into(std::span<const Candidate> sorted, std::vector<Chunk>& made) {
    const Summation summation{.sources = sources_,
                              .limbs_in = in_.limbs,
                              .limbs_out = out_.limbs,
                              .mod = options_.mod,
                              .weighted = std::ranges::max(automaton_.weights) != 1,
                              .keeps_least = false};
    std::vector<K> keys;
    while (!sorted.empty()) {
      std::size_t taken = 0;
      for (keys.clear(); taken < sorted.size(); ++taken) {
        if (!keys.empty() && keys.back() == sorted[taken].key()) continue;
        if (std::ssize(keys) == tuning().sweep.chunk_states) break;
        keys.push_back(sorted[taken].key());
      }
      const Index size = std::ssize(keys);
      take_room(8 * size * (out_.words + out_.limbs));
      Chunk& chunk = made.emplace_back(out_.new_chunk(size));
      std::fill_n(chunk.data.get(), size * out_.words, 0);
      for (Index i = 0; i < size; ++i)
        std::ranges::copy(keys[i].words, &chunk.data[i * out_.words]);
      top_ |= summation.sum(sorted.first(taken), &chunk.data[size * out_.words]);
      sorted = sorted.subspan(taken);
    }
  }

  const Layer& in_;
  const Automaton& automaton_;
  Index step_;
  const StepOptions& options_;
  Context& context_;
  std::vector<Source> sources_;  // by old chunk, and then by weight
  Layer out_;
  std::atomic<i64> held_ = static_cast<i64>(in_.bytes());
  std::atomic<i64> candidates_ = 0;
  std::atomic<u64> top_ = 0;  // the OR of the new counts' top limbs
};

}  // namespace

// The rule's one move is never made. It names every item, so that all stay on the frontier.
Rule rule_of(const Automaton& automaton) {
  if (automaton.state_bits + tally_bits_of(automaton) > kMostMappedBits)
    fail<OverLimit>("a state of the sweep is limited to {} bits here; a narrower board would help",
                    kMostMappedBits);
  Rule rule{.counters = 1, .steps = automaton.steps, .automaton = &automaton};
  Move naming{.unless = {Pattern()}};
  for (int left = automaton.state_bits; left > 0; left -= kBitsOfAnItem) {
    naming.forgets.push_back(rule.item_bits.size());
    rule.item_bits.push_back(std::min(left, kBitsOfAnItem));
  }
  rule.item_bits.push_back(tally_bits_of(automaton));
  rule.moves = [naming](Index /*step*/, bool /*prune*/) { return std::vector{naming}; };
  return rule;
}

Model model_of(std::shared_ptr<const Automaton> automaton, Keep keep) {
  auto rule = std::make_shared<Rule>(rule_of(*automaton));
  rule->keep = keep;
  return {std::move(rule), [automaton = std::move(automaton)](const Outcome& outcome) {
            return outcome.counters[0] >= automaton->least_tally;
          }};
}

Layer advance_by_mapping(const Layer& layer, const Automaton& automaton, Index step,
                         const StepOptions& options, Context& context, Step* arcs) {
  const auto advance_by = [&](auto&& mapper) {
    if (arcs != nullptr) mapper.keep_arcs(*arcs);
    return mapper.run();
  };
  return layer.words == 1 ? advance_by(Mapper<1>(layer, automaton, step, options, context))
                          : advance_by(Mapper<2>(layer, automaton, step, options, context));
}

}  // namespace gridtally::sweep
