#include "engine/sweep/filter.hpp"

#include "base/tuning.hpp"
#include "base/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/sweep/filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridtally::sweep::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// For each set of lanes, their numbers, four bits each.
constexpr std::array<u32, 256> kLanesOf = [] {
  std::array<u32, 256> table{};
  for (u32 set = 0; set < 256; ++set)
    for (int lane = 7; lane >= 0; --lane)
      if (set >> lane & 1) table[set] = table[set] << 4 | lane;
  return table;
}();

// Writes the lanes that `keep` marks side by side, and returns their end. A whole vector is stored.
// With g++, Highway 1.0's Compress copies its table on every call, and CompressStore is slow on
// AMD.
template <class Tag, class Mask, class Vector>
HWY_INLINE u64* append_where(Tag d, Mask keep, Vector values, u64* out) {
  u8 set[8] = {};
  hn::StoreMaskBits(d, keep, set);
  const auto lanes = hn::Shr(hn::Set(d, kLanesOf[set[0]]), hn::ShiftLeft<2>(hn::Iota(d, 0)));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(d, hn::And(lanes, hn::Set(d, 7)))), d,
             out);
  return out + hwy::PopCount(set[0]);
}

// The candidates that pass `needs`, among the first `end` keys, which fill whole vectors.
//
// The keys of a block lie between its first and its last, so all have the top bits that those two
// share. If these bits already fail the test, the block is passed over unread.
template <class Tag>
HWY_INLINE u64* scan(Tag d, const Scan& input, Index end, const Test<Key<1>>& needs, u64* out) {
  const auto [keys, size, offset, source] = input;
  const Index block_keys = tuning().sweep.vector_scan_block;
  const u64 mask = needs.mask.words[0], match = needs.match.words[0];
  for (Index block = 0; block < end; block += block_keys) {
    const Index stop = std::min(end, block + block_keys);
    const u64 varying =
        ~u64{0} >> hwy::Num0BitsAboveMS1Bit_Nonzero64((keys[block] ^ keys[stop - 1]) | 1);
    if (((keys[block] ^ match) & mask & ~varying) != 0) continue;
    auto base = hn::Iota(d, (offset << kSourceBits) + source + block);
    for (Index i = block; i < stop; i += hn::Lanes(d)) {
      const auto key = hn::LoadU(d, keys + i);
      out = append_where(d, hn::Eq(hn::And(key, hn::Set(d, mask)), hn::Set(d, match)),
                         hn::Add(hn::ShiftLeft<kSourceBits>(key), base), out);
      base = hn::Add(base, hn::Set(d, hn::Lanes(d)));
    }
  }
  return out;
}

u64* filter_keys(const Scan& input, const KeyMove<Key<1>>& move, u64* out) {
  const auto [keys, size, offset, source] = input;
  const hn::CappedTag<u64, 8> d;  // as many lanes as kLanesOf knows
  const Index lanes = hn::Lanes(d);
  const Index whole = size / lanes * lanes;
  u64* end = scan(d, input, whole, move.needs, out);
  for (Index i = whole; i < size; ++i) {
    *end = ((keys[i] + offset) << kSourceBits) + source + i;
    end += move.needs.holds({{keys[i]}}) ? 1 : 0;
  }
  if (move.unless.empty()) return end;
  // The survivors are fewer, so the exceptions are tested on them. Their keys are the candidates'
  // high bits, less the offset. Four vectors go at once, so that a test is loaded less often.
  u64* kept = out;
  for (const u64* at = out; at < end; at += 4 * lanes) {
    hn::Vec<decltype(d)> candidate[4], key[4];
    decltype(hn::FirstN(d, 0)) keep[4];
    for (int v = 0; v < 4; ++v) {
      candidate[v] = hn::LoadU(d, at + v * lanes);
      key[v] = hn::Sub(hn::ShiftRight<kSourceBits>(candidate[v]), hn::Set(d, offset));
      keep[v] = hn::FirstN(d, std::clamp<Index>(end - at - v * lanes, 0, lanes));
    }
    for (const auto& test : move.unless) {
      const auto mask = hn::Set(d, test.mask.words[0]), match = hn::Set(d, test.match.words[0]);
      for (int v = 0; v < 4; ++v) keep[v] = hn::And(keep[v], hn::Ne(hn::And(key[v], mask), match));
    }
    for (int v = 0; v < 4; ++v) kept = append_where(d, keep[v], candidate[v], kept);
  }
  return kept;
}

}  // namespace gridtally::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::sweep {

u64* filter(const Scan& input, const KeyMove<Key<1>>& move, u64* out, unsigned vector_bits) {
  return GRIDTALLY_KERNEL(vector_bits, filter_keys)(input, move, out);
}

}  // namespace gridtally::sweep
#endif
