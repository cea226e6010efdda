// Modulo an odd number, a cell in segments of h and v cells is dark in 2^(K+1) 2^-h 2^-v
// placements. So a column need only carry the sum of 2^-h over its open segment, and 2^-v for that
// segment so far. A wall closes the segment, and their product joins the total.
//
// The board goes by in bands of rows and is never held, so time is linear in the cells, and memory
// in the columns. Threads share a band by strips of columns, while the next band is read.
#include "arith/modular.hpp"
#include "base/tuning.hpp"
#include "base/vectors.hpp"
#include "family/light/sum.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/light/sum_stream.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef GRIDTALLY_LIGHT_STRIP
#define GRIDTALLY_LIGHT_STRIP
namespace gridtally::light {

constexpr Index kStripColumns = 64 * Tuning().light.strip_words;

// Neighbouring columns whose state stays in the first-level cache.
template <class Word>
struct alignas(64) Strip {
  std::array<Word, kStripColumns> row_weights{};    // the sum of 2^-h
  std::array<Word, kStripColumns> column_weight{};  // 2^-v
  u64 closed = 0;                                   // the total of the segments that have ended
};

// A strip's part of a band.
template <class Word>
struct StripWork {
  const BitRows* band;
  Index first_word;
  Index words;
  const Index* open_before;  // by row: the open cells that run up to the strip from the left
  const Index* open_after;   // and on from it to the right
  const Word* halves;        // 2^-h
  u64 modulus;
};

}  // namespace gridtally::light
#endif

HWY_BEFORE_NAMESPACE();
namespace gridtally::light::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Writes 2^-h under each open cell, and 0 under each wall. Stores may run a vector past the end.
template <class Word>
HWY_INLINE void weigh_row(const StripWork<Word>& work, Index row, Index words, Word* weights) {
  const hn::ScalableTag<Word> d;
  const auto fill = [&](Index begin, Index end, Index length) HWY_ATTR {
    const auto weight = hn::Set(d, work.halves[length]);
    do {
      hn::StoreU(weight, d, weights + begin);
      begin += hn::Lanes(d);
    } while (HWY_UNLIKELY(begin < end));
  };
  const u64* bits = work.band->row(row) + work.first_word;
  Index begin = 0;
  Index outside = work.open_before[row];  // the part of this segment that is left of the strip
  for (Index word = 0; word < words; ++word)
    for (u64 walls = ~bits[word]; walls != 0; walls &= walls - 1) {
      const Index wall = 64 * word + std::countr_zero(walls);
      fill(begin, wall, wall - begin + outside);
      weights[wall] = 0;
      begin = wall + 1;
      outside = 0;
    }
  fill(begin, 64 * words, 64 * words - begin + outside + work.open_after[row]);
}

// For each row and column: at a wall, add the column's product to the total and start it afresh;
// at an open cell, add 2^-h to its sum and halve its weight. The plain loop at the end says just
// that, and serves wide words. The vector loop does the same for narrow ones. It sums the two
// halves of its 64-bit products apart, so that a whole row needs only one reduction.
template <class Word>
HWY_INLINE void advance_strip(const StripWork<Word>& work, Strip<Word>& strip) {
  const Index words = work.words;
  const Residues ring(work.modulus);
  alignas(64) std::array<Word, kStripColumns + 64> weights;
  for (Index row = 0; row < work.band->rows; ++row) {
    weigh_row(work, row, words, weights.data());
    Index c = 0;
    u128 closed = strip.closed;
#if HWY_TARGET != HWY_SCALAR
    if constexpr (sizeof(Word) == 4) {
      const hn::ScalableTag<u32> d;
      const hn::Repartition<u64, decltype(d)> wide;
      const auto m = hn::Set(d, work.modulus), one = hn::Set(d, 1);
      const auto odd_lanes = [&](auto v) HWY_ATTR {
        return hn::BitCast(d, hn::ShiftRight<32>(hn::BitCast(wide, v)));
      };
      auto low = hn::Zero(wide), high = hn::Zero(wide);
      for (; c < 64 * words; c += hn::Lanes(d)) {
        const auto weight = hn::Load(d, &weights[c]);
        const auto wall = hn::Eq(weight, hn::Zero(d));
        const auto sum = hn::Load(d, &strip.row_weights[c]);
        const auto scale = hn::Load(d, &strip.column_weight[c]);
        const auto ended = hn::IfThenElseZero(wall, sum);
        const auto products =
            hn::Add(hn::MulEven(ended, scale), hn::MulEven(odd_lanes(ended), odd_lanes(scale)));
        low = hn::Add(low, hn::And(products, hn::Set(wide, UINT32_MAX)));
        high = hn::Add(high, hn::ShiftRight<32>(products));
        const auto grown = hn::Add(sum, weight);
        hn::Store(hn::IfThenZeroElse(wall, hn::Min(grown, hn::Sub(grown, m))), d,
                  &strip.row_weights[c]);
        // To halve an odd residue, first add the modulus.
        const auto even = hn::Add(scale, hn::IfThenElseZero(hn::TestBit(scale, one), m));
        hn::Store(hn::IfThenElse(wall, one, hn::ShiftRight<1>(even)), d, &strip.column_weight[c]);
      }
      closed += hn::GetLane(hn::SumOfLanes(wide, low)) +
                (u128{hn::GetLane(hn::SumOfLanes(wide, high))} << 32);
    }
#endif
    for (; c < 64 * words; ++c) {
      const u64 open = -u64{weights[c] != 0};
      closed += u128{strip.row_weights[c] & ~open} * strip.column_weight[c];
      if (closed >> 127 != 0) closed %= work.modulus;
      strip.row_weights[c] = ring.add(strip.row_weights[c], weights[c]) & open;
      strip.column_weight[c] = (ring.halve(strip.column_weight[c]) & open) | (1 & ~open);
    }
    strip.closed = closed % work.modulus;
  }
}

