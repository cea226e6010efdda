// One step of a sweep, as a merge of sorted runs. There is no hash table.
//
// The states are sorted by key, and a move adds a constant to every key that it applies to. So each
// move by itself gives a sorted run of new keys, and the next layer is the merge of those runs,
// with the counts of equal keys added. Here is the step of engine/sweep/schedule.hpp, as key:count.
//
//     before      a is covered   lay a-b    lay a-e       merged      slid
//     abcde       -10000         +01000     +00001        abcde       bcdef
//
//     00010:1                    01010:1    00011:1       00000:2     00000:2
//     00100:1                    01100:1    00101:1       00011:1     00110:1
//     01110:1                               01111:1       00101:1     01010:1
//     10000:2     00000:2                                 01010:1     10100:1
//     11100:2     01100:2                                 01100:3     11000:3
//                                                         01111:1     11110:1
//
// The range of the new keys is cut into tasks that fit the cache. Subtracting a move's constant
// from a task's range tells which old keys could land in it, so tasks need nothing from each other.
// Each one scans those stretches for candidates (engine/sweep/candidates.hpp), merges the runs
// (engine/sweep/merge.hpp), and sums the counts (engine/sweep/sum.hpp) into chunks of its own.
//
// A move that forgets has its own way to its stretches, and its run is sorted before the merge
// (engine/sweep/forgetting.hpp).
//
// Time: at most a test for each state and move, and log(moves) comparisons for each candidate.
// Memory: the two layers, less the part of a large old one that no task still needs.
#include "engine/sweep/step.hpp"

#include "base/tuning.hpp"
#include "engine/sweep/candidates.hpp"
#include "engine/sweep/forgetting.hpp"
#include "engine/sweep/merge.hpp"
#include "engine/sweep/sum.hpp"

namespace gridtally::sweep {
namespace {

// The cuts come from about so many states, or from more if those would lie too far apart to mark
// off tasks of the size that is wanted.
constexpr Index kSampledStates = 128;
constexpr Index kWidestSampleGap = 2048;
// Tasks differ in length, so each thread should have several.
constexpr Index kTasksPerThread = 4;
// Room after a stretch's candidates: the vector scan may write 32 past them, and a run has an end.
constexpr Index kOverrun = 40;

template <int kWords>
class Stepper {
  using K = Key<kWords>;

 public:
  Stepper(Layer& layer, const Step& step, const StepOptions& options, Context& context)
      : in_(layer), options_(options), context_(context), held_(layer.bytes()) {
    const auto narrow = [](const Test<WideKey>& test) {
      return Test<K>{test.mask.narrowed<kWords>(), test.match.narrowed<kWords>()};
    };
    // No count grows by more than this factor.
    mpz_class growth = 0;
    for (const auto& move : step.moves) {
      step_.moves.push_back({.needs = narrow(move.needs),
                             .delta = move.delta.template narrowed<kWords>(),
                             .weight = move.weight,
                             .tag = move.tag,
                             .forgotten = move.forgotten.template narrowed<kWords>(),
                             .tally = move.tally});
      out_.terms = std::max<int>(out_.terms, in_.used_terms + move.tally);
      for (const auto& test : move.unless) step_.moves.back().unless.push_back(narrow(test));
      if (move.weight == nullptr)
        growth += most_sources(step_.moves.back());
      else
        growth += *move.weight * most_sources(step_.moves.back());
      weighted_ |= move.weight != nullptr;
    }
    for (const auto& slide : step.slides)
      step_.slides.push_back({slide.mask.template narrowed<kWords>(), slide.shift});
    for (const Chunk& chunk : in_.chunks) {
      firsts_.push_back(keys(chunk)[0]);
      lasts_.push_back(keys(chunk)[chunk.size - 1]);
    }
    out_.words = kWords;
    const int limbs = ceil_div(in_.count_bits + bit_length(growth), 64);
    out_.limbs = options.mod || options.keeps_least ? 1 : std::max(limbs, tuning_.least_limbs);
    out_.limbs *= out_.terms;
  }