void advance_narrow(const StripWork<u32>& work, Strip<u32>& strip) { advance_strip(work, strip); }
void advance_wide(const StripWork<u64>& work, Strip<u64>& strip) { advance_strip(work, strip); }

}  // namespace gridtally::light::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::light {
namespace {

template <class Word>
class LampStream {
 public:
  using Kernel = void (*)(const StripWork<Word>&, Strip<Word>&);
  LampStream(u64 modulus, Kernel kernel, Context& context)
      : ring_(modulus), kernel_(kernel), context_(context) {}

  u64 sum(const RowSource& source) {
    BitRows band, next;
    bool more = source(band);
    while (more) {
      context_.check();
      context_.both([&] { more = source(next); }, [&] { add(band); });
      std::swap(band, next);
    }
    band.reset(1, std::ssize(halves_) - 1);
    add(band);  // a row of wall closes every column
    u64 dark = 0;
    for (const Strip<Word>& strip : strips_) dark = ring_.add(dark, strip.closed);
    // 2^K (K - 2 dark), where `dark` is the sum of 2^-h 2^-v over the cells.
    const u64 placements = ring_.power(ring_.from(2), open_);
    return ring_.multiply(placements, ring_.subtract(ring_.from(open_), ring_.add(dark, dark)));
  }

 private:
  // A band may be wider than those before it. The new columns were wall until now.
  void widen(const BitRows& band) {
    if (band.columns < std::ssize(halves_)) return;
    constexpr double kWordsPerColumn = 4;  // two in its strip, and `halves_` with room to grow
    context_.require_memory(kWordsPerColumn * sizeof(Word) * band.columns, "a row of the board");
    while (std::ssize(halves_) <= band.columns) halves_.push_back(ring_.halve(halves_.back()));
    Strip<Word> fresh;
    fresh.column_weight.fill(1);
    strips_.resize(ceil_div(band.words(), strip_words_), fresh);
  }

  void add(const BitRows& band) {
    widen(band);
    const Index strips = std::ssize(strips_);
    const Index width = strip_words_;
    const auto words_in = [&](Index s) { return std::min(width, band.words() - s * width); };
    // A row's segment may run through several strips, and each must know its whole length.
    Grid<Index> before(strips, band.rows), after(strips, band.rows);
    for (Index r = 0; r < band.rows; ++r) {
      const u64* bits = band.row(r);
      for (Index s = 0, run = 0; s < strips; ++s) {
        before(s, r) = run;
        for (const u64 word : std::span(bits + s * width, words_in(s))) {
          run = ~word == 0 ? run + 64 : std::countl_one(word);
          open_ += std::popcount(word);
        }
      }
      for (Index s = strips - 1, run = 0; s > 0; --s) {
        for (Index w = s * width + words_in(s) - 1; w >= s * width; --w)
          run = ~bits[w] == 0 ? run + 64 : std::countr_one(bits[w]);
        after(s - 1, r) = run;
      }
    }
    context_.for_each(strips, [&](Index s) {
      const StripWork<Word> work{.band = &band,
                                 .first_word = s * width,
                                 .words = words_in(s),
                                 .open_before = &before(s, 0),
                                 .open_after = &after(s, 0),
                                 .halves = halves_.data(),
                                 .modulus = ring_.modulus()};
      kernel_(work, strips_[s]);
    });
  }

  const Index strip_words_ = tuning().light.strip_words;
  Residues ring_;
  Kernel kernel_;
  Context& context_;
  std::vector<Word> halves_{1};
  std::vector<Strip<Word>> strips_;
  i64 open_ = 0;
};

}  // namespace

u64 sum_of_stream(const RowSource& source, u64 modulus, Context& context) {
  const unsigned bits = context.vector_bits();
  if (fits_narrow_words(modulus))
    return LampStream<u32>(modulus, GRIDTALLY_KERNEL(bits, advance_narrow), context).sum(source);
  return LampStream<u64>(modulus, GRIDTALLY_KERNEL(bits, advance_wide), context).sum(source);
}

}  // namespace gridtally::light
#endif