  Layer run() {
    if (in_.chunks.empty()) return std::move(out_);
    const std::vector<K> cuts = choose_cuts();
    const Index tasks = std::ssize(cuts) - 1;
    if (options_.frees_input && held_ > tuning_.freed_bytes) {
      readers_ = std::vector<std::atomic<int>>(in_.chunks.size());
      for (Index t = 0; t < tasks; ++t)
        for_each_stretch(cuts[t], cuts[t + 1],
                         [&](Index, Index chunk, auto&&...) { ++readers_[chunk]; });
    }
    std::vector<std::vector<Chunk>> made(tasks);
    // In order, so that the input is used up from one end.
    context_.for_each_in_order(tasks, [&](Index t) { run_task(cuts[t], cuts[t + 1], made[t]); });
    for (auto& chunks : made) std::ranges::move(chunks, std::back_inserter(out_.chunks));
    // A top limb that was not needed says nothing exact about the one below it.
    out_.count_bits =
        std::max(1, 64 * (out_.term_limbs() - 1) + static_cast<int>(std::bit_width(top_.load())));
    out_.used_terms = used_terms_;
    return std::move(out_);
  }

 private:
  // Neighbouring states of one chunk, to be tried with one move.
  struct Stretch {
    Index move, chunk, begin, end;
  };

  static K* keys(const Chunk& chunk) { return reinterpret_cast<K*>(chunk.data.get()); }

  // The most states from which the move can reach one key.
  u64 most_sources(const KeyMove<K>& move) const {
    int bits = 0;
    for (const u64 word : move.forgotten.words) bits += std::popcount(word);
    return bits == 0 ? 1 : std::min<u64>(u64{1} << std::min(bits, 63), in_.states());
  }

  // The new keys that every `gap`-th state gives, in order.
  std::vector<K> sample_new_keys(Index gap) const {
    std::vector<K> sample;
    Index skip = 0;
    for (const Chunk& chunk : in_.chunks) {
      for (; skip < chunk.size; skip += gap)
        for (const auto& move : step_.moves)
          if (move.applies(keys(chunk)[skip])) sample.push_back(move.after(keys(chunk)[skip]));
      skip -= chunk.size;
    }
    std::sort(sample.begin(), sample.end());
    return sample;
  }

  // The bounds of the tasks: quantiles of a sample of the new keys, from 0 to past the last.
  std::vector<K> choose_cuts() const {
    const Index states = in_.states();
    // An odd gap does not keep time with the patterns in the keys' low bits.
    const Index gap = std::clamp<Index>(states / kSampledStates, 1, kWidestSampleGap) | 1;
    const std::vector<K> sample =
        states < tuning_.cut_states ? std::vector<K>() : sample_new_keys(gap);
    std::vector<K> cuts{K()};
    const Index most = tuning_.most_task_keys * (states < tuning_.huge_frontier ? 1 : 2);
    const Index each =
        std::clamp<Index>(std::ssize(sample) * gap / (kTasksPerThread * context_.threads()),
                          tuning_.least_task_keys, most);
    for (Index i = ceil_div(each, gap); i < std::ssize(sample); i += ceil_div(each, gap))
      if (cuts.back() < sample[i]) cuts.push_back(sample[i]);
    K end = cuts.back();
    for (const auto& move : step_.moves)
      if (const K reach = lasts_.back() + move.delta; !reach.negative() && end < reach) end = reach;
    cuts.push_back(end + K{{1}});
    return cuts;
  }

  // A move can send only the keys from `from` up to `to` into the range from `low` up to `high`.
  // That is after it has forgotten. Calls visit(move, chunk, from, to) for each move, and each
  // chunk that may have such keys.
  template <class Visit>
  void for_each_stretch(const K& low, const K& high, Visit visit) const {
    for (Index m = 0; m < std::ssize(step_.moves); ++m) {
      const auto& move = step_.moves[m];
      K from = low - move.delta;
      const K to = high - move.delta;
      // The least key that passes a test is the test's own bits.
      if (from.negative() || from < move.needs.match) from = move.needs.match;
      if (to.negative() || !(from < to) || lasts_.back() < from) continue;
      if (move.forgets()) {
        Sought<K>{move, from, to}.in_chunks(
            0, std::ssize(firsts_), [&](Index c) { return firsts_[c]; },
            [&](Index c) { return lasts_[c]; }, [&](Index c) { visit(m, c, from, to); });
        continue;
      }
      Index chunk = std::max<Index>(
          std::upper_bound(firsts_.begin(), firsts_.end(), from) - firsts_.begin() - 1, 0);
      for (; chunk < std::ssize(firsts_) && firsts_[chunk] < to; ++chunk) visit(m, chunk, from, to);
    }
  }

  // The last task to read a chunk frees it.
  void run_task(const K& low, const K& high, std::vector<Chunk>& made) {
    make_range(low, high, made);
    if (!readers_.empty())
      for_each_stretch(low, high, [&](Index, Index c, auto&&...) {
        if (--readers_[c] > 0) return;
        held_ -= 8 * in_.chunks[c].size * (kWords + in_.limbs);
        in_.chunks[c].data.reset();
      });
  }

  void add_stretches(Index move, Index c, const K& from, const K& to,
                     std::vector<Stretch>& stretches) const {
    const K* const first = keys(in_.chunks[c]);
    const K* const end = first + in_.chunks[c].size;
    if (!step_.moves[move].forgets()) {
      const K* const begin = *first < from ? std::lower_bound(first, end, from) : first;
      const K* const stop = end[-1] < to ? end : std::lower_bound(begin, end, to);
      if (begin < stop) stretches.push_back({move, c, begin - first, stop - first});
      return;
    }
    const std::size_t before = stretches.size();
    Sought<K>{step_.moves[move], from, to}.in_stretches(
        0, end - first, tuning_.scan_block, [&](Index i) { return first[i]; },
        [&](Index begin, Index stop) {
          if (stretches.size() > before && stretches.back().end == begin)
            stretches.back().end = stop;
          else
            stretches.push_back({move, c, begin, stop});
        });
  }

  // Appends to `made` the new states whose keys are from `low` up to `high`.
  void make_range(const K& low, const K& high, std::vector<Chunk>& made) {
    static thread_local std::vector<Stretch> stretches;
    stretches.clear();
    for_each_stretch(low, high, [&](Index move, Index c, const K& from, const K& to) {
      add_stretches(move, c, from, to, stretches);
    });
    if constexpr (kWords == 1) {
      const u64 span = (high - low).words[0];
      if (span >> tuning_.packed_key_bits == 0 && gather<Packed>(stretches, low, high, made))
        return;
      // Where much is scanned for little, smaller ranges that pack are quicker.
      const Index few = std::max(tuning_.halved_stretches_per_move * std::ssize(step_.moves),
                                 tuning_.halved_stretches);
      if (span > 1 && std::ssize(stretches) > few) {
        const K middle = low + K{{span / 2}};
        make_range(low, middle, made);
        make_range(middle, high, made);
        return;
      }
    }
    gather<Spelled<K>>(stretches, low, high, made);
  }

  // Writes a candidate for each state of the stretch that its move applies to, and returns the end.
  // `source` names the chunk's first state.
  template <class Candidate>
  Candidate* scan(const Stretch& stretch, const K& low, u32 source, Candidate* out) const {
    const auto& move = step_.moves[stretch.move];
    const K* const from = keys(in_.chunks[stretch.chunk]);
    const K offset = move.delta - low;
    if constexpr (std::is_same_v<Candidate, Packed>) {
      const Scan input{.keys = from[stretch.begin].words.data(),
                       .size = stretch.end - stretch.begin,
                       .offset = offset.words[0],
                       .source = static_cast<u64>(source + stretch.begin)};
      return reinterpret_cast<Packed*>(filter(input, move, &out->bits, context_.vector_bits()));
    } else {
      // Sorted keys share their top bits with their neighbours, so whole blocks can be passed over.
      const Index block_keys = tuning_.scan_block;
      for (Index block = stretch.begin; block < stretch.end; block += block_keys) {
        const Index stop = std::min(stretch.end, block + block_keys);
        const K shared = common_prefix(from[block], from[stop - 1]);
        if (!((from[block] & move.needs.mask & shared) == (move.needs.match & shared))) continue;
        for (Index i = block; i < stop; ++i)
          if (move.applies(from[i])) *out++ = {from[i] + offset, static_cast<u32>(source + i)};
      }
      return out;
    }
  }

  // The same for a move that forgets, whose stretches have keys that land outside the range too.
  template <class Candidate>
  Candidate* scan_forgetting(const Stretch& stretch, const K& low, const K& high, u32 source,
                             Candidate* out) const {
    const auto& move = step_.moves[stretch.move];
    const K* const from = keys(in_.chunks[stretch.chunk]);
    const Test<K> needs = move.needs;
    const K kept = ~move.forgotten, offset = move.delta - low, span = high - low;
    const bool has_exceptions = !move.unless.empty();
    for (Index i = stretch.begin, end = stretch.end; i < end; ++i) {
      if (has_exceptions && !move.applies(from[i])) continue;
      const K key = (from[i] & kept) + offset;
      const bool applies = needs.holds(from[i]), lands = key < span;
      *out = Candidate::of(key, source + i);
      out += applies && lands ? 1 : 0;
    }
    return out;
  }

  // Scans, merges and emits. False, with nothing made, if there are more sources than a packed
  // candidate can name.
  //
  // The stretches come move by move, and in order within a move, so the candidates of one move's
  // stretches join up into one sorted run. The runs lie end to end in one buffer:
  //
  //     | move 0: chunk 3, chunk 4 | above_all | move 2: chunk 7 | above_all |
  //     ^ starts[0]                            ^ starts[1]                   ^ starts[2]
  template <class Candidate>
  bool gather(const std::vector<Stretch>& stretches, const K& low, const K& high,
              std::vector<Chunk>& made) {
    static thread_local std::vector<Source> sources;
    static thread_local std::vector<Index> starts;
    static thread_local std::vector<std::span<const Candidate>> runs;
    sources.clear();
    runs.clear();
    starts.assign(1, 0);
    Candidate* all = nullptr;
    Index used = 0;
    for (std::size_t s = 0; s < stretches.size(); ++s) {
      const Stretch& stretch = stretches[s];
      if (std::is_same_v<Candidate, Packed> && std::ssize(sources) >= tuning_.packed_sources)
        return false;
      if (sources.size() >> (32 - kChunkBits) != 0)
        throw OverLimit("a step of the sweep has too many moves");
      // Far more keys may be scanned than are kept, so the room grows with those that are.
      all = scratch<Candidate>(kRuns, used + stretch.end - stretch.begin + kOverrun, used);
      const auto& move = step_.moves[stretch.move];
      const Source source{in_.count_at(in_.chunks[stretch.chunk], 0), move.weight, move.tally};
      const bool is_new = sources.empty() || sources.back() != source;
      const u32 name = (sources.size() - (is_new ? 0 : 1)) << kChunkBits;
      const Index before = used;
      used = (move.forgets() ? scan_forgetting(stretch, low, high, name, all + used)
                             : scan(stretch, low, name, all + used)) -
             all;
      if (used != before && is_new) sources.push_back(source);
      const bool run_goes_on = s + 1 < stretches.size() && stretches[s + 1].move == stretch.move;
      if (used == starts.back() || run_goes_on) continue;
      if (move.forgets()) sort_candidates(std::span(all + starts.back(), all + used));
      all[used++] = Candidate::above_all();
      starts.push_back(used);
    }
    for (std::size_t r = 1; r < starts.size(); ++r)
      runs.emplace_back(all + starts[r - 1], all + starts[r] - 1);
    Candidate* const room = scratch<Candidate>(kMerged, merge_room(used, std::ssize(runs)));
    const Summation summation{.sources = sources,
                              .limbs_in = in_.limbs,
                              .limbs_out = out_.limbs,
                              .mod = options_.mod,
                              .weighted = weighted_,
                              .keeps_least = options_.keeps_least};
    // Chunks of about equal size, each of which takes all the candidates of its last key.
    for (auto sorted = merge_all(runs, Candidate::above_all(), room); !sorted.empty();) {
      const Index chunks_left = ceil_div(std::ssize(sorted), tuning_.chunk_states);
      std::size_t size = ceil_div(std::ssize(sorted), chunks_left);
      while (size < sorted.size() && sorted[size].key() == sorted[size - 1].key()) ++size;
      made.push_back(emit(sorted.first(size), low, summation));
      sorted = sorted.subspan(size);
    }
    return true;
  }

  // Adds one slide's bits of each key to `to`, in the next step's layout. They only ever move up.
  static void slide_all(const K* __restrict from, Index size, const K& low, const Slide<K>& slide,
                        K* __restrict to) {
    for (Index i = 0; i < size; ++i) {
      if constexpr (kWords == 1)
        to[i].words[0] |= ((from[i].words[0] + low.words[0]) & slide.mask.words[0]) << slide.shift;
      else
        to[i] = to[i] + ((from[i] + low) & slide.mask).shifted(slide.shift);
    }
  }

  // A chunk with one state for each distinct key among these candidates.
  template <class Candidate>
  Chunk emit(std::span<const Candidate> sorted, const K& low, const Summation& summation) {
    K* const distinct = scratch<K>(kDistinct, std::ssize(sorted) + 1);
    Index last = 0;
    K before = sorted[0].key();
    // A repeated key overwrites itself, which spares a branch that cannot be predicted.
    for (const Candidate& candidate : sorted) {
      last += candidate.key() == before ? 0 : 1;
      before = candidate.key();
      distinct[last] = before;
    }
    const Index size = last + 1;
    const i64 held = held_ += 8 * size * (kWords + out_.limbs);
    context_.require_memory(held + options_.other_bytes, "the sweep, so far,",
                            options_.mod ? "a narrower board or more memory would help"
                                         : "a modulus, a narrower board or more memory would help");
    Chunk chunk = out_.new_chunk(size);
    K* __restrict const to = keys(chunk);
    std::fill_n(to, size, K());
    for (const Slide<K>& slide : step_.slides) slide_all(distinct, size, low, slide, to);
    u64* const counts = &chunk.data[size * kWords];
    if (options_.has_terms) {
      std::vector<u64> all(out_.limbs);
      summation.sum_terms(sorted, in_, out_, counts, all);
      note_terms(all);
    } else {
      top_ |= summation.sum(sorted, counts);
    }
    return chunk;
  }

  // `all` is the OR of some new counts.
  void note_terms(std::span<const u64> all) {
    const int limbs = out_.term_limbs();
    int used = 1;
    for (int limb = 0; limb < std::ssize(all); ++limb) {
      if (all[limb] != 0) used = limb / limbs + 1;
      if (limb % limbs == limbs - 1) top_ |= all[limb];
    }
    for (int seen = used_terms_; seen < used && !used_terms_.compare_exchange_weak(seen, used);) {
    }
  }

  const Tuning::Sweep& tuning_ = tuning().sweep;
  Layer& in_;
  Layer out_;
  const StepOptions& options_;
  Context& context_;
  KeyStep<K> step_;
  bool weighted_ = false;
  std::vector<K> firsts_, lasts_;          // the first and the last key of each old chunk
  std::vector<std::atomic<int>> readers_;  // by old chunk, if they are freed: the reads to come
  std::atomic<i64> held_;                  // the bytes of both layers
  std::atomic<u64> top_ = 0;               // the OR of the new counts' top limbs
  std::atomic<int> used_terms_ = 1;
};

}  // namespace

Layer advance(Layer& layer, const Step& step, const StepOptions& options, Context& context) {
  return with_key_words(layer.words, [&](auto words) {
    return Stepper<words()>(layer, step, options, context).run();
  });
}

}  // namespace gridtally::sweep
